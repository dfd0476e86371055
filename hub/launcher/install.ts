import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run, tool } from './run.ts';

/** Installs the packages of the lock file, unless those are the ones installed. */
export async function installPackages(): Promise<void> {
  const stamp = join(ROOT, 'node_modules/.installed');
  const wanted = hash('sha256', readFileSync(join(ROOT, 'package-lock.json')));
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;

  // No package needs its script: better-sqlite3's would only look for Python, and it ships prebuilt.
  const args = ['install', '--no-save', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  // npm passes its own options on to a script, and those of "npm install --global" or "npm pack" are not for this.
  const options = Object.keys(process.env).filter((name) =>
    /^npm_config_(global|prefix|location|dry_run|json)$/i.test(name),
  );
  const env = { ...process.env, ...Object.fromEntries(options.map((name) => [name, undefined])) };
  const [program = 'npm', ...first] = process.env.npm_execpath
    ? [process.execPath, process.env.npm_execpath]
    : [];
  // Standard output is left for what the script itself has to say.
  const { status } = spawnSync(program, [...first, ...args], { cwd: ROOT, env, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stamp, wanted);
}

/** The browser tests take any Chromium. Where there is none, root on Debian gets Debian's, and others Playwright's. */
export async function installChromium(): Promise<void> {
  const { findChromium } = await import('../../e2e/browser/chromium.ts');
  if (findChromium()) return;
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    await run('apt-get', 'update', '-qq');
    await run('apt-get', 'install', '-qq', '--no-install-recommends', 'chromium', 'fonts-dejavu-core');
  } else {
    await tool('playwright', 'install', '--no-shell', 'chromium');
  }
}

/** Here npm links the command to its temporary clone, deletes that, and reports success. */
export function refuseBrokenInstall(
  { _PACOTE_NO_PREPARE_, npm_config_global, npm_config_install_links } = process.env,
): void {
  if (!_PACOTE_NO_PREPARE_ || npm_config_global !== 'true' || npm_config_install_links === 'true') return;
  console.error(
    'belfry: To install globally from git, npm needs one more option: npm install --global --install-links URL',
  );
  process.exit(1);
}
