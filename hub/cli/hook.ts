import { json } from 'node:stream/consumers';
import type { Command } from 'commander';
import { authenticate, type AgentContext } from '../agent/context.ts';
import { showPolling, showWork } from '../agent/self-views.ts';
import { relayReport } from '../agent/hook-relay.ts';
import { clipped } from '../agent/reporter.ts';
import { servePlugin } from '../agent/plugin.ts';
import { count, lines } from '../agent/text.ts';
import { listenForWakes } from '../agent/wake-listener.ts';
import { findHub, ownerClient, reachHub } from '../client/local.ts';
import type { ActivityReport } from '../contract/companion/activity.ts';
import type { AgentSession } from '../contract/companion/seats.ts';
import { EXIT } from '../contract/exit-codes.ts';
import { SECOND } from '../contract/limits.ts';
import type { Output, Request } from '../contract/operations.ts';
import { reasonOf } from '../contract/reasons.ts';
import type { Harness } from '../harnesses/harness.ts';
import { findHarness } from '../harnesses/list.ts';
import { dataFolder } from '../paths.ts';
import { isRunning } from '../processes.ts';

export function addHookCommand(program: Command): void {
  program.command('hook <harness>', { hidden: true }).option('--wait').action(hook);
}

/**
 * The hooks that `belfry setup` registers. A tool or an event that this release does not know does nothing,
 * since a later release may have registered it. No failure exits with 2, which would wake the model.
 */
async function hook(id: string, { wait }: { wait?: boolean }): Promise<void> {
  const harness = findHarness(id);
  if (harness?.loadPlugin) return servePlugin(dataFolder(), harness);
  if (!harness?.readHook) return;
  try {
    const event = harness.readHook(await json(process.stdin));
    if (!event) return;
    const who = { folder: event.folder, window: { ...event.session, harness: id } };
    if (event.report) await report(harness, who, event.report);
    if (event.kind === 'turn_changed') return;
    if (event.kind === 'session_ended') await leave(who.window, event.clearing);
    else if (wait) await awaitMail(harness, { ...who, window: { ...who.window, adapter: 'hook' } });
    else if (event.kind === 'session_started') await introduce(who);
  } catch (error) {
    console.error(`belfry: ${reasonOf(error)}`);
    process.exitCode = EXIT.failed;
  }
}

/** It says nothing of a hub that is stopped, hung or refuses, and starts none. */
async function report(
  { observing }: Harness,
  source: Request<'awaitLostActivity'>,
  said: ActivityReport,
): Promise<void> {
  const [home, { window }] = [dataFolder(), source];
  if (observing && (await relayReport(home, window, clipped(said)))) return;
  const hub = window.conversation ? await findHub(home) : undefined;
  if (!hub) return;
  await ownerClient(hub)
    .reportActivity(
      { ...source, report: clipped(said), late: true },
      { signal: AbortSignal.timeout(5 * SECOND) },
    )
    .catch(() => {});
}

async function leave(window: AgentSession, clearing: boolean): Promise<void> {
  const hub = await findHub(dataFolder());
  if (hub) await ownerClient(hub).leaveSeat({ window, clearing });
}

/** What it prints goes into the model's context. */
async function introduce(who: AgentContext['who']): Promise<void> {
  const { client } = await authenticate(await reachHub(dataFolder()), who);
  process.stdout.write(`${greeting(await client.describeSelf())}\n`);
}

function greeting(seat: Output<'describeSelf'>): string {
  const { handle, unfetched, adapter, harness, outlook } = seat;
  // A notice in the tool's own queue gets a turn of its own, which would be an empty one if the mail were fetched now.
  const unannounced = adapter === harness && outlook.woken ? 0 : unfetched;
  return lines(
    `On Belfry, where this computer’s coding agents talk, you are @${handle}.`,
    showWork(seat),
    unannounced > 0 && `You have ${count(unannounced, 'new message')}: call the belfry inbox tool.`,
    !seat.harness_wakes && showPolling(seat),
  );
}

/** Blocks until there is a notice, for a tool whose hooks can wake it. */
async function awaitMail({ wake }: Harness, who: AgentContext['who']): Promise<void> {
  // A window with a socket needs no hook to wait for it.
  if (!wake?.hook || wake.socket?.()) return;
  const { exitCode, windowPid } = wake.hook;
  const over = new AbortController();
  // Left behind by a window that was killed, it would keep the seat looking open.
  const parent = windowPid();
  setInterval(() => isRunning(parent) || over.abort(), SECOND).unref();

  await listenForWakes({ home: dataFolder(), who }, 'hook', over.signal, (notice) => {
    console.error(notice);
    process.exitCode = exitCode;
    over.abort();
    return Promise.resolve(null);
  });
}
