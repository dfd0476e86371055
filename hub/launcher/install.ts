import { hash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { node, ROOT, run, tool } from './run.ts';

/** Installs the packages of the lock file, unless those are the ones installed. */
export async function installPackages(): Promise<void> {
  const stamp = join(ROOT, 'node_modules/.installed');
  const wanted = hash('sha256', readFileSync(join(ROOT, 'package-lock.json')));
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;

  // No package needs its script: better-sqlite3's would only look for Python, and it ships prebuilt.
  const args = ['install', '--no-save', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  // Inside "npm install --global GIT_URL", or "npm pack --dry-run", npm would pass that option on.
  args.push('--global=false', '--location=project', '--dry-run=false', `--prefix=${ROOT}`);
  await (process.env.npm_execpath ? node(process.env.npm_execpath, ...args) : run('npm', ...args));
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
