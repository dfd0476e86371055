import { presenceOf, updateSession } from './session.ts';
import { copyFollows } from '../mail/follows.ts';
import { forgetLastPost } from '../mail/last-posts.ts';
import { wakeDataOf, type AgentSession } from '../../../contract/companion/seats.ts';
import { ApiError } from '../../../contract/errors.ts';
import { DAY } from '../../../contract/limits.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { lastEventId } from '../../base/log.ts';
import { endActivity } from '../activity/reports.ts';
import { moveFetchedMail } from '../mail/deliveries.ts';
import { createWindowSeat, joinHomeChannels, workplaceAt, type Workplace } from '../projects/projects.ts';
import { NOT_TOLD, updateWakeState } from '../wakes/state.ts';
import { displace, findDisplaced, giveBack, setAside } from './handover.ts';
import { seatsOf, seatsWhere, type Seat } from './seats.ts';
import { hasUnfinishedBusiness, heldTasks } from './unfinished.ts';

// Which seat a window gets. A seat belongs to a conversation, and two open windows never share one.

function conversationOf({ harness, conversation, key }: AgentSession): string | undefined {
  const id = conversation ?? key;
  return id && `${harness} ${id}`;
}

function byKey(hub: Hub, { key }: AgentSession): Seat | undefined {
  return key ? seatsWhere(hub, `window_key = ? AND presence <> 'retired'`, key)[0] : undefined;
}

/** The conversation's seat, unless it is open in another window as well. */
function byConversation(hub: Hub, window: AgentSession): Seat | undefined {
  const seats = seatsWhere(hub, `conversation = ? AND presence <> 'retired'`, conversationOf(window) ?? null);
  return seats.find((seat) => !window.key || !seat.window_key || presenceOf(hub, seat) !== 'open');
}

export function findWindowSeat(hub: Hub, window: AgentSession): Seat | undefined {
  return byKey(hub, window) ?? byConversation(hub, window);
}

export function seatWindow(hub: TxHub, folder: string, window: AgentSession): Seat {
  const conversation = conversationOf(window);
  if (!conversation) return onlyOpenSeat(hub, workplaceAt(hub, folder), window.harness);

  // Only a start-up hook knows the conversation of the moment; an MCP server knows the one it was launched in.
  const held = byKey(hub, window);
  if (held && (!window.begins || held.conversation === conversation)) return attach(hub, held, window);

  const resumed = byConversation(hub, window);
  if (window.begins === 'after_clear' && !resumed && !findDisplaced(hub, conversation)) {
    const cleared = held ?? clearingSeat(hub, folder, window);
    if (cleared) return attach(hub, keepSeatAfterClear(hub, cleared, conversation), window);
  }
  if (held) releaseSeat(hub, held);
  if (resumed && presenceOf(hub, resumed) !== 'open') followWorktree(hub, resumed, folder);
  const seat = resumed ?? occupy(hub, workplaceAt(hub, folder), window.harness, conversation);
  // The window's MCP server is still the one that it had in its last seat.
  return attach(hub, seat, { pid: held?.pid ?? undefined, adapter: held?.adapter ?? undefined, ...window });
}

/** A conversation may be resumed in another worktree of its project, and its files are then those. */
function followWorktree(hub: TxHub, seat: Seat, folder: string): void {
  const place = workplaceAt(hub, folder);
  if (place.project === seat.project) updateSession(hub, seat, { folder: place.folder });
}

/** For the shell of a harness that tells its commands nothing about their window. */
function onlyOpenSeat(hub: Hub, { project }: Workplace, harness: string): Seat {
  const [seat, another] = seatsOf(hub, project, harness).filter((each) => presenceOf(hub, each) === 'open');
  if (seat && !another) return seat;
  throw new ApiError(
    'SEAT_UNAVAILABLE',
    'This shell does not say which window it is in. Use Belfry’s MCP tools.',
  );
}

/**
 * The seat that a window with no key had before /clear. Some tools have just said that they are clearing.
 * One whose notices are queued says nothing for a minute, so its seat can be told only if the project has no other.
 */
function clearingSeat(hub: TxHub, folder: string, { harness }: AgentSession): Seat | undefined {
  const seats = seatsOf(hub, workplaceAt(hub, folder).project, harness);
  const heard = (seat: Seat): number => Date.parse(seat.last_heard_at ?? '');
  const clearing = seats.filter(({ presence }) => presence === 'clearing');
  const [only, another] = seats;
  if (only?.presence === 'open' && only.adapter === 'queue' && !another) return only;
  return clearing.toSorted((one, other) => heard(other) - heard(one))[0];
}

