import type { Adapter } from '../../../contract/companion/seats.ts';
import type { WakeFacts, WakeStatus } from '../../../contract/companion/wake-status.ts';
import { toWakeStatus } from '../../../contract/companion/wake-status-text.ts';
import { MINUTE } from '../../../contract/limits.ts';
import { getSetting } from '../../../store/settings.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub } from '../../base/hub.ts';
import type { Member } from '../../base/member.ts';
import { stateOf } from '../activity/state.ts';
import { countMail } from '../mail/deliveries.ts';
import { isHeld, isStopped } from '../mail/loop-guard.ts';
import { findSeat, type Seat } from '../seats/seats.ts';
import { presenceOf } from '../seats/session.ts';
import { spentBudget } from '../usage/budgets.ts';
import { backInWaitBy, mustPoll, nextWakeAt, overdueAt, pollerFacts, tooSoonToWake } from './cadence.ts';
import { outstandingNotice, repeatAt, unansweredAt } from './repeats.ts';

/** A seat that has fetched only a part of its mail has this long to fetch the rest, before it is told again. */
const REMINDER = 2 * MINUTE;

/** The mail that a wake status is about. */
interface WakeContext {
  threadId?: string;
  /** A human's mail is not held by the hourly budget or a tripped loop guard. */
  fromHuman?: boolean;
  /** The seat is in a `wait` call, whatever its mode and its window. */
  waiting?: boolean;
}

const WINDOW_CLOSED: WakeFacts = { code: 'closed', earlier_thread: false };

export function wakeStatusOfMember(hub: Hub, member: Member, context: WakeContext = {}): WakeStatus {
  const seat = findSeat(hub, member.id);
  if (seat) return wakeStatusOf(hub, seat, context);
  const facts: WakeFacts = member.server
    ? { code: 'remote', server: new URL(member.server).host }
    : { code: member.kind === 'human' ? 'human' : 'bare_key' };
  return toWakeStatus(facts, hub.clock());
}

export function wakeStatusOf(hub: Hub, seat: Seat, context: WakeContext = {}): WakeStatus {
  return toWakeStatus(wakeFactsOf(hub, seat, context), hub.clock());
}

/** What the sender and the human are told: the rule below, and what the session's state means for a notice. */
export function wakeFactsOf(hub: Hub, seat: Seat, context: WakeContext = {}): WakeFacts {
  const facts = wakeRuleFor(hub, seat, context);
  const getsNotices = ['wakes', 'has_notice', 'unanswered'].includes(facts.code);
  if ((!getsNotices && facts.code !== 'overdue') || isWaiting(hub, seat)) return facts;
  const state = stateOf(hub, seat);
  if (state === 'blocked') return { code: 'blocked' };
  if (state === 'failed') return { code: 'turn_failed' };
  return state === 'working' && getsNotices ? { code: 'working' } : facts;
}

/**
 * The one rule for whether mail wakes a seat. A busy window is sent its notice at once, and keeps it for the end of
 * the turn, so no mail depends on a report of that end.
 */
export function wakeRuleFor(hub: Hub, seat: Seat, context: WakeContext = {}): WakeFacts {
  const { threadId, waiting = isWaiting(hub, seat) } = context;
  if (seat.presence === 'retired') return { code: 'retired' };
  if (threadId && isStopped(hub, threadId)) return { code: 'stopped' };
  if (!waiting && seat.mode === 'start') return { code: 'at_start' };
  if (!waiting && mustPoll(hub, seat))
    return presenceOf(hub, seat) === 'closed' ? WINDOW_CLOSED : (paused(hub, seat) ?? pollerFacts(hub, seat));
  // A window that waits is in a turn already, so a cadence would save nothing there.
  const keepsCadence = !waiting || seat.harness === null;
  return (
    (waiting ? undefined : unreachable(hub, seat)) ??
    paused(hub, seat) ??
    held(hub, seat, context) ??
    (waiting ? undefined : commandMustWait(hub, seat)) ??
    (waiting ? undefined : (outstandingNotice(hub, seat) ?? failedNotice(hub, seat))) ??
    (keepsCadence ? tooSoonToWake(hub, seat) : undefined) ??
    overBudget(hub, seat, context) ?? { code: 'wakes' }
  );
}

