import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { EXIT } from '../contract/exit-codes.ts';
import type { HubFile } from '../contract/hub-file.ts';
import { SECOND } from '../contract/limits.ts';
import { isRunning } from '../processes.ts';
import { thisRuntime } from '../runtime.ts';
import { withoutWindow } from './agent-shell.ts';
import { NoHub } from './local.ts';

const PATIENCE = 30 * SECOND;

/** Starts a hub that outlives this process. If several commands do so at once, all of them find the one that wins. */
export async function launchHub(home: string, find: () => Promise<HubFile | undefined>): Promise<HubFile> {
  const log = join(home, 'hub.log');
  let child = spawnHub(home, log);
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline;) {
    await pause(15);
    const hub = await find();
    if (hub) {
      // A loser that is slow to start would otherwise take the folder as soon as the winner is stopped.
      if (hub.pid !== child.pid) child.kill();
      return hub;
    }
    // The hub that had the folder may have been on its way out.
    if (child.exitCode === EXIT.folderInUse) child = spawnHub(home, log);
    else if (child.exitCode !== null || child.signalCode) {
      const lastLine = readFileSync(log, 'utf8').trim().split('\n').at(-1);
      throw new NoHub(`The hub did not start: ${lastLine?.replace(/^belfry: /, '')}`);
    }
  }
  throw new NoHub(`The hub of ${home} does not answer. Its log is ${log}.`);
}

function spawnHub(home: string, log: string): ChildProcess {
  let output: number;
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    output = openSync(log, 'a', 0o600);
  } catch (error) {
    throw new NoHub(
      `No hub is running, and one cannot be started from here (${(error as Error).message}). In a sandboxed shell, use Belfry’s MCP tools instead.`,
    );
  }
  const { program, args, electron } = thisRuntime();
  const child = spawn(program, [...args, 'serve', '--background'], {
    cwd: home,
    env: { ...withoutWindow(), BELFRY_HOME: home, ELECTRON_RUN_AS_NODE: electron ? '1' : undefined },
    stdio: ['ignore', 'ignore', output],
    detached: true,
    windowsHide: true,
  });
  closeSync(output);
  child.unref();
  return child;
}

export async function stopHub({ pid }: HubFile): Promise<void> {
  if (isRunning(pid)) process.kill(pid);
  // The hub takes its file away first, and lets go of the folder last.
  for (let waited = 0; isRunning(pid) && waited < 5 * SECOND; waited += 20) await pause(20);
}
