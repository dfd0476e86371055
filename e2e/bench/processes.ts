import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { cacheFolder } from '../../hub/paths.ts';

export const CACHE = join(cacheFolder(), 'bench');

// Not in the system's temporary folder: that is often in memory, where a sync costs nothing.
mkdirSync(CACHE, { recursive: true });
const SCRATCH = mkdtempSync(join(CACHE, 'run-'));
const ending = new AbortController();
process.on('exit', () => {
  ending.abort();
  rmSync(SCRATCH, { recursive: true, force: true, maxRetries: 3 });
});

/** A new folder, which goes when the benchmark ends. */
export function scratchFolder(): string {
  return mkdtempSync(join(SCRATCH, 'home-'));
}

/** The named variables of this process, and no others. */
export function allowed(names: RegExp): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => names.test(name)));
}

/** An environment in which a program finds `home`, and nothing of the person who runs the benchmark. */
export function sealedIn(home: string): NodeJS.ProcessEnv {
  return {
    ...allowed(/^(PATH|SYSTEMROOT)$/i),
    HOME: home,
    USERPROFILE: home,
    BELFRY_HOME: join(home, 'data'),
    BELFRY_SECRET_KEY: 'a key that only the benchmark ever uses',
  };
}

export const PROGRAMS = join(import.meta.dirname, 'programs');

/** Node's options for loading one of the programs before its script. */
export function preloading(program: string | undefined): string[] {
  return program ? ['--import', join(PROGRAMS, program)] : [];
}

export interface Child {
  pid: number;
  /** Rejects, with what the program said, if it ends without printing a line. */
  firstLine: () => Promise<string>;
  stop: () => Promise<void>;
}

/** Starts a program in `home`. It ends with the benchmark at the latest. */
export async function launch(home: string, program: string, ...args: string[]): Promise<Child> {
  const child = spawn(program, args, { cwd: home, env: sealedIn(home), stdio: ['ignore', 'pipe', 'pipe'] });
  const kill = (): void => void child.kill('SIGKILL');
  ending.signal.addEventListener('abort', kill);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const complaints = text(child.stderr);
  await once(child, 'spawn');
  const ended = once(child, 'exit').then(() => ending.signal.removeEventListener('abort', kill));

  return {
    pid: child.pid as number,
    async firstLine() {
      const { done, value } = await lines.next();
      if (done) throw new Error(`${[program, ...args].join(' ')} ended at once: ${await complaints}`);
      return value;
    },
    async stop() {
      child.kill();
      await ended;
    },
  };
}
