import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { MINUTE } from '../contract/limits.ts';
import { reasonOf } from '../contract/reasons.ts';
import type { Hub } from '../core/base/hub.ts';
import { asInTerminal } from '../harnesses/setup/environment.ts';
import { withoutWindow } from '../harnesses/variables.ts';
import { spawnSupervised } from '../process-trees.ts';

const MOST_OUTPUT = 64_000;

export interface OwnerCommand {
  /** A line for the shell, from the Owner's settings. */
  command: string;
  folder: string;
  minutes: number;
  /** Added to its environment. */
  variables?: Record<string, string>;
  /** Is given the end of all output so far, each time that there is more. */
  onOutput?: (output: string) => void;
  signal?: AbortSignal;
}

export interface CommandResult {
  outcome: 'passed' | 'failed' | 'timed_out' | 'cancelled';
  exitCode: number | null;
  /** The end of its stdout and stderr, without colours. */
  output: string;
}

/** What the Owner's own terminal would give a program, without what belongs to an agent's window. */
export function ownerEnvironment(hub: Pick<Hub, 'env'>): Promise<NodeJS.ProcessEnv> {
  return asInTerminal(withoutWindow(hub.env));
}

/** Runs a command that the Owner has set. Whatever it leaves running is ended with it. */
export async function runOwnerCommand(
  hub: Pick<Hub, 'env'>,
  { command, folder, minutes, variables, onOutput, signal }: OwnerCommand,
): Promise<CommandResult> {
  const options = { cwd: folder, env: { ...(await ownerEnvironment(hub)), ...variables } };
  if (signal?.aborted) return { outcome: 'cancelled', exitCode: null, output: '' };
  const shell = /\/(ba|z)sh$/.test(hub.env.SHELL ?? '') ? (hub.env.SHELL as string) : '/bin/sh';
  const child = spawnSupervised(shell, command, options);

  let tail = '';
  const output = (): string => stripVTControlCharacters(tail);
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text: string) => {
      tail = (tail + text).slice(-MOST_OUTPUT);
      onOutput?.(output());
    });

  let endedBy: 'timed_out' | 'cancelled' | undefined;
  function end(why: typeof endedBy): void {
    endedBy ??= why;
    child.stdin.destroy();
  }
  const cancel = (): void => end('cancelled');
  const timer = setTimeout(end, minutes * MINUTE, 'timed_out');
  signal?.addEventListener('abort', cancel);
  const closed = once(child, 'close').catch(() => {});
  try {
    const [exitCode] = (await once(child, 'exit')) as [number | null];
    // A program that has left the process group may hold the output open for good.
    await Promise.race([closed, sleep(1000, undefined, { ref: false })]);
    return { outcome: exitCode === 0 ? 'passed' : (endedBy ?? 'failed'), exitCode, output: output() };
  } catch (error) {
    return { outcome: 'failed', exitCode: null, output: reasonOf(error) };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  }
}
