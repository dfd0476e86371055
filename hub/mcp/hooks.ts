import type { CallToolResult } from '@modelcontextprotocol/server';
import { listenForHooks } from '../agent/hook-relay.ts';
import { startReporter } from '../agent/reporter.ts';
import type { Observer } from '../harnesses/observing.ts';
import type { Caller } from './caller.ts';

/** Follows the caller's window and reports it to the hub, if its tool allows that. The tools work even if this fails. */
export async function observe(
  home: string,
  { harness, session }: Caller,
  signal: AbortSignal,
): Promise<Observer | undefined> {
  if (!harness?.observing) return undefined;
  let observer: Observer | undefined;
  try {
    const observeWindow = await harness.observing.load();
    observer = observeWindow(startReporter(home, { folder: process.cwd(), window: session }, signal));
    await listenForHooks(home, harness.shell?.session() ?? {}, observer);
  } catch (error) {
    console.error(error);
  }
  return observer;
}

/** With no output the coding tool goes on as if there were no hook, so that is also the answer to any fault. */
export async function callHook(
  observer: Promise<Observer | undefined> | undefined,
  input: Record<string, unknown>,
  signal: AbortSignal,
): Promise<CallToolResult> {
  const text = await (await observer)?.answerHook?.(input, signal).catch(console.error);
  return { content: text ? [{ type: 'text', text }] : [] };
}
