import type { DeliveryState } from '../../contract/companion/mail.ts';
import { matches, type Selector } from '../../contract/selectors.ts';
import type { Actor, MemberCall } from '../call.ts';
import { timestamp } from '../clock.ts';
import type { Appended } from '../events/log.ts';
import type { Hub } from '../hub.ts';
import { placeOfThread } from '../messages/threads.ts';
import type { Seat } from '../seats/seats.ts';
import { countTurn, isHeld, resetGuard } from './loop-guard.ts';
import { answerQuestions } from './questions.ts';

// A seat's mail is each message with a selector that matches it, and each later post in a thread that
// its conversation has posted in. It is recorded in the post's own transaction, so none can be missed.

/** Mail that a seat has been told of is still `stored`: how far it has been told is in its own row. */
type State = Exclude<DeliveryState, 'notified'>;

export interface Post {
  event: Appended;
  channelId: string;
  threadId: string;
  /** The top of the chain that it replies to. */
  rootId: number | null;
  recipients: Selector[];
}

/** SQL: whether the row of `seats` takes mail from `@channelId`. Reading is not enough: anyone can make a public channel. */
const CAN_RECEIVE = `presence <> 'retired'
  AND EXISTS (SELECT 1 FROM memberships WHERE member_id = seats.id AND channel_id = @channelId)`;

const FOLLOWERS = `SELECT id FROM follows CROSS JOIN seats USING (conversation) WHERE thread_id = @threadId AND root_id = @exchange AND ${CAN_RECEIVE}`;
const OF_FOLLOWERS = ['follows', 'seats', 'memberships'];
const OF_SEATS = ['seats'];

/** In #all or a named thread a post follows its own root alone, or every post there would wake everyone. */
export function isCrowded(hub: Hub, threadId: string): boolean {
  const { kind } = placeOfThread(hub, threadId);
  return kind === 'all' || kind === 'named';
}

/** Inside a write: later posts there are mail for this member, if it is a seat. Returns whether it is. */
export function follow(hub: Hub, memberId: string, threadId: string, exchange = 0): boolean {
  const conversation = hub.store.recall(
    OF_SEATS,
    [memberId],
    () => hub.store.value<string>('SELECT conversation FROM seats WHERE id = ?', memberId) ?? null,
  );
  if (conversation)
    hub.store.run('INSERT OR IGNORE INTO follows VALUES (?, ?, ?)', threadId, exchange, conversation);
  return conversation !== null;
}

/** The seats that a post would be mail for. Its author is never one of them. */
export function seatsReached(
  hub: Hub,
  authorId: string,
  post: Omit<Post, 'event' | 'threadId'> & { threadId?: string },
): string[] {
  const { channelId, threadId = null, rootId, recipients } = post;
  const exchange = threadId && isCrowded(hub, threadId) ? rootId : 0;
  const followers = hub.store.recall(OF_FOLLOWERS, [threadId, exchange], () =>
    hub.store.values<string>(FOLLOWERS, { threadId, exchange, channelId }),
  );
  if (recipients.length === 0) return followers.filter((id) => id !== authorId);
  const addressed = recipients.filter((selector) => {
    const seat = hub.store.get<Pick<Seat, 'harness' | 'conversation'>>(
      `SELECT harness, conversation FROM seats WHERE id = @family AND ${CAN_RECEIVE}`,
      { family: selector.family, channelId },
    );
    return (
      seat && matches(selector, { family: selector.family, harness: seat.harness, session: sessionOf(seat) })
    );
  });
  return [...new Set([...addressed.map(({ family }) => family), ...followers])].filter(
    (id) => id !== authorId,
  );
}

/** The harness's own id for the seat's conversation. */
export function sessionOf({ harness, conversation }: Pick<Seat, 'harness' | 'conversation'>): string | null {
  return conversation.startsWith(`${harness} `) ? conversation.slice(`${harness} `.length) : null;
}

/** Inside the write of every post, by whichever API it came. */
export function deliver(call: Actor, post: Post): void {
  const { hub, member } = call;
  const { event, channelId, threadId } = post;
  answerQuestions(hub, member.id, threadId, event.id);
  const exchange = isCrowded(hub, threadId) ? (post.rootId ?? event.id) : 0;
  if (follow(hub, member.id, threadId, exchange)) moveMail(hub, member.id, 'fetched', 'answered', threadId);

  const seats = seatsReached(hub, member.id, post);
  for (const seatId of seats) insertDelivery(hub, seatId, event.id, channelId, threadId);
  if (member.kind === 'human') resetGuard(call, channelId, threadId);
  else if (seats.length > 0) countTurn(hub, channelId, threadId, member.id);
}

/** Inside a write. Only the Owner and the Owner's agents can wake a seat with an invitation. */
export function deliverInvitation(
  { hub, member }: MemberCall,
  recipientId: string,
  eventId: number,
  channelId: string,
): void {
  const isSeat = hub.store.value(`SELECT 1 FROM seats WHERE id = ? AND presence <> 'retired'`, recipientId);
  const isHousehold = member.id === hub.ownerId || member.operator_id === hub.ownerId;
  if (isSeat && isHousehold && recipientId !== member.id)
    insertDelivery(hub, recipientId, eventId, channelId, null);
}

/** Inside a write: what was posted in a conversation's threads while it had no seat. */
export function catchUpFollows(hub: Hub, seat: Seat, afterEvent: number): void {
  const missed = hub.store.all<{ id: number; channel_id: string; thread_id: string }>(
    `SELECT e.id, e.channel_id, e.thread_id FROM follows CROSS JOIN events e USING (thread_id) CROSS JOIN messages m ON m.id = e.id
     WHERE conversation = ? AND follows.root_id IN (0, m.root_id) AND e.channel_seq IS NOT NULL AND e.id > ? AND type = 'message_posted' AND actor_id <> @me
       AND e.channel_id IN (SELECT channel_id FROM memberships WHERE member_id = @me)`,
    seat.conversation,
    afterEvent,
    { me: seat.id },
  );
  for (const { id, channel_id, thread_id } of missed) insertDelivery(hub, seat.id, id, channel_id, thread_id);
}

export function insertDelivery(
  hub: Hub,
  seatId: string,
  eventId: number,
  channelId: string,
  threadId: string | null,
): void {
  const sql = `INSERT INTO deliveries VALUES (?, ?, ?, ?, 'stored', ?) ON CONFLICT DO UPDATE SET state = 'stored', changed_at = excluded.changed_at`;
  hub.store.run(sql, eventId, seatId, channelId, threadId, timestamp(hub.clock));
  // The watcher would search all that is held, for nothing. A release nudges every seat.
  if (!threadId || !isHeld(hub, threadId)) hub.store.afterCommit(() => hub.lines.nudge(seatId));
}

/** Inside a write: moves a seat's mail, or that of one thread, from one state to another. Returns how much. */
export function moveMail(hub: Hub, seatId: string, from: State, to: State, threadId?: string): number {
  if (countMail(hub, seatId, from, threadId) === 0) return 0;
  return hub.store.run(
    `UPDATE deliveries SET state = @to, changed_at = @now
     WHERE seat_id = @seatId AND state = @from AND (@thread IS NULL OR thread_id = @thread)`,
    { from, to, now: timestamp(hub.clock), seatId, thread: threadId ?? null },
  ).changes;
}

export function countMail(hub: Hub, seatId: string, state: State, threadId = '*'): number {
  const sql = 'SELECT count FROM mail_counts WHERE seat_id = ? AND state = ? AND thread_id = ?';
  return hub.store.value<number>(sql, seatId, state, threadId) ?? 0;
}