function attach(hub: TxHub, seat: Seat, window: AgentSession): Seat {
  if (presenceOf(hub, seat) !== 'open') {
    // A notice that went to the last window is lost with it, so this one gets its own.
    updateWakeState(hub, seat, NOT_TOLD);
    endActivity(hub, seat);
    const last_heard_at = timestamp(hub.clock);
    updateSession(hub, seat, { window_key: null, pid: null, adapter: null, wake_data: null, last_heard_at });
  }
  const { key, pid, adapter } = window;
  const data = wakeDataOf(window);
  updateSession(hub, seat, {
    presence: 'open',
    window_key: key,
    pid,
    adapter: adapter === undefined || adapter === 'socket' || adapter === 'hook' ? adapter : 'queue',
    wake_data: data.length > 0 ? JSON.stringify(Object.fromEntries(data)) : undefined,
  });
  return seat;
}

export function closeWindow(hub: TxHub, seat: Seat): void {
  updateSession(hub, seat, { presence: 'closed', left_at_event: lastEventId(hub) });
  endActivity(hub, seat);
  hub.store.afterCommit(() => hub.wakeListeners.find(seat.id, 'hook')?.close(true));
}

/** The seat's window no longer acts as it, or listens for it. */
export function releaseSeat(hub: TxHub, seat: Seat): void {
  const left_at_event = seat.presence === 'closed' ? undefined : lastEventId(hub);
  updateSession(hub, seat, { presence: 'closed', window_key: null, left_at_event });
  endActivity(hub, seat);
  hub.store.afterCommit(() => {
    for (const [token, seatId] of hub.seatTokens) if (seatId === seat.id) hub.seatTokens.delete(token);
    for (const listener of hub.wakeListeners.of(seat.id)) listener.close();
  });
}

/** After /clear the window goes on in its seat, and in its threads. It has forgotten what it fetched. */
function keepSeatAfterClear(hub: TxHub, seat: Seat, conversation: string): Seat {
  copyFollows(hub, seat.conversation, conversation);
  displace(hub, seat, 'clear');
  endActivity(hub, seat);
  moveFetchedMail(hub, seat.id, 'stored');
  forgetLastPost(hub, seat.id);
  updateSession(hub, seat, { conversation, doing: null, doing_at: null });
  if (seat.adapter === 'queue') {
    // Its MCP server, and any notice in its queue, stay with the old conversation.
    updateSession(hub, seat, { pid: null });
    updateWakeState(hub, seat, NOT_TOLD);
  }
  return seat;
}

/** Gives a conversation the seat it had, if that is free, or else the lowest free one, or else a new one. */
function occupy(hub: TxHub, place: Workplace, harness: string, conversation: string): Seat {
  const before = findDisplaced(hub, conversation);
  const seats = seatsOf(hub, place.project, harness);
  const own = seats.find(({ id }) => id === before?.seat_id);
  if (own && before?.cleared && presenceOf(hub, own) === 'closed') {
    // All that the seat has comes from this conversation, by way of a /clear.
    releaseSeat(hub, own);
    giveBack(hub, keepSeatAfterClear(hub, own, conversation), { ...before, event_id: lastEventId(hub) });
    updateSession(hub, own, { folder: place.folder });
    return own;
  }

  const seat =
    [...(own ? [own] : []), ...seats].find((each) => isFree(hub, each)) ??
    createWindowSeat(hub, place, harness);
  if (seat.presence !== 'unused') {
    setAside(hub, seat);
    releaseSeat(hub, seat);
  }
  joinHomeChannels(hub, seat);
  updateSession(hub, seat, {
    conversation,
    taken_at_event: lastEventId(hub),
    folder: place.folder,
    doing: null,
    doing_at: null,
    note: null,
  });
  if (before) giveBack(hub, seat, before);
  return seat;
}

function isFree(hub: Hub, seat: Seat): boolean {
  // A script may have claimed a task in a seat that no window has used.
  if (seat.presence === 'unused') return heldTasks(hub, seat).length === 0;
  return isAbandoned(hub, seat) && !hasUnfinishedBusiness(hub, seat);
}

function isAbandoned(hub: Hub, seat: Seat): boolean {
  const presence = presenceOf(hub, seat);
  if (presence !== 'open') return presence === 'closed';
  const signalsItsEnd = seat.pid !== null || hub.wakeListeners.of(seat.id).length > 0;
  return !signalsItsEnd && (seat.last_heard_at ?? '') < timestamp(hub.clock, -DAY);
}
