import { updateSession } from './session.ts';
import { updateWakeState } from '../wakes/state.ts';
import { follow } from '../mail/follows.ts';
import { forgetLastPost } from '../mail/last-posts.ts';
import { typesInGroup } from '../../../contract/events.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { lastEventId, sqlList } from '../../base/log.ts';
import { findMembership } from '../../channels/memberships.ts';
import { handleOf } from '../../identity/members.ts';
import { insertDelivery, moveMailWhere } from '../mail/deliveries.ts';
import { heldThrough, type Seat } from './seats.ts';

// When a seat passes to another conversation, what the last one had is set aside until that one returns.

/** A row of `displaced`. */
interface Displaced {
  conversation: string;
  seat_id: string;
  event_id: number;
  cleared: 0 | 1;
}

export function findDisplaced(hub: Hub, conversation: string): Displaced | undefined {
  return hub.store.get('SELECT * FROM displaced WHERE conversation = ?', conversation);
}

/** The seat's conversation is about to be replaced, by /clear or by an unrelated one. */
export function displace(hub: TxHub, seat: Seat, by: 'clear' | 'another'): void {
  hub.store.run(
    'INSERT OR REPLACE INTO displaced (conversation, seat_id, event_id, cleared) VALUES (?, ?, ?, ?)',
    seat.conversation,
    seat.id,
    lastEventId(hub),
    Number(by === 'clear'),
  );
}

/** Leaves in the seat only the new mail that came while no conversation held it. */
export function setAside(hub: TxHub, seat: Seat): void {
  hub.store.run('UPDATE displaced SET cleared = 0 WHERE seat_id = ? AND cleared', seat.id);
  displace(hub, seat, 'another');
  setAsideMail(hub, seat);
  hub.store.run(
    'INSERT OR IGNORE INTO earlier_follows SELECT ?, thread_id, root_id FROM follows WHERE conversation = ?',
    seat.id,
    seat.conversation,
  );
  forgetLastPost(hub, seat.id);
  updateWakeState(hub, seat, { test_requested: 0, checked_at_event: lastEventId(hub) });
}

const PENDING = `deliveries d CROSS JOIN events e ON e.id = d.event_id LEFT JOIN messages m ON m.id = e.id
  WHERE d.seat_id = @id AND d.state IN ('stored', 'fetched')`;
const CAME_TO_CONVERSATION = `(d.state = 'fetched' OR (e.id > @taken AND e.id <= @left))`;
const EXCHANGE = `iif((SELECT kind FROM threads WHERE id = d.thread_id) IN ('all', 'named'), coalesce(m.root_id, m.id), 0)`;

/** These start something, and are for whoever has the handle. Any other event reports on what the conversation did. */
const NEW_WORK = `'task_assigned', 'task_review_requested', 'task_ready', 'invite_created'`;

function setAsideMail(hub: TxHub, seat: Seat): void {
  const { id, conversation } = seat;
  const facts = { id, conversation, taken: seat.taken_at_event, left: heldThrough(seat) };
  // Whatever follows a message that it was sent is its own as well.
  const exchanges = hub.store.all<{ thread_id: string; exchange: number }>(
    `SELECT DISTINCT d.thread_id, ${EXCHANGE} AS exchange FROM ${PENDING} AND m.id IS NOT NULL AND ${CAME_TO_CONVERSATION}`,
    facts,
  );
  for (const { thread_id, exchange } of exchanges) follow(hub, id, thread_id, exchange);
  hub.store.run(
    `INSERT OR IGNORE INTO displaced_mail SELECT @conversation, e.id, d.channel_id, d.thread_id
     FROM ${PENDING} AND iif(m.id IS NULL, ${CAME_TO_CONVERSATION} OR e.type NOT IN (${NEW_WORK}),
       EXISTS (SELECT 1 FROM follows WHERE thread_id = d.thread_id AND root_id = ${EXCHANGE} AND conversation = @conversation))`,
    facts,
  );
  const setAsideIds = 'SELECT event_id FROM displaced_mail WHERE conversation = @conversation';
  moveMailWhere(hub, id, 'withdrawn', `event_id IN (${setAsideIds})`, facts);
}

interface Mail {
  event_id: number;
  channel_id: string;
  thread_id: string | null;
}

/** A conversation that has returned, to this seat or another, gets back what was set aside. */
export function giveBack(hub: TxHub, seat: Seat, before: Displaced): void {
  const { conversation } = before;
  // What was said of a task no longer holds once the task has moved on.
  const kept = hub.store.all<Mail>(
    `SELECT event_id, d.channel_id, d.thread_id FROM displaced_mail d CROSS JOIN events e ON e.id = event_id
     WHERE conversation = ? AND NOT EXISTS (
       SELECT 1 FROM tasks WHERE thread_id = d.thread_id AND e.type IN ${sqlList(typesInGroup('task'))} AND moved > e.id)`,
    conversation,
  );
  // What was posted in its threads while it had no seat.
  const missed = hub.store.all<Mail>(
    `SELECT e.id AS event_id, e.channel_id, e.thread_id FROM follows CROSS JOIN events e USING (thread_id) CROSS JOIN messages m ON m.id = e.id
     WHERE conversation = ? AND follows.root_id IN (0, m.root_id) AND e.channel_seq IS NOT NULL AND e.id > ? AND type = 'message_posted' AND actor_id <> ?`,
    seat.conversation,
    before.event_id,
    seat.id,
  );
  for (const { event_id, channel_id, thread_id } of [...kept, ...missed]) {
    if (findMembership(hub, channel_id, seat.id))
      insertDelivery(hub, seat.id, event_id, channel_id, thread_id);
  }
  hub.store.run('DELETE FROM displaced_mail WHERE conversation = ?', conversation);
  hub.store.run('DELETE FROM displaced WHERE conversation = ?', conversation);

  if (before.seat_id === seat.id) return;
  const [was, is] = [before.seat_id, seat.id].map((id) => handleOf(hub, id));
  const note = `You were @${was}, which another conversation has taken. You are now @${is}, and still follow your threads.`;
  updateSession(hub, seat, { note });
}
