import type { ThreadKind } from '../../../contract/fields.ts';
import { matches, type Selector } from '../../../contract/selectors.ts';
import type { TxActor } from '../../base/call.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import type { Appended } from '../../base/log.ts';
import { findMembership } from '../../channels/memberships.ts';
import { reachesSeats } from '../../identity/approval.ts';
import { isEarlierThread } from '../seats/earlier-threads.ts';
import { conversationIdOf, findSeat } from '../seats/seats.ts';
import { answerQuestion, type Reply } from './answers.ts';
import { countMail, insertDelivery, moveMailWhere } from './deliveries.ts';
import { follow, hasSeparateExchanges } from './follows.ts';
import { countTurn, resetGuard } from './loop-guard.ts';
import { waitsForAnswerOf } from './questions.ts';

// A seat's mail is each message with a selector that matches it, and each later post in a thread that
// its conversation has posted in. It is recorded in the post's own transaction, so none can be missed.

interface Destination {
  channelId: string;
  /** Null for a thread that is yet to be opened. */
  threadId: string | null;
  /** Null for an exchange that is yet to begin. */
  exchange: number | null;
  recipients: Selector[];
}

interface Post {
  event: Appended;
  channelId: string;
  threadId: string;
  kind: ThreadKind;
  /** The top of the chain that it replies to. */
  rootId: number | null;
  recipients: Selector[];
  inReplyTo: string | null;
  /** Its author has said that it answers no question. */
  isComment: boolean;
}

/** Undefined for a member that is no seat. Reading is not enough: anyone can make a public channel. */
export function seatCanReceive(hub: Hub, id: string, channelId: string): boolean | undefined {
  const presence = hub.store.cached.value('SELECT presence FROM seat_sessions WHERE id = ?', id);
  if (presence === undefined) return undefined;
  return presence !== 'retired' && findMembership(hub, channelId, id) !== undefined;
}

/** Whoever is offered a task hears what is said of it, though they follow its thread only once they claim it. */
const FOLLOWERS = `SELECT id FROM follows CROSS JOIN seat_sessions USING (conversation) WHERE thread_id = @threadId AND root_id = @exchange
  UNION ALL SELECT assignee FROM tasks WHERE thread_id = @threadId AND assignee IS NOT NULL`;

/** The seats that a post would be mail for. Its author is never one of them. */
export function seatsReached(hub: Hub, authorId: string, destination: Destination): string[] {
  const { channelId, threadId, exchange, recipients } = destination;
  const followers = hub.store.values<string>(FOLLOWERS, { threadId, exchange });
  const addressed = recipients.filter((selector) => {
    const seat = findSeat(hub, selector.family);
    return (
      seat &&
      matches(selector, { family: seat.id, harness: seat.harness, session: conversationIdOf(seat) }) &&
      !isEarlierThread(hub, seat.id, threadId, exchange)
    );
  });
  return [...new Set([...addressed.map(({ family }) => family), ...followers])].filter(
    (id) => id !== authorId && seatCanReceive(hub, id, channelId),
  );
}

export function deliver(call: TxActor, post: Post): void {
  const { hub, member } = call;
  const { event, channelId, threadId } = post;
  const to = post.recipients.map(({ family }) => family);
  const reply = { id: event.id, threadId, authorId: member.id, inReplyTo: post.inReplyTo, to };
  const answered = post.isComment ? undefined : answerQuestion(hub, reply);
  const exchange = hasSeparateExchanges(post.kind) ? (post.rootId ?? event.id) : 0;
  if (follow(hub, member.id, threadId, exchange)) markMailAnswered(hub, reply, exchange);

  // In #all or a named thread, an answer may stand outside the exchange that its asker follows.
  const recipients = answered ? [...post.recipients, { family: answered.asker_id }] : post.recipients;
  const seats = reachesSeats(hub, member, channelId)
    ? seatsReached(hub, member.id, { channelId, threadId, exchange, recipients })
    : [];
  for (const seatId of seats) insertDelivery(hub, seatId, event.id, channelId, threadId);
  if (member.kind === 'human') resetGuard(call, channelId, threadId);
  else if (seats.length > 0) countTurn(hub, channelId, threadId, member.id);
}

/** How far back a post looks for mail that its author has acked, and now answers after all. */
const ACKED_REACH = 50;

/** SQL: whether the row of `deliveries` is in the exchange `@exchange`, and is no question that `@seatId` has yet to answer. */
const IS_ANSWERED = `(@exchange = 0 OR @exchange = (SELECT coalesce(root_id, id) FROM messages WHERE id = event_id))
  AND NOT ${waitsForAnswerOf('@seatId', 'deliveries.event_id')}`;

/** SQL: the thread's events before the post `@id`. */
const EARLIER = `SELECT id, actor_id, channel_seq FROM events WHERE thread_id = @threadId AND channel_seq IS NOT NULL AND id < @id`;
const WITHIN_REACH = `ORDER BY channel_seq DESC LIMIT ${ACKED_REACH}`;

/** SQL: the mail that `@seatId` has acked, of what came since its last post and of what this one replies to. */
const ACKED = `SELECT id FROM (
    SELECT id FROM (${EARLIER} AND channel_seq > coalesce((SELECT channel_seq FROM (${EARLIER} ${WITHIN_REACH}) WHERE +actor_id = @seatId), 0) ${WITHIN_REACH})
    UNION ALL SELECT id FROM messages WHERE public_id = @inReplyTo
    UNION ALL SELECT message_id FROM questions WHERE closed_by = @id AND state = 'answered')
  WHERE (SELECT state FROM deliveries WHERE event_id = id AND seat_id = @seatId) = 'acked'`;

/** A seat's post answers the mail there that it has fetched, and what it has acked since it last posted. */
function markMailAnswered(
  hub: TxHub,
  { id, threadId, authorId: seatId, inReplyTo }: Reply,
  exchange: number,
): void {
  const mark = (condition: string, parameters: object): number =>
    moveMailWhere(hub, seatId, 'answered', `${IS_ANSWERED} AND ${condition}`, { ...parameters, exchange });
  if (countMail(hub, seatId, 'fetched', threadId) > 0)
    mark(`state = 'fetched' AND thread_id = @threadId`, { threadId });
  for (const eventId of hub.store.values<number>(ACKED, { id, threadId, seatId, inReplyTo }))
    mark(`event_id = @eventId`, { eventId });
}
