// "npm run test:windows": Belfry on the Windows build of Node. On Linux that runs under Wine, in a network with only loopback.
import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cacheFolder } from '../../hub/paths.ts';
import { findProgram } from '../../hub/programs.ts';
import { WINDOWS } from '../../hub/windows.ts';

const TOOLS = join(cacheFolder(), 'windows');
const ON_WINDOWS = ['product.windows.ts', 'processes.windows.ts'];
const TEST = [
  '--no-warnings',
  '--test',
  '--test-reporter=spec',
  '--test-concurrency=1',
  '--test-timeout=300000',
  '--test-force-exit',
  ...process.argv.slice(2),
];

/** With these two, binding one of the hub's usual ports fails as it does where Hyper-V has reserved them. */
const RESERVE_PORTS = 'echo 7500 >/proc/sys/net/ipv4/ip_unprivileged_port_start';
const UNPRIVILEGED = 'setpriv --bounding-set -net_bind_service --inh-caps -net_bind_service';

function run([program = '', ...args]: string[], env: NodeJS.ProcessEnv): boolean {
  return spawnSync(program, args, { cwd: import.meta.dirname, env, stdio: 'inherit' }).status === 0;
}

/** Installs one of conda-forge's packages, once. */
function install(name: string, ...options: string[]): string {
  const folder = join(TOOLS, name);
  const create = ['create', '--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
  const done = `${folder}.installed`;
  if (existsSync(done)) return folder;
  rmSync(folder, { recursive: true, force: true });
  if (
    !run(['micromamba', ...create, '--prefix', folder, ...options, name], {
      ...process.env,
      CONDA_OVERRIDE_WIN: '10',
    })
  )
    throw new Error(`micromamba could not install ${name}.`);
  writeFileSync(done, '');
  return folder;
}

function underWine(): boolean {
  const PATH = `${process.env.PATH}:/usr/sbin:/sbin`;
  const missing = ['wine', 'micromamba', 'unshare', 'setpriv', 'ip'].filter(
    (name) => !findProgram(name, { PATH }),
  );
  if (missing.length > 0)
    throw new Error(`This needs Linux with ${missing.join(', ')}. See docs/reference/windows.md.`);
  const node = join(install('nodejs', '--platform', 'win-64'), 'node.exe');
  const powershell = install('powershell');

  const scratch = mkdtempSync(join(tmpdir(), 'belfry-windows-'));
  const [prefix, log] = [join(TOOLS, 'prefix'), join(scratch, 'log')];
  const common = { PATH, HOME: scratch, LANG: 'C.UTF-8', BELFRY_WRITTEN: join(scratch, 'written.json') };
  const env = {
    ...common,
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree,mshtml=;taskkill.exe,powershell.exe=n',
  };
  const isolated = (script: string, ...args: string[]): boolean => {
    const whole = `ip link set lo up && ${RESERVE_PORTS} && exec ${UNPRIVILEGED} sh -c "$@"`;
    const ending = `${script}; code=$?; wineserver -k; wineserver -w; exit $code`;
    return run(['unshare', '--map-root-user', '--net', 'sh', '-c', whole, 'sh', ending, ...args], env);
  };

  try {
    mkdirSync(prefix, { recursive: true });
    const ready = join(prefix, 'ready');
    if (
      !existsSync(ready) &&
      !isolated('wineboot -i && wine winecfg -v win10 && wineserver -w && touch "$0"', ready)
    )
      throw new Error('Wine did not start.');
    // Wine's taskkill has no /t and its PowerShell does nothing, so a Node that loads programs/system.cjs stands in for each.
    for (const program of ['taskkill.exe', 'WindowsPowerShell/v1.0/powershell.exe'])
      copyFileSync(node, join(prefix, 'drive_c/windows/system32', program));
    // Node for Windows cannot write to a Unix pipe.
    const passed = isolated('wine "$@" </dev/null >"$0" 2>&1', log, node, ...TEST, ...ON_WINDOWS);
    console.log(`Under Wine:\n${readFileSync(log, 'utf8')}\nIn PowerShell and POSIX shells:`);
    return (
      run([process.execPath, ...TEST, 'shells.windows.ts'], { ...common, BELFRY_POWERSHELL: powershell }) &&
      passed
    );
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const passed = WINDOWS ? run([process.execPath, ...TEST, ...ON_WINDOWS], process.env) : underWine();
process.exitCode = passed ? 0 : 1;
