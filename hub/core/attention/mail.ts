import type { MemberCall } from '../call.ts';
import { READABLE_CHANNELS } from '../channels/access.ts';
import { QUESTION_COLUMNS, toQuestion, type QuestionColumns } from '../mail/questions.ts';
import { handles, PER_KIND, type Of } from './need.ts';

/** Addressed to the human, and neither answered nor dismissed. Questions come first, so that no flood hides one. */
export function unansweredMail({ hub, member }: MemberCall): Of<'mail'>[] {
  const from = (source: string, condition: string): (Omit<Of<'mail'>, 'question'> & QuestionColumns)[] =>
    hub.store.all(
      `SELECT m.public_id AS message, e.channel_id, channels.name AS channel_name, e.channel_seq, e.thread_id AS thread,
              threads.title, e.actor_id AS author, m.body, e.created_at AS since, ${QUESTION_COLUMNS}
       FROM ${source} CROSS JOIN events e ON e.id = o.event_id CROSS JOIN messages m ON m.id = e.id
       CROSS JOIN threads ON threads.id = e.thread_id CROSS JOIN channels ON channels.id = e.channel_id
       WHERE o.member_id = @me AND +e.channel_id IN (${READABLE_CHANNELS}) AND m.superseded_by IS NULL AND ${condition}
       ORDER BY o.event_id LIMIT ${PER_KIND}`,
      { me: member.id },
    );
  const rows = [
    ...from(
      'questions q INDEXED BY questions_open CROSS JOIN open_mail o ON o.event_id = message_id',
      'closed_by IS NULL',
    ),
    ...from('open_mail o LEFT JOIN questions q ON message_id = o.event_id', 'message_id IS NULL'),
  ].slice(0, PER_KIND);
  return rows.map(({ asks, choices, closed_by, ...mail }) => ({
    ...mail,
    kind: 'mail',
    id: `mail ${mail.message}`,
    summary: `${handles(hub, [mail.author])} ${asks ? 'has a question for you' : 'wrote to you'}`,
    question: toQuestion({ asks, choices, closed_by }),
  }));
}
