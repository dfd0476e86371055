import { backoff } from '../../../contract/backoff.ts';
import { countNotice } from '../seats/agent.ts';
import { NO_NOTICE, updateWakeState } from './state.ts';
import type { Adapter } from '../../../contract/companion/seats.ts';
import { HOUR, MINUTE, SECOND } from '../../../contract/limits.ts';
import { timestamp } from '../../base/clock.ts';
import { END } from '../../base/cursors.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import type { Notice } from '../../base/state/wake-listeners.ts';
import { handleOf } from '../../identity/members.ts';
import { conversationIdOf, getSeat, type Seat } from '../seats/seats.ts';
import { latestMail, type Cause } from './latest-mail.ts';
import { adapterOf, commandMustWait, wakeRuleFor, remindAt, unreachable, wakesThisHour } from './status.ts';
import { failWakeTest } from './wake-tests.ts';

// A seat has at most one notice outstanding, however much mail comes. Its next inbox call is the receipt.

/** A notice, with all that it takes to send it. */
export interface Wake {
  seatId: string;
  handle: string;
  via: Adapter | 'wait';
  notice: Notice;
  harness: string | null;
  /** The coding tool's own id for the conversation. */
  conversation: string | null;
  folder: string;
  command: string | null;
  /** The window's fields that only its coding tool understands. */
  data: Record<string, string>;
}

/** Fixed text: a tool may show it to the model as the user's own prompt. It is numbered, since a tool may drop a repeat. */
function noticeText(number: number, test: boolean): string {
  const what = test ? 'this is a test of your wake-up' : 'you have mail';
  return `Belfry notice ${number}: ${what}. Call the belfry inbox tool.`;
}

/** The latest mail to wake a seat for. One that is waiting wants all it has not fetched, told of or not. */
export function mailToWakeFor(hub: Hub, seat: Seat, waiting: boolean): Cause | undefined {
  const { code } = wakeRuleFor(hub, seat, { waiting });
  if (code !== 'wakes' && code !== 'budget') return undefined;
  return latestMail(hub, seat, {
    // With a notice outstanding, the rule allows a wake only to repeat it.
    after: waiting || seat.notice_at || remindAt(seat) <= hub.clock() ? 0 : knownThrough(seat),
    onlyFromHumans: code === 'budget',
  });
}

function knownThrough({ reported_through, notified_through }: Seat): number {
  return Math.max(reported_through, notified_through);
}

/** The way to wake a seat now, if it is due a wake and that way is open. */
export function dueWake(hub: Hub, seat: Seat): { via: Wake['via']; cause: Cause | undefined } | undefined {
  const via = hub.wakeListeners.find(seat.id, 'wait') ? 'wait' : adapterOf(seat);
  if (!via || ((via === 'socket' || via === 'hook') && !hub.wakeListeners.find(seat.id, via)))
    return undefined;
  const cause = mailToWakeFor(hub, seat, via === 'wait');
  const asked =
    seat.test_requested && (via === 'wait' || !(unreachable(hub, seat) ?? commandMustWait(hub, seat)));
  return cause || asked ? { via, cause } : undefined;
}

/** Records the attempt before it is made, so that one whose outcome is unknown is not made again. */
export function claimWake(hub: TxHub, seatId: string): Wake | undefined {
  const seat = getSeat(hub, seatId);
  const due = dueWake(hub, seat);
  if (!due) return undefined;
  const { via, cause } = due;
  const spent = wakesThisHour(hub, seat);
  updateWakeState(hub, seat, {
    test_requested: 0,
    hour_wakes: spent + 1,
    hour_ends_at: spent > 0 ? undefined : timestamp(hub.clock, HOUR),
    // A `wait` call fetches the mail itself, so nothing is left outstanding.
    ...(via !== 'wait' && {
      notice_at: timestamp(hub.clock),
      sending_through: cause?.event_id ?? 0,
      repeats: seat.repeats + Number(seat.notice_at !== null),
      woken_at: cause && timestamp(hub.clock),
    }),
  });
  const number = countNotice(hub, seat, cause?.actor_id ?? null);
  return {
    seatId,
    handle: handleOf(hub, seatId),
    via,
    notice: { number, text: noticeText(number, !cause) },
    harness: seat.harness,
    conversation: conversationIdOf(seat),
    folder: seat.folder,
    command: seat.wake_command,
    data: JSON.parse(seat.wake_data ?? '{}') as Wake['data'],
  };
}

/** What became of a notice. With a problem, it surely did not arrive, and is tried again. */
export function settleNotice(hub: TxHub, seatId: string, number: number, problem: string | null): void {
  const seat = getSeat(hub, seatId);
  if (seat.notices !== number || seat.sending_through === null) return;
  if (problem !== null) {
    const pause = backoff(seat.failures, { first: SECOND, longest: 10 * MINUTE, factor: 4 });
    withdrawNotice(hub, seat);
    failWakeTest(hub, seatId, problem);
    return updateWakeState(hub, seat, {
      failures: seat.failures + 1,
      problem,
      retry_at: timestamp(hub.clock, pause),
    });
  }
  const notified_through = Math.max(seat.notified_through, seat.sending_through);
  const { notice_at, repeats } = seat;
  const sent = { notice_at, repeats, notified_through, told_at: timestamp(hub.clock) };
  updateWakeState(hub, seat, { ...NO_NOTICE, ...sent });
}

/** Takes back a notice that never left, and what it cost. */
export function withdrawNotice(hub: TxHub, seat: Seat): void {
  if (seat.sending_through === null) return;
  updateWakeState(hub, seat, {
    notice_at: null,
    sending_through: null,
    hour_wakes: Math.max(0, seat.hour_wakes - 1),
    // The wake before it was at least a period ago. A test stands for no mail, and was never counted.
    woken_at: seat.sending_through > 0 ? null : undefined,
  });
}

/** Some of a seat's mail need not be fetched any more. If that is all its notice stood for, the next mail may wake it. */
export function clearNoticeIfNoMail(hub: TxHub, seat: Seat): void {
  const sent = seat.sending_through === null;
  if (!latestMail(hub, seat, { through: sent ? knownThrough(seat) : END }))
    updateWakeState(hub, seat, NO_NOTICE);
}
