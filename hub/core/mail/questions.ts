import type { Letter } from '../../contract/companion/mail.ts';
import type { Output } from '../../contract/operations.ts';
import type { Selector } from '../../contract/selectors.ts';
import type { MemberCall } from '../call.ts';
import { READABLE_CHANNELS } from '../channels/access.ts';
import type { Hub } from '../hub.ts';
import { packList, unpackList } from '../messages/rows.ts';

/** Inside a write. */
export function askQuestion(hub: Hub, messageId: string, threadId: string, choices: string[]): void {
  const sql =
    'INSERT INTO questions (message_id, thread_id, choices) SELECT id, ?, ? FROM messages WHERE public_id = ?';
  hub.store.run(sql, threadId, packList(choices), messageId);
}

const OF_QUESTIONS = ['questions'];

/** Inside a write: a recipient's post answers the thread's open questions to them, but for any that their seat has not fetched. */
export function answerQuestions(hub: Hub, authorId: string, threadId: string, eventId: number): void {
  const open = 'SELECT count(*) FROM questions WHERE thread_id = ? AND closed_by IS NULL';
  if (!hub.store.recall(OF_QUESTIONS, [threadId], () => hub.store.value(open, threadId))) return;
  const answered = hub.store.returning<{ id: number }>(
    `UPDATE questions SET closed_by = @eventId
     WHERE thread_id = @threadId AND closed_by IS NULL
       AND EXISTS (SELECT 1 FROM events e JOIN addressees a USING (channel_id, channel_seq)
                   WHERE e.id = message_id AND a.family = @authorId AND e.actor_id <> @authorId)
       AND NOT EXISTS (SELECT 1 FROM deliveries
                       WHERE event_id = message_id AND seat_id = @authorId AND state = 'stored')
     RETURNING message_id AS id`,
    { eventId, threadId, authorId },
  );
  const sql = `UPDATE deliveries SET state = 'answered' WHERE event_id = ? AND seat_id = ? AND state = 'acked'`;
  for (const { id } of answered) hub.store.run(sql, id, authorId);
}

/** Inside a write: nobody waits any longer in a thread that is resolved. */
export function endQuestions(hub: Hub, threadId: string, eventId: number): void {
  hub.store.run(
    'UPDATE questions SET closed_by = ? WHERE thread_id = ? AND closed_by IS NULL',
    eventId,
    threadId,
  );
}

/** SQL: the columns that `toQuestion` reads, from questions `q` joined on the left. */
export const QUESTION_COLUMNS = 'q.message_id IS NOT NULL AS asks, q.choices, q.closed_by';

export interface QuestionColumns {
  asks: 0 | 1;
  choices: string | null;
  closed_by: number | null;
}

export function toQuestion({ asks, choices, closed_by }: QuestionColumns): Letter['question'] {
  return asks ? { choices: unpackList(choices), open: closed_by === null } : null;
}

type Question = Output<'listQuestions'>['questions'][number];

export function listQuestions({ hub, member }: MemberCall): Output<'listQuestions'> {
  const rows = hub.store.all<
    Omit<Question, 'recipients' | 'choices'> & Record<'recipients' | 'choices', string | null>
  >(
    `SELECT public_id AS message, q.thread_id AS thread, title, e.channel_id, actor_id AS asker, recipients, choices,
            e.created_at AS asked_at
     FROM questions q INDEXED BY questions_open
       CROSS JOIN events e ON e.id = message_id JOIN messages m ON m.id = e.id JOIN threads ON threads.id = q.thread_id
     WHERE closed_by IS NULL AND superseded_by IS NULL AND e.channel_id IN (${READABLE_CHANNELS})
     ORDER BY e.id LIMIT 1000`,
    { me: member.id },
  );
  return {
    questions: rows.map((row) => ({
      ...row,
      recipients: [...new Set(unpackList<Selector>(row.recipients).map(({ family }) => family))],
      choices: unpackList(row.choices),
    })),
  };
}
