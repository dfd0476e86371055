// Which threads a human has not read, without passing over those that they have. Each time they mark anything in a
// channel, a sweep puts what is unread there into `left_unread`. Whatever is past the last sweep is nearly all unread.

import { MAX_UNREAD_COUNT } from '../../../contract/companion/reading.ts';
import type { Actor, TxActor } from '../../base/call.ts';
import { END } from '../../base/cursors.ts';
import { headOf } from '../../base/log.ts';
import { IN_ANY_STATE, placeOfThread } from '../threads.ts';

/** Threads. After a long absence, the next marks sweep the rest. */
const MOST_PER_SWEEP = 200;

/** SQL: the messages of others, in the row of `threads`, above the read mark of `@me`. */
export const UNREAD = `
  SELECT 1 FROM events e WHERE e.thread_id = threads.id AND e.type = 'message_posted' AND e.actor_id <> @me
  AND e.channel_seq > coalesce((SELECT read_seq FROM thread_marks WHERE member_id = @me AND thread_id = threads.id), 0)`;

/** SQL: the attention that `@me` gives the row of `threads`. */
export const ATTENTION = `coalesce(
  (SELECT attention FROM thread_marks WHERE member_id = @me AND thread_id = threads.id), 'normal')`;

const COUNTS = `${ATTENTION} <> 'muted' AND EXISTS (${UNREAD})`;

const UNSWEPT = `FROM threads WHERE channel_id = @channelId AND ${IN_ANY_STATE} AND last_seq > @through`;

/** A thread that has moved since its reader last marked or posted in the channel ends with another's unread message. */
const UNREAD_UNSWEPT = `${UNSWEPT} AND CASE WHEN last_seq > @touched
  THEN NOT EXISTS (SELECT 1 FROM thread_marks INDEXED BY threads_muted
                   WHERE member_id = @me AND thread_id = threads.id AND attention = 'muted')
  ELSE ${COUNTS} END`;

const UNREAD_SWEPT = `FROM left_unread u CROSS JOIN threads ON id = thread_id
  WHERE member_id = @me AND u.channel_id = @channelId AND threads.last_seq <= @through`;

/** One member's place in one channel. It is a type, so that it can be bound to a statement. */
type Sweep = {
  me: string;
  channelId: string;
  through: number;
  marks: number;
  touched: number;
  /** How far the whole channel was last marked read. */
  all_read: number;
};

export function sweepOf({ hub, member }: Actor, channelId: string): Sweep {
  const stored = hub.store.get<Sweep>(
    'SELECT through, marks, touched, all_read FROM unread_sweeps WHERE member_id = ? AND channel_id = ?',
    member.id,
    channelId,
  );
  const sweep = { me: member.id, channelId, through: 0, marks: 0, touched: 0, all_read: 0, ...stored };
  // Only a human's posts are noted.
  return member.kind === 'human' ? sweep : { ...sweep, touched: END };
}

function saveSweep({ hub }: TxActor, sweep: Sweep): void {
  hub.store.run(
    `INSERT OR REPLACE INTO unread_sweeps (member_id, channel_id, through, marks, touched, all_read)
     VALUES (@me, @channelId, @through, @marks + 1, @touched, @all_read)`,
    { ...sweep, touched: headOf(hub, sweep.channelId) },
  );
}

/** Follows every post of a human's. */
export function noteOwnPost(actor: TxActor, channelId: string): void {
  saveSweep(actor, sweepOf(actor, channelId));
}

/** Follows every change of a thread's mark or attention. */
export function noteMark(actor: TxActor, threadId: string): void {
  const { hub } = actor;
  const sweep = sweepOf(actor, placeOfThread(hub, threadId).channel_id);
  const end =
    hub.store.value<number>(
      `SELECT last_seq ${UNSWEPT} ORDER BY last_seq LIMIT 1 OFFSET ${MOST_PER_SWEEP - 1}`,
      sweep,
    ) ?? headOf(hub, sweep.channelId);
  const parameters = { ...sweep, threadId, end };
  const moved = `SELECT id ${UNSWEPT} AND last_seq <= @end UNION SELECT @threadId`;
  hub.store.run(`DELETE FROM left_unread WHERE member_id = @me AND thread_id IN (${moved})`, parameters);
  hub.store.run(
    `INSERT INTO left_unread SELECT @me, id, channel_id, last_seq FROM threads WHERE id IN (${moved}) AND ${COUNTS}`,
    parameters,
  );
  saveSweep(actor, { ...sweep, through: end });
}

/** Follows the marking of a whole channel, which leaves nothing unread up to `seq`. */
export function noteMarksThrough(actor: TxActor, sweep: Sweep, seq: number): void {
  actor.hub.store.run(
    'DELETE FROM left_unread WHERE member_id = @me AND channel_id = @channelId AND last_seq <= @seq',
    { ...sweep, seq },
  );
  saveSweep(actor, { ...sweep, through: Math.max(sweep.through, seq), all_read: seq });
}

export interface UnreadThread {
  id: string;
  last_message_id: number;
}

/** The most recently active, leaving out those that are muted. */
export function unreadIn(actor: Actor, channelId: string, limit: number): UnreadThread[] {
  const { store } = actor.hub;
  const sweep = sweepOf(actor, channelId);
  const since = store.all<UnreadThread>(
    `SELECT id, last_message_id ${UNREAD_UNSWEPT} ORDER BY last_seq DESC LIMIT @limit`,
    { ...sweep, limit },
  );
  const before = store.all<UnreadThread>(
    `SELECT id, last_message_id ${UNREAD_SWEPT} ORDER BY u.last_seq DESC LIMIT @limit`,
    { ...sweep, limit: limit - since.length },
  );
  return [...since, ...before];
}

export function countUnreadIn(actor: Actor, channelId: string): number {
  const { hub, member } = actor;
  const sweep = sweepOf(actor, channelId);
  const stamp = `${headOf(hub, channelId)} ${sweep.marks}`;
  const known = hub.unread.get(member.id + channelId);
  if (known?.stamp === stamp) return known.count;

  const count = hub.store.value(
    `SELECT count(*) FROM (SELECT 1 ${UNREAD_UNSWEPT} UNION ALL SELECT 1 ${UNREAD_SWEPT} LIMIT ${MAX_UNREAD_COUNT})`,
    sweep,
  ) as number;
  hub.unread.set(member.id + channelId, { stamp, count });
  return count;
}