function isWaiting(hub: Hub, { id }: Seat): boolean {
  return hub.wakeListeners.find(id, 'wait') !== undefined;
}

/** Why no notice can reach the seat, if none can. */
export function unreachable(hub: Hub, seat: Seat): WakeFacts | undefined {
  // A command needs no window: it may be what resumes one.
  if (seat.wake_command) return undefined;
  const presence = presenceOf(hub, seat);
  if (presence === 'closed') return WINDOW_CLOSED;
  if (adapterOf(seat)) return undefined;
  if (backInWaitBy(seat) > hub.clock()) return { code: 'between_waits' };
  return { code: presence === 'unused' ? 'unused' : 'no_adapter' };
}

export function paused(hub: Hub, seat: Seat): WakeFacts | undefined {
  if (seat.paused) return { code: 'paused' };
  return getSetting(hub.store, 'wakes_paused') ? { code: 'all_paused' } : undefined;
}

/** A wake command may type into the window, where its Enter would answer an open dialog. */
export function commandMustWait(hub: Hub, seat: Seat): WakeFacts | undefined {
  return seat.wake_command && stateOf(hub, seat) === 'blocked' ? { code: 'blocked' } : undefined;
}

function held(hub: Hub, seat: Seat, { threadId, fromHuman }: WakeContext): WakeFacts | undefined {
  if (threadId && !fromHuman && isHeld(hub, threadId)) return { code: 'loop_guard' };
  const spent = spentBudget(hub, seat.project);
  return spent && { code: 'token_budget', until: spent.resets_at };
}

function failedNotice(hub: Hub, { problem, retry_at }: Seat): WakeFacts | undefined {
  if (!retry_at || retry_at <= timestamp(hub.clock)) return undefined;
  return { code: 'failed', problem: problem ?? '', until: retry_at };
}

function overBudget(hub: Hub, seat: Seat, { fromHuman }: WakeContext): WakeFacts | undefined {
  const { wakes_per_hour: limit, hour_ends_at: until } = seat;
  return !fromHuman && until && wakesThisHour(hub, seat) >= limit
    ? { code: 'budget', limit, until }
    : undefined;
}

export function adapterOf({ wake_command, adapter }: Seat): Adapter | null {
  return wake_command ? 'command' : adapter;
}

export function wakesThisHour(hub: Hub, { hour_ends_at, hour_wakes }: Seat): number {
  return hour_ends_at && hour_ends_at > timestamp(hub.clock) ? hour_wakes : 0;
}

/** When a seat may be told again of mail that it knows of and has not fetched. */
export function remindAt({ told_at }: Seat): number {
  return Date.parse(told_at ?? '') + REMINDER;
}

/** When time alone will next change the seat's wake status; Infinity for never. */
export function nextChange(hub: Hub, seat: Seat): number {
  const now = hub.clock();
  const times = [
    mustPoll(hub, seat) ? overdueAt(seat) : nextWakeAt(seat),
    backInWaitBy(seat),
    unansweredAt(hub, seat),
    repeatAt(hub, seat),
    Date.parse(spentBudget(hub, seat.project)?.resets_at ?? ''),
    Date.parse(seat.retry_at ?? ''),
    !seat.notice_at && remindAt(seat) > now && countMail(hub, seat.id, 'stored') > 0 ? remindAt(seat) : NaN,
    seat.hour_wakes >= seat.wakes_per_hour ? Date.parse(seat.hour_ends_at ?? '') : NaN,
  ];
  return Math.min(...times.filter((time) => time > now));
}
