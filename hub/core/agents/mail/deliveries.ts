import type { DeliveryState } from '../../../contract/companion/mail.ts';
import type { TxCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { announceSeatChange } from '../../channels/changes.ts';
import { findSeat } from '../seats/seats.ts';
import { countStoppedMail, isHeld } from './loop-guard.ts';

/** Mail that a seat has been told of is still `stored`: its wake state says how far it has been told. */
type State = Exclude<DeliveryState, 'notified'>;

/** Only the Owner and the Owner's agents can wake a seat with an invitation. */
export function deliverInvitation(
  { hub, member }: TxCall,
  recipientId: string,
  eventId: number,
  channelId: string,
): void {
  const seat = findSeat(hub, recipientId);
  const isOwnerOrOwnAgent = member.id === hub.ownerId || member.operator_id === hub.ownerId;
  if (seat && seat.presence !== 'retired' && isOwnerOrOwnAgent && recipientId !== member.id)
    insertDelivery(hub, recipientId, eventId, channelId, null);
}

export function insertDelivery(
  hub: TxHub,
  seatId: string,
  eventId: number,
  channelId: string,
  threadId: string | null,
): void {
  // With a SELECT in place of VALUES, the table's trigger would have SQLite make a temporary table each time.
  hub.store.run(
    `INSERT INTO deliveries (event_id, seat_id, channel_id, thread_id, state, changed_at, from_human)
     VALUES (@eventId, @seatId, @channelId, @threadId, 'stored', @now,
             (SELECT kind FROM events e JOIN members ON members.id = actor_id WHERE e.id = @eventId) IS 'human')
     ON CONFLICT DO UPDATE SET state = 'stored', changed_at = excluded.changed_at`,
    { eventId, seatId, channelId, threadId, now: timestamp(hub.clock) },
  );
  // The watcher would search all that is held, for nothing. A release has it check every seat.
  if (!threadId || !isHeld(hub, threadId))
    hub.store.afterCommit(() => hub.wakeListeners.checkWake(seatId, 'mail'));
}

/** The seats that an event is mail for. */
export function seatsDeliveredTo(hub: Hub, eventId: number): string[] {
  return hub.store.values(
    `SELECT seat_id FROM deliveries WHERE event_id = ? AND state <> 'withdrawn'`,
    eventId,
  );
}

/** Gives a new state to those of a seat's deliveries that meet a SQL condition. Returns how many. */
export function moveMailWhere(
  hub: TxHub,
  seatId: string,
  to: State,
  condition: string,
  parameters = {},
): number {
  const { changes } = hub.store.run(
    `UPDATE deliveries SET state = @to, changed_at = @now WHERE seat_id = @seatId AND ${condition}`,
    { ...parameters, to, now: timestamp(hub.clock), seatId },
  );
  if (changes > 0) announceSeatChange(hub);
  if (changes > 0 && to === 'stored') hub.store.afterCommit(() => hub.wakeListeners.checkWake(seatId));
  return changes;
}

/** The same for those of these events that are pending. */
export function moveMail(hub: TxHub, seatId: string, eventIds: number[], to: State): number {
  const condition = `event_id = @id AND +state IN ('stored', 'fetched') AND state <> @to`;
  return eventIds.reduce((moved, id) => moved + moveMailWhere(hub, seatId, to, condition, { id }), 0);
}

/** The same for all that it has fetched, in one thread or in any. */
export function moveFetchedMail(hub: TxHub, seatId: string, to: State, threadId?: string): number {
  if (countMail(hub, seatId, 'fetched', threadId) === 0) return 0;
  const condition = `state = 'fetched' AND (@thread IS NULL OR thread_id = @thread)`;
  return moveMailWhere(hub, seatId, to, condition, { thread: threadId ?? null });
}

/** The mail of a stopped thread is kept from its agents, so it is not counted as waiting for them. */
export function countMail(hub: Hub, seatId: string, state: State, threadId = '*'): number {
  const all = countAllMail(hub, seatId, state, threadId);
  return all > 0 && state === 'stored' ? all - countStoppedMail(hub, seatId, threadId) : all;
}

export function countAllMail(hub: Hub, seatId: string, state: State, threadId = '*'): number {
  const sql = 'SELECT count FROM mail_counts WHERE seat_id = ? AND state = ? AND thread_id = ?';
  return hub.store.value<number>(sql, seatId, state, threadId) ?? 0;
}
