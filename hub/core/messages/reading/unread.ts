// Which threads a human has not read, without passing over those that they have. Each time they mark anything in a
// channel, a sweep puts what is unread there into `left_unread`. Whatever is past the last sweep is nearly all unread.

import { MAX_UNREAD_COUNT } from '../../../contract/companion/reading.ts';
import type { Actor, TxActor } from '../../base/call.ts';
import { headOf } from '../../base/log.ts';
import type { UnreadThread } from '../../base/state/unread-lists.ts';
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

interface Sweep {
  through: number;
  marks: number;
}

function sweepOf({ hub, member }: Actor, channelId: string): Sweep {
  return (
    hub.store.get(
      'SELECT through, marks FROM unread_sweeps WHERE member_id = ? AND channel_id = ?',
      member.id,
      channelId,
    ) ?? { through: 0, marks: 0 }
  );
}

/** Follows every change of a thread's mark or attention. */
export function noteMark(actor: TxActor, threadId: string): void {
  const { hub, member } = actor;
  const channelId = placeOfThread(hub, threadId).channel_id;
  const { through, marks } = sweepOf(actor, channelId);
  const unswept = `FROM threads WHERE channel_id = @channelId AND ${IN_ANY_STATE} AND last_seq > @through`;
  const end =
    hub.store.value<number>(
      `SELECT last_seq ${unswept} ORDER BY last_seq LIMIT 1 OFFSET ${MOST_PER_SWEEP - 1}`,
      { channelId, through },
    ) ?? headOf(hub, channelId);
  const parameters = { me: member.id, channelId, threadId, through, end, marks };
  const moved = `SELECT id ${unswept} AND last_seq <= @end UNION SELECT @threadId`;
  hub.store.run(`DELETE FROM left_unread WHERE member_id = @me AND thread_id IN (${moved})`, parameters);
  hub.store.run(
    `INSERT INTO left_unread SELECT @me, id, channel_id, last_seq FROM threads WHERE id IN (${moved}) AND ${COUNTS}`,
    parameters,
  );
  hub.store.run(
    'INSERT OR REPLACE INTO unread_sweeps VALUES (@me, @channelId, @end, @marks + 1)',
    parameters,
  );
}

/** Follows the marking of a whole channel, which leaves nothing unread up to `seq`. */
export function noteMarksThrough(actor: TxActor, channelId: string, seq: number): void {
  const { through, marks } = sweepOf(actor, channelId);
  const parameters = { me: actor.member.id, channelId, seq, through, marks };
  actor.hub.store.run(
    'DELETE FROM left_unread WHERE member_id = @me AND channel_id = @channelId AND last_seq <= @seq',
    parameters,
  );
  actor.hub.store.run(
    'INSERT OR REPLACE INTO unread_sweeps VALUES (@me, @channelId, max(@through, @seq), @marks + 1)',
    parameters,
  );
}

/** The most recently active, leaving out those that are muted. */
export function unreadIn(actor: Actor, channelId: string): UnreadThread[] {
  const { hub, member } = actor;
  const { through, marks } = sweepOf(actor, channelId);
  const stamp = `${headOf(hub, channelId)} ${marks}`;
  const known = hub.unread.get(member.id + channelId);
  if (known?.stamp === stamp) return known.threads;

  const parameters = { me: member.id, channelId, through };
  const since = hub.store.all<UnreadThread>(
    `SELECT id, last_message_id FROM threads WHERE channel_id = @channelId AND ${IN_ANY_STATE} AND last_seq > @through AND ${COUNTS}
     ORDER BY last_seq DESC LIMIT ${MAX_UNREAD_COUNT}`,
    parameters,
  );
  const before = hub.store.all<UnreadThread>(
    `SELECT id, last_message_id FROM left_unread u CROSS JOIN threads ON id = thread_id
     WHERE member_id = @me AND u.channel_id = @channelId AND threads.last_seq <= @through ORDER BY u.last_seq DESC LIMIT @rest`,
    { ...parameters, rest: MAX_UNREAD_COUNT - since.length },
  );
  const threads = [...since, ...before];
  hub.unread.set(member.id + channelId, { stamp, threads });
  return threads;
}
