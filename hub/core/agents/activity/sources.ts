import { invalid } from '../../../contract/errors.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import type { MemberCall } from '../../base/call.ts';
import { transact, type Hub } from '../../base/hub.ts';
import { settleRecord } from './answer-records.ts';
import { findWindowSeat } from '../seats/conversations.ts';
import { conversationIdOf, type Seat } from '../seats/seats.ts';
import { presenceOf } from '../seats/session.ts';
import { seatOfWindow } from '../seats/taking.ts';
import { openPrompt } from './prompts.ts';
import { reportState } from './reports.ts';
import { activityOf, activitySettled } from './state.ts';

// For the sources that run outside the hub.

type Source = Input<'awaitLostActivity'>;

/** Most reports are of a window that has its seat, and those write nothing. */
async function seatOfSource(hub: Hub, { folder, window }: Source): Promise<Seat> {
  if (!window.conversation && !window.key) throw invalid('window', 'must have a conversation or a key');
  const seat = findWindowSeat(hub, window);
  return seat && !window.begins && presenceOf(hub, seat) === 'open'
    ? seat
    : seatOfWindow(hub, folder, window);
}

export async function reportActivity(
  { hub }: MemberCall,
  input: Input<'reportActivity'>,
): Promise<Output<'reportActivity'>> {
  const { window, report, late } = input;
  const seat = late ? findWindowSeat(hub, window) : await seatOfSource(hub, input);
  const hasMovedOn = late && seat && window.conversation && conversationIdOf(seat) !== window.conversation;
  if (seat && !hasMovedOn) reportState(hub, seat, report);
  const { answered } = report;
  if (seat && answered) await transact(hub, (tx) => settleRecord(tx, seat.id, answered.request, answered.by));
  await activitySettled(hub);
  return {};
}

/** Waits for `result`. If the caller disconnects or the hub stops first, `giveUp` must settle it. */
function whileConnected<Result>(
  call: MemberCall,
  result: Promise<Result>,
  giveUp: () => void,
): Promise<Result> {
  const over = new AbortController();
  call.hub.listeners.stopping(AbortSignal.any([call.signal(), over.signal])).then(giveUp, call.hub.report);
  return result.finally(() => over.abort());
}

export async function holdPrompt(
  call: MemberCall,
  input: Input<'holdPrompt'>,
): Promise<Output<'holdPrompt'>> {
  const { request, answerable, since } = input;
  const seat = await seatOfSource(call.hub, input);
  const { answer, withdraw } = openPrompt(call.hub, seat, request, { answerable, since });
  return { answer: await whileConnected(call, answer, withdraw) };
}

export async function awaitLostActivity(
  call: MemberCall,
  { window }: Source,
): Promise<Output<'awaitLostActivity'>> {
  const seat = findWindowSeat(call.hub, window);
  const activity = seat && activityOf(call.hub, seat);
  if (!activity || activity.isLost) return {};
  const { promise, resolve } = Promise.withResolvers<void>();
  activity.onLost.add(resolve);
  await whileConnected(call, promise, resolve);
  activity.onLost.delete(resolve);
  return {};
}
