import type { ThreadSummary } from '../../../contract/companion/reading.ts';
import type { Actor, TxActor } from '../../base/call.ts';
import type { ItemRow } from '../rows.ts';
import { IN_ANY_STATE } from '../threads.ts';
import { noteMark, noteMarksThrough, sweepOf } from './unread.ts';

/** SQL: the `channel_seq` that the row of `threads` ends with. Its `last_seq` knows only of messages. */
const LAST_ITEM =
  'coalesce((SELECT max(channel_seq) FROM events WHERE thread_id = threads.id AND channel_seq > 0), 0)';

export function lastItemOf({ hub }: Actor, threadId: string): number {
  return hub.store.value(`SELECT ${LAST_ITEM} FROM threads WHERE id = ?`, threadId) ?? 0;
}

export function readThrough({ hub, member }: Actor, threadId: string): number {
  const sql = 'SELECT read_seq FROM thread_marks WHERE member_id = ? AND thread_id = ?';
  return hub.store.value(sql, member.id, threadId) ?? 0;
}

/** Returns whether it changed anything. */
export function advanceMarks(actor: TxActor, threadId: string, read: number): boolean {
  const { changes } = actor.hub.store.run(
    `INSERT INTO thread_marks (member_id, thread_id, read_seq) VALUES (@me, @threadId, @read)
     ON CONFLICT DO UPDATE SET read_seq = @read WHERE read_seq < @read`,
    { me: actor.member.id, threadId, read },
  );
  if (changes > 0) noteMark(actor, threadId);
  return changes > 0;
}

/** Marks all of a channel's threads read, as far as they had got at the event `cursor`. */
export function advanceMarksInChannel(actor: TxActor, channelId: string, cursor: number): void {
  const { hub } = actor;
  const sweep = sweepOf(actor, channelId);
  const seq = hub.store.value<number>(
    'SELECT channel_seq FROM events WHERE channel_id = ? AND channel_seq > ? AND +id <= ? ORDER BY channel_seq DESC',
    channelId,
    sweep.all_read,
    cursor,
  );
  if (!seq) return;
  const mark = (threads: string): unknown =>
    hub.store.run(
      `INSERT INTO thread_marks (member_id, thread_id, read_seq)
       SELECT @me, id, min(iif(state = 'open', last_seq, ${LAST_ITEM}), @seq) FROM threads WHERE ${threads}
       ON CONFLICT DO UPDATE SET read_seq = excluded.read_seq WHERE read_seq < excluded.read_seq`,
      { ...sweep, seq },
    );
  // Only the threads that have had a message, or another item, since the last time.
  mark(`channel_id = @channelId AND ${IN_ANY_STATE} AND last_seq > @all_read`);
  mark(`last_seq AND id IN (SELECT thread_id FROM events INDEXED BY events_but_messages
        WHERE channel_id = @channelId AND channel_seq > @all_read AND type <> 'message_posted')`);
  noteMarksThrough(actor, sweep, seq);
}

export function markAttention(actor: TxActor, threadId: string, attention: ThreadSummary['attention']): void {
  actor.hub.store.run(
    `INSERT INTO thread_marks (member_id, thread_id, read_seq, attention) VALUES (@me, @threadId, 0, @attention)
     ON CONFLICT DO UPDATE SET attention = @attention`,
    { me: actor.member.id, threadId, attention },
  );
  noteMark(actor, threadId);
}

/** How many unread items a post checks. */
const MOST_CHECKED = 50;

/** Moves a mark over the messages that its owner has replied to, and stops at any other. */
export function markRepliedTo(actor: TxActor, threadId: string): void {
  const { hub, member } = actor;
  const unread = hub.store.all<Pick<ItemRow, 'channel_seq' | 'actor_id' | 'public_id' | 'in_reply_to'>>(
    `SELECT channel_seq, actor_id, public_id, in_reply_to FROM events e JOIN messages m ON m.id = e.id
     WHERE thread_id = ? AND channel_seq > ? ORDER BY channel_seq LIMIT ${MOST_CHECKED}`,
    threadId,
    readThrough(actor, threadId),
  );
  const repliedTo = new Set(
    unread.filter((each) => each.actor_id === member.id).map((each) => each.in_reply_to),
  );
  const unseen = unread.findIndex((each) => each.actor_id !== member.id && !repliedTo.has(each.public_id));
  const last = (unseen === -1 ? unread : unread.slice(0, unseen)).findLast(
    (each) => each.actor_id !== member.id,
  );
  if (last) advanceMarks(actor, threadId, last.channel_seq);
}
