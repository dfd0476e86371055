import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { MINUTE, SECOND } from '../contract/limits.ts';
import { ExplainedError } from '../contract/reasons.ts';
import { hasEnded } from '../processes.ts';
import type { Tool } from './starting.ts';
import { withoutShim } from '../programs.ts';

/** Runs one of a tool's commands and returns its stdout. It rejects with what the tool printed. */
export async function runTool({ program, env }: Tool, args: string[], folder?: string): Promise<string> {
  const { execa } = await import('execa');
  const line = withoutShim(program, args, env);
  const result = await execa(line.command, line.args, {
    // A service that the command starts would otherwise keep whatever folder the hub was started in.
    cwd: folder ?? [env.HOME, env.USERPROFILE].find((home) => home && existsSync(home)) ?? tmpdir(),
    env,
    extendEnv: false,
    stdin: 'ignore',
    all: true,
    // Such a service must outlive the hub, and a Ctrl+C in the hub's terminal.
    detached: process.platform !== 'win32',
    cleanup: false,
    timeout: MINUTE,
    reject: false,
  });
  if (!result.failed) return stripVTControlCharacters(result.stdout);
  const words = stripVTControlCharacters(result.all ?? '').trim();
  throw new ExplainedError(
    words || `${program} ${args[0]} ${result.timedOut ? 'did not answer' : 'failed and printed nothing'}.`,
  );
}

/** Resolves to true once the process has ended, or to false if the signal aborts first. */
export async function awaitEnd(pid: number, signal: AbortSignal): Promise<boolean> {
  for (let wait = 20; !hasEnded(pid); wait = Math.min(2 * wait, SECOND)) {
    await sleep(wait, undefined, { signal }).catch(() => {});
    if (signal.aborted) return false;
  }
  return true;
}
