import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MINUTE } from '../contract/limits.ts';
import { attempt, ROOT } from './run.ts';

const PACKAGE = join(ROOT, 'node_modules/electron');

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Electron's program, if it has been downloaded. Importing its package would start that download. */
export function findElectron(): string | undefined {
  const name = join(PACKAGE, 'path.txt');
  const program = existsSync(name) && join(PACKAGE, 'dist', readFileSync(name, 'utf8'));
  return program && existsSync(program) ? program : undefined;
}

/** Runs the desktop app until it quits. Returns why it could not, if it could not. */
export async function runDesktop(): Promise<string | undefined> {
  if (!hasDisplay()) return 'there is no display';
  if (!findElectron()) {
    console.error('Downloading Electron, once.');
    await once(
      spawn(process.execPath, [join(PACKAGE, 'install.js')], { stdio: 'ignore', timeout: 5 * MINUTE }),
      'exit',
    );
  }
  const electron = findElectron();
  if (!electron) return 'Electron could not be downloaded';

  // Terminals inside other Electron apps can have this set.
  delete process.env.ELECTRON_RUN_AS_NODE;
  const { code, interrupted } = await attempt(electron, ROOT);
  return code === 0 || interrupted ? undefined : 'Electron failed';
}
