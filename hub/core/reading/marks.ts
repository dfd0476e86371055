import type { Input, Output } from '../../contract/operations.ts';
import type { Actor, MemberCall } from '../call.ts';
import { append } from '../events/log.ts';
import { readableThread } from '../messages/threads.ts';
import { noteMark } from './unread.ts';

export function readThrough({ hub, member }: Actor, threadId: string): number {
  const sql = 'SELECT read_seq FROM thread_marks WHERE member_id = ? AND thread_id = ?';
  return hub.store.value(sql, member.id, threadId) ?? 0;
}

export function markThread(call: MemberCall, input: Input<'markThread'>): Promise<Output<'markThread'>> {
  const { hub, member } = call;
  return hub.store.write(() => {
    const { thread } = readableThread(call, input.thread);
    const through = Math.min(input.through, thread.last_seq);
    if (advanceMarks(call, thread.id, through, input.dismiss ? through : 0)) {
      append(hub, {
        type: 'thread_marked',
        channelId: thread.channel_id,
        threadId: thread.id,
        actorId: member.id,
      });
    }
    return { read_through: readThrough(call, thread.id) };
  });
}

/** Inside a write. A post answers what its author had read or replies to, and never what arrived unseen. */
export function markAnswered(call: Actor, threadId: string, inReplyTo: string | null): void {
  const sql = 'SELECT channel_seq FROM messages m JOIN events e ON e.id = m.id WHERE m.public_id = ?';
  const seen = Math.max(readThrough(call, threadId), call.hub.store.value<number>(sql, inReplyTo) ?? 0);
  advanceMarks(call, threadId, seen, seen);
}

/** Inside a write. Returns whether it changed anything. */
export function advanceMarks(actor: Actor, threadId: string, read: number, dismissed: number): boolean {
  const { hub, member } = actor;
  const parameters = { me: member.id, threadId, read, dismissed };
  const marked = hub.store.run(
    `INSERT INTO thread_marks (member_id, thread_id, read_seq) VALUES (@me, @threadId, @read)
     ON CONFLICT DO UPDATE SET read_seq = @read WHERE read_seq < @read`,
    parameters,
  ).changes;
  if (marked) noteMark(actor, threadId);
  const sql =
    'DELETE FROM open_mail WHERE member_id = @me AND thread_id = @threadId AND channel_seq <= @dismissed';
  return marked + hub.store.run(sql, parameters).changes > 0;
}
