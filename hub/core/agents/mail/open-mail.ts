// A human's mail is each message that names them. It is open until they answer or dismiss it.

import type { Selector } from '../../../contract/selectors.ts';
import type { TxActor } from '../../base/call.ts';
import type { TxHub } from '../../base/hub.ts';
import type { Appended } from '../../base/log.ts';
import { findMember } from '../../identity/members.ts';
import { markRepliedTo, readThrough } from '../../messages/reading/marks.ts';
import { addresseesOf, findQuestion, isAskedOf, waitsForAnswerOf, type Asked } from './questions.ts';
import { dismissQuestion, undoDismissal } from './unanswered.ts';

export function addOpenMail(
  { hub, member }: TxActor,
  event: Appended,
  { channelId, threadId }: { channelId: string; threadId: string },
  recipients: Selector[],
): void {
  const sql = 'INSERT OR IGNORE INTO open_mail VALUES (?, ?, ?, ?, ?)';
  for (const { family } of recipients)
    if (family !== member.id && findMember(hub.store, family)?.kind === 'human')
      hub.store.run(sql, family, event.id, threadId, event.seq, channelId);
}

/** A human's post clears what it answers, and what they had read but for open questions. */
export function clearAnsweredMail(
  actor: TxActor,
  threadId: string,
  postId: number,
  inReplyTo: string | null,
): void {
  const { hub, member } = actor;
  markRepliedTo(actor, threadId);
  hub.store.run(
    `DELETE FROM open_mail WHERE member_id = @me AND thread_id = @threadId
       AND NOT ${waitsForAnswerOf('@me', 'event_id')}
       AND (channel_seq <= @read OR event_id = (SELECT id FROM messages WHERE public_id = @inReplyTo)
            OR EXISTS (SELECT 1 FROM questions WHERE message_id = event_id AND closed_by = @postId))`,
    { me: member.id, threadId, read: readThrough(actor, threadId), inReplyTo, postId },
  );
}

export function clearQuestionMail(hub: TxHub, questions: Asked[]): void {
  const sql = 'DELETE FROM open_mail WHERE member_id = ? AND event_id = ?';
  for (const question of questions)
    for (const id of addresseesOf(question)) hub.store.run(sql, id, question.id);
}

/** Returns whether it was open. */
export function clearMail({ hub, member }: TxActor, message: string): boolean {
  const sql =
    'DELETE FROM open_mail WHERE member_id = ? AND event_id = (SELECT id FROM messages WHERE public_id = ?)';
  return hub.store.run(sql, member.id, message).changes > 0;
}

/** The same, and its asker is told if it is a question. `eventId` is the dismissal's own event. */
export function dismissMail(actor: TxActor, message: string, eventId: number): void {
  const { hub, member } = actor;
  const question = clearMail(actor, message) && findQuestion(hub, message);
  if (question && isAskedOf(question, member.id)) dismissQuestion(actor, question, eventId);
}

/** Undoes a dismissal. */
export function restoreMail(actor: TxActor, message: string): void {
  const { hub, member } = actor;
  const { changes } = hub.store.run(
    `INSERT OR IGNORE INTO open_mail
     SELECT a.family, e.id, e.thread_id, e.channel_seq, e.channel_id FROM messages m JOIN events e ON e.id = m.id JOIN addressees a USING (channel_id, channel_seq)
     WHERE public_id = ? AND a.family = ? AND e.actor_id <> a.family`,
    message,
    member.id,
  );
  const question = changes > 0 && findQuestion(hub, message);
  if (question && isAskedOf(question, member.id)) undoDismissal(actor, question);
}
