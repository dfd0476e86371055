import { conflict } from '../../../contract/errors.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import { clearQuestionMail } from '../../agents/mail/open-mail.ts';
import { endQuestions } from '../../agents/mail/unanswered.ts';
import type { TxActor, TxCall } from '../../base/call.ts';
import { appendToChannel } from '../../base/log.ts';
import { requireWriter } from '../../channels/access.ts';
import { participate } from '../../channels/spaces/authority.ts';
import { enqueue } from '../../links/outbox.ts';
import { readableThread, updateThread, type Thread } from '../../messages/threads.ts';

export function changeThread(call: TxCall, input: Input<'changeThread'>): Output<'changeThread'> {
  const { thread, access } = readableThread(call, input.thread);
  requireWriter(access);
  if (thread.kind !== 'plain')
    throw conflict('Standing threads, direct messages and tasks’ threads cannot be retitled or resolved.');
  if (access.space) participate(call, access.space);
  return alterThread(call, thread, input);
}

/** Retitles or resolves. */
export function alterThread(
  call: TxActor,
  thread: Thread,
  change: Pick<Input<'changeThread'>, 'title' | 'state'>,
): Output<'changeThread'> {
  const { hub, member } = call;
  const { title = thread.title, state = thread.state } = change;
  if (title === thread.title && state === thread.state) return { thread: thread.id, changed: false };

  const event = change.title ? 'thread_retitled' : 'thread_resolved';
  const place = { channelId: thread.channel_id, threadId: thread.id };
  const { id, seq } = appendToChannel(hub, {
    type: event,
    ...place,
    actorId: member.id,
    subject: thread.id,
    payload: { thread: thread.id, ...(change.title ? { title, previous_title: thread.title } : { state }) },
  });
  updateThread(hub, thread.id, { title, state, last_seq: seq });
  if (change.state) clearQuestionMail(hub, endQuestions(call, thread.id, id));
  enqueue(call, { eventId: id, ...place });
  return { thread: thread.id, changed: true, event, event_seq: seq, durability: 'durable' };
}
