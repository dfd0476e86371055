import { QUESTION_COLUMNS, toQuestion, type QuestionColumns } from '../agents/mail/questions.ts';
import { conversationIdOf, findSeat } from '../agents/seats/seats.ts';
import { presenceOf } from '../agents/seats/session.ts';
import type { MemberCall } from '../base/call.ts';
import type { Hub } from '../base/hub.ts';
import { READABLE_CHANNELS } from '../channels/access.ts';
import { unpackAttachments } from '../messages/rows.ts';
import { OWN_TITLE, readsAsRequest, type Words } from './asking.ts';
import { PER_KIND, type NeedOf } from './need.ts';

type Mail = NeedOf<'mail'>;
type Later = Mail['later'][number];
type Packed<Item> = Omit<Item, 'attachments'> & { attachments: string | null };
type Row = Packed<Omit<Mail, 'question' | 'asks' | 'author_state' | 'later' | 'more_later'>> &
  Words &
  QuestionColumns;

/** Of the messages after a question, how many are shown with it, and among how many of the first and last those are chosen. */
const LATER = { shown: 5, among: 25 };

/** Among how many of the latest messages a request is looked for, where older news would hide it. */
const RECENT = 1000;

/** For each hub and human, which of those messages read as requests, so that each is read once. */
const judged = new WeakMap<Hub['store'], Map<string, Map<number, boolean>>>();

/** Addressed to the human, and neither answered nor dismissed. Questions come first, so that no flood hides one. */
export function unansweredMail(call: MemberCall): Mail[] {
  const { hub, member, origin } = call;
  const from = (source: string, condition: string, parameters = {}): Row[] =>
    hub.store.all(
      `SELECT m.public_id AS message, e.channel_id, channels.name AS channel_name, e.channel_seq, e.thread_id AS thread,
              threads.title, last_seq AS seen_through, e.actor_id AS author, m.body, m.attachments, e.created_at AS since,
              ${OWN_TITLE}, ${QUESTION_COLUMNS}
       FROM ${source} CROSS JOIN events e ON e.id = o.event_id CROSS JOIN messages m ON m.id = e.id
       CROSS JOIN threads ON threads.id = e.thread_id CROSS JOIN channels ON channels.id = e.channel_id
       WHERE o.member_id = @me AND +e.channel_id IN (${READABLE_CHANNELS}) AND m.superseded_by IS NULL AND ${condition}
       ORDER BY o.event_id LIMIT ${PER_KIND}`,
      { me: member.id, ...parameters },
    );
  const withQuestions = 'o LEFT JOIN questions q ON message_id = o.event_id';
  const questions = from(
    'questions q INDEXED BY questions_open CROSS JOIN open_mail o ON o.event_id = message_id',
    'closed_by IS NULL',
  );
  const oldest = from(`open_mail ${withQuestions}`, `q.state IS NOT 'open'`);
  const crowdedOut =
    questions.length + oldest.length < PER_KIND
      ? []
      : from(
          `open_mail ${withQuestions}`,
          'q.state IS NULL AND o.event_id IN (SELECT value FROM json_each(@ids))',
          { ids: JSON.stringify(recentRequests(call)) },
        );
  const byMessage = new Map([...questions, ...crowdedOut, ...oldest].map((row) => [row.message, row]));
  const rows = [...byMessage.values()].slice(0, PER_KIND);
  return rows.map(({ question_state, choices, asked_of, attachments, own_title, ...mail }) => {
    const found = toQuestion({ question_state, choices, asked_of }, member.id);
    const question = found?.is_for_you ? found : null;
    const asks = question?.open ?? readsAsRequest({ own_title, body: mail.body });
    return {
      ...mail,
      kind: 'mail',
      id: `mail ${mail.message}`,
      attachments: unpackAttachments(origin, attachments),
      question,
      asks,
      author_state: authorState(hub, mail),
      ...(asks ? postedSince(call, mail) : { later: [], more_later: false }),
    };
  });
}

function recentRequests({ hub: { store }, member }: MemberCall): number[] {
  const byMember = judged.get(store) ?? new Map<string, Map<number, boolean>>();
  const before = byMember.get(member.id);
  const judge = (id: number): boolean =>
    store
      .all<Words>(
        `SELECT body, ${OWN_TITLE} FROM messages m CROSS JOIN events e ON e.id = m.id
         CROSS JOIN threads ON threads.id = e.thread_id WHERE m.id = ?`,
        id,
      )
      .some(readsAsRequest);
  const sql = `SELECT event_id FROM open_mail WHERE member_id = ? ORDER BY event_id DESC LIMIT ${RECENT}`;
  const ids = store.values<number>(sql, member.id);
  const verdicts = new Map(ids.map((id) => [id, before?.get(id) ?? judge(id)]));
  judged.set(store, byMember.set(member.id, verdicts));
  return ids.filter((id) => verdicts.get(id));
}

export function authorState(
  hub: Hub,
  { author, message }: Pick<Mail, 'author' | 'message'>,
): Mail['author_state'] {
  const seat = findSeat(hub, author);
  const presence = seat && presenceOf(hub, seat);
  // A coding tool that names no conversation is known by its window's key, and no later window has that.
  const cannotResume = seat?.window_key != null && conversationIdOf(seat) === seat.window_key;
  if (presence === 'retired' || (presence === 'closed' && cannotResume)) return 'gone';
  if (presence === 'closed') return 'closed';
  // Its handle may have gone to a later conversation.
  const sql = `SELECT iif(cleared, 'cleared', 'closed') FROM displaced
               WHERE seat_id = ? AND event_id >= (SELECT id FROM messages WHERE public_id = ?) ORDER BY event_id`;
  return hub.store.value(sql, author, message) ?? 'present';
}

/**
 * What others have said since a question, which its answer may rest on. Those that reply to it or name the human
 * come before the latest. Other questions to the human are decisions of their own.
 */
function postedSince(
  { hub, member, origin }: MemberCall,
  { thread, message, channel_seq }: Pick<Mail, 'thread' | 'message' | 'channel_seq'>,
): Pick<Mail, 'later' | 'more_later'> {
  const end = (order: string): string =>
    `SELECT * FROM (SELECT id FROM events WHERE thread_id = @thread AND channel_seq > @channel_seq ORDER BY channel_seq ${order} LIMIT ${LATER.among})`;
  const isForMe =
    'EXISTS (SELECT 1 FROM addressees a WHERE family = @me AND a.channel_id = e.channel_id AND a.channel_seq = e.channel_seq)';
  const rows = hub.store.all<Packed<Later>>(
    `SELECT public_id AS message, channel_seq, actor_id AS author, e.created_at AS since, body, attachments
     FROM events e JOIN messages m ON m.id = e.id
     WHERE e.id IN (${end('ASC')} UNION ${end('DESC')}) AND actor_id <> @me AND superseded_by IS NULL
       AND NOT (${isForMe} AND EXISTS (SELECT 1 FROM questions WHERE message_id = e.id))
     ORDER BY in_reply_to IS @message OR ${isForMe} DESC, e.id DESC LIMIT ${LATER.shown + 1}`,
    { thread, message, channel_seq, me: member.id },
  );
  const later = rows
    .slice(0, LATER.shown)
    .map((row) => ({ ...row, attachments: unpackAttachments(origin, row.attachments) }))
    .toSorted((one, other) => one.channel_seq - other.channel_seq);
  return { later, more_later: rows.length > LATER.shown };
}
