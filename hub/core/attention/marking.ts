// Marking threads read, which can also take their mail off the list of needs.

import { isMailNews } from '../../contract/companion/news.ts';
import type { Input, Output } from '../../contract/operations.ts';
import { clearMail, dismissMail } from '../agents/mail/open-mail.ts';
import { QUESTION_COLUMNS, toQuestion, type QuestionColumns } from '../agents/mail/questions.ts';
import type { MemberCall, TxActor, TxCall } from '../base/call.ts';
import { append, lastEventId } from '../base/log.ts';
import { writeInSlices, type Steps } from '../base/slices.ts';
import { readable, READABLE_CHANNELS } from '../channels/access.ts';
import { advanceMarks, advanceMarksInChannel, lastItemOf, readThrough } from '../messages/reading/marks.ts';
import { readableThread } from '../messages/threads.ts';
import { OWN_TITLE, readsAsRequest, type Words } from './asking.ts';
import { authorState } from './mail.ts';

export function markThread(call: TxCall, input: Input<'markThread'>): Output<'markThread'> {
  const { hub, member } = call;
  const { thread } = readableThread(call, input.thread);
  const through = Math.min(input.through, lastItemOf(call, thread.id));
  const hasMoved = advanceMarks(call, thread.id, through);
  const mail =
    input.dismiss || input.dismiss_news
      ? openMail(call, 'o.thread_id = @id AND o.channel_seq <= @through', { id: thread.id, through })
      : [];
  const dismissed = mail.filter(({ endsWhenRead }) => input.dismiss || endsWhenRead);
  if (hasMoved || dismissed.length > 0) {
    const place = { channelId: thread.channel_id, threadId: thread.id };
    const eventId = append(hub, { type: 'thread_marked', ...place, actorId: member.id });
    for (const { message } of dismissed) dismissMail(call, message, eventId);
  }
  return { read_through: readThrough(call, thread.id) };
}

/** Months of unread threads take seconds, so other requests are answered meanwhile. */
export function markAllRead(call: MemberCall, input: Input<'markAllRead'>): Promise<Output<'markAllRead'>> {
  const only = input.channel_id ? readable(call, input.channel_id).channel.id : undefined;
  return writeInSlices(call.hub, function* (hub) {
    const { member } = call;
    const cursor = input.cursor ?? lastEventId(hub);
    const channels = only
      ? [only]
      : hub.store.values<string>(`SELECT DISTINCT id FROM (${READABLE_CHANNELS})`, { me: member.id });
    for (const channelId of channels) yield* markChannel({ hub, member }, channelId, cursor);
    append(hub, { type: 'channel_marked', channelId: only, actorId: member.id });
    return {};
  });
}

function* markChannel(actor: TxActor, channelId: string, cursor: number): Steps {
  advanceMarksInChannel(actor, channelId, cursor);
  const ids = actor.hub.store.values<number>(
    'SELECT event_id FROM open_mail WHERE member_id = ? AND channel_id = ? AND event_id <= ?',
    actor.member.id,
    channelId,
    cursor,
  );
  for (const id of ids) {
    const [mail] = openMail(actor, 'o.event_id = @id', { id });
    if (mail?.endsWhenRead) clearMail(actor, mail.message);
    yield;
  }
  yield;
}

/** Reading ends news. It never ends an open question, though its asker may be gone. */
function openMail(
  { hub, member }: TxActor,
  condition: string,
  parameters: Record<string, string | number>,
): { message: string; endsWhenRead: boolean }[] {
  const rows = hub.store.all<Record<'message' | 'author', string> & Words & QuestionColumns>(
    `SELECT public_id AS message, e.actor_id AS author, body, ${OWN_TITLE}, ${QUESTION_COLUMNS}
     FROM open_mail o CROSS JOIN events e ON e.id = o.event_id CROSS JOIN messages m ON m.id = e.id
       CROSS JOIN threads ON threads.id = e.thread_id LEFT JOIN questions q ON message_id = e.id
     WHERE o.member_id = @me AND ${condition}`,
    { me: member.id, ...parameters },
  );
  return rows.map((row) => {
    const found = toQuestion(row, member.id);
    const question = found?.is_for_you ? found : null;
    const asks = question?.open ?? readsAsRequest(row);
    const isNews = isMailNews({ asks, question, author_state: authorState(hub, row) });
    return { message: row.message, endsWhenRead: isNews && !question?.open };
  });
}
