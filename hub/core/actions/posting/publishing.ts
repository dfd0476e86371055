import { closeReplacedQuestion } from '../../agents/mail/answers.ts';
import { deliver } from '../../agents/mail/delivering.ts';
import { addOpenMail, clearAnsweredMail } from '../../agents/mail/open-mail.ts';
import type { TxActor } from '../../base/call.ts';
import { enqueue } from '../../links/outbox.ts';
import type { Place } from '../../messages/rows.ts';
import { storeMessage, type Prepared, type Stored } from '../../messages/storing.ts';
import { afterTaskPost } from '../../work/tasks/leases.ts';

/** All that follows from a new message, whether it was posted here or came over a link. The caller has checked it. */
export function publishMessage(
  author: TxActor,
  place: Omit<Place, 'origin'>,
  draft: Prepared,
  files: unknown[],
): Stored {
  const { hub, member } = author;
  const { channelId, threadId } = place;
  const { recipients, supersedes, isComment = false } = draft;
  const stored = storeMessage(author, place, draft, files);
  const { event, kind, rootId, row } = stored;

  if (supersedes) closeReplacedQuestion(hub, supersedes, event.id);
  if (kind === 'task') afterTaskPost(author, event.id, threadId);
  addOpenMail(author, event, place, recipients);
  deliver(author, {
    event,
    channelId,
    threadId,
    kind,
    rootId,
    recipients,
    inReplyTo: row.in_reply_to,
    isComment,
  });
  if (member.kind === 'human') clearAnsweredMail(author, threadId, event.id, row.in_reply_to);
  enqueue(author, { eventId: event.id, channelId, threadId, message: draft.message });
  return stored;
}
