import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { LAUNCH_TIMEOUT, type HubFile } from '../contract/hub-file.ts';
import { parseJson } from '../contract/json.ts';
import { SECOND } from '../contract/limits.ts';
import { causeOf, reasonOf } from '../contract/reasons.ts';
import { commandFile, commandLine, isInstalled, thisRuntime } from '../node-runtime.ts';
import { isRunning } from '../processes.ts';
import { withoutWindow } from '../harnesses/variables.ts';
import { NoHub } from './transport.ts';
import { WINDOWS } from '../windows.ts';

/** The hub says why it fails on stdout, since on a full disk its log cannot. */
const SERVE = ['--json', 'serve', '--background'];

/** The script that set-up wrote exits with this when it finds no Belfry to run. */
const NOT_FOUND = 127;

/**
 * On Windows a coding tool ends its MCP server with all that server's descendants. So there the hub is started by this
 * script, which ends once the launch is over. Its stdin names the hub that won, and it ends one that lost.
 */
const GO_BETWEEN = `
const hub = require('child_process').spawn(process.execPath, process.argv.slice(1), { stdio: ['ignore', 1, 2], detached: true });
hub.on('exit', (code) => process.exit(code ?? 1));
require('stream/consumers').text(process.stdin).then((winner) => {
  if (winner && Number(winner) !== hub.pid) hub.kill();
  process.exit();
});`;

const MOVED =
  'Belfry has been moved or removed since this program started. Run "belfry doctor" where it is now.';

/** Starts a hub that outlives this process. If several commands do so at once, all of them find the one that wins. */
export async function launchHub(home: string, find: () => Promise<HubFile | undefined>): Promise<HubFile> {
  const log = join(home, 'hub.log');
  const child = spawnHub(home, log);
  let said = '';
  let ending: string | undefined;
  child.stdout?.setEncoding('utf8').on('data', (text: string) => (said += text));
  child.on('error', (error) => (ending = reasonOf(error)));
  child.on('close', (code, signal) => {
    const { error } = (parseJson(said) ?? {}) as { error?: { message: string } };
    ending ??=
      error?.message ??
      (code === NOT_FOUND ? MOVED : `It ended with ${signal ?? `code ${code}`}. Its log is ${log}.`);
  });

  try {
    for (const deadline = Date.now() + LAUNCH_TIMEOUT + 5 * SECOND; Date.now() < deadline;) {
      await pause(15);
      // Read first: a child that has ended may have given way to a hub that is found next.
      const reason = ending;
      const hub = await find();
      if (hub) {
        // A loser that is slow to start would otherwise take the folder as soon as the winner is stopped.
        if (child.stdin) child.stdin.write(String(hub.pid));
        else if (hub.pid !== child.pid) child.kill();
        return hub;
      }
      if (reason) throw new NoHub(`The hub did not start: ${reason}`);
    }
    throw new NoHub(`The hub of ${home} does not answer. Its log is ${log}.`);
  } finally {
    child.stdin?.end();
    child.stdout?.destroy();
  }
}

function spawnHub(home: string, log: string): ChildProcess {
  const runtime = thisRuntime();
  // A process that has outlived its installation goes by set-up's script, which each new one points at itself.
  const isOwn = isInstalled(runtime);
  if (!isOwn && !existsSync(commandFile(home))) throw new NoHub(`The hub did not start: ${MOVED}`);
  const between = WINDOWS && isOwn ? ['-e', GO_BETWEEN, '--'] : [];
  const { command, args } = isOwn
    ? { command: runtime.program, args: [...between, ...runtime.args, ...SERVE] }
    : commandLine(home, SERVE);
  const output = openLog(home, log);
  const child = spawn(command, args, {
    cwd: home,
    env: {
      ...withoutWindow(),
      BELFRY_HOME: home,
      ELECTRON_RUN_AS_NODE: isOwn && runtime.electron ? '1' : undefined,
    },
    stdio: [between.length > 0 ? 'pipe' : 'ignore', 'pipe', output],
    detached: true,
    windowsHide: true,
  });
  if (output !== 'ignore') closeSync(output);
  child.stdin?.on('error', () => {});
  child.unref();
  return child;
}

function openLog(home: string, log: string): number | 'ignore' {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    return openSync(log, 'a', 0o600);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOSPC' || code === 'EDQUOT') return 'ignore';
    throw new NoHub(
      `No hub is running, and one cannot be started from here (${causeOf(error)}: ${home}). In a sandboxed shell, use Belfry’s MCP tools instead.`,
    );
  }
}

export async function stopHub({ pid }: HubFile): Promise<void> {
  if (isRunning(pid)) process.kill(pid);
  // The hub takes its file away first, and lets go of the folder last.
  for (let waited = 0; isRunning(pid) && waited < 5 * SECOND; waited += 20) await pause(20);
}
