import { invalid } from '../../../contract/errors.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import { idIn } from '../../../contract/pasted-ids.ts';
import { noteCommit } from '../../agents/commits/event-commits.ts';
import { unansweredBy } from '../../agents/mail/answers.ts';
import { countMail, seatsDeliveredTo } from '../../agents/mail/deliveries.ts';
import { hasSeparateExchanges } from '../../agents/mail/follows.ts';
import { inboxMessageOf, PAGE } from '../../agents/mail/inbox-messages.ts';
import { findRepeatedPost, rememberPost } from '../../agents/mail/last-posts.ts';
import { askQuestion } from '../../agents/mail/questions.ts';
import { recipientsOf, routeOf, type Route } from '../../agents/mail/routing.ts';
import { requireOwnerOrSeat } from '../../agents/seats/seats.ts';
import { noteHeard } from '../../agents/seats/session.ts';
import type { MemberCall, TxCall } from '../../base/call.ts';
import { fingerprint } from '../../base/crypto.ts';
import type { Hub } from '../../base/hub.ts';
import { getMember } from '../../identity/members.ts';
import { describeMessageSync } from '../../links/outbox.ts';
import { findFile } from '../../messages/attachments/attachments.ts';
import { writeReply, writeThread } from './post.ts';

type Mail = Input<'sendMail'>;

export function sendMail(call: TxCall, mail: Mail): Output<'sendMail'> {
  const { hub } = call;
  if (!mail.thread === !mail.title) throw invalid('title, thread', 'send exactly one of them');
  if (mail.body.trim() === '') throw invalid('body', 'must not be blank');

  const seat = requireOwnerOrSeat(call);
  if (seat) noteHeard(hub, seat);
  const route = routeOf(call, mail);
  const contentHash = contentHashOf(hub, mail, route);
  const earlier = seat && mail.unless_repeat ? findRepeatedPost(hub, seat.id, contentHash) : undefined;
  const { message, replayed } = earlier
    ? { message: earlier, replayed: true as const }
    : post(call, mail, route);
  if (seat && !replayed) rememberPost(hub, seat.id, message, contentHash);

  const id = hub.store.value('SELECT id FROM messages WHERE public_id = ?', message) as number;
  if (!replayed) noteCommit(hub, id, mail.folder, seat?.folder);
  const sent = inboxMessageOf(call, id);
  return {
    ...sent,
    recipients: recipientsOf(call, { ...route, threadId: sent.thread }, new Set(seatsDeliveredTo(hub, id))),
    unanswered: unansweredBy(hub, call.member.id, sent.thread),
    notes: route.notes,
    crossing: describeMessageSync(hub, id),
    unfetched: countMail(hub, call.member.id, 'stored', sent.thread),
    replayed,
  };
}

function post(call: TxCall, mail: Mail, route: Route): { message: string; replayed?: true } {
  const { message, title = '', body, attachments, choices } = mail;
  const { threadId, kind, access } = route;
  // The first try has cleared the mail that told what it answers, so a retry answers what that did.
  const first = call.hub.store.get<{ in_reply_to: string | null }>(
    'SELECT in_reply_to FROM messages WHERE public_id = ?',
    message,
  );
  if (!first && threadId && hasSeparateExchanges(kind) && !idIn(mail.thread ?? '', 'msg'))
    requireOneExchange(call, threadId);
  const inReplyTo = first ? (first.in_reply_to ?? undefined) : route.inReplyTo;
  const asks = mail.ask || choices.length > 0;
  const last = route.to.length === 0 && threadId ? lastPostOfAnother(call, threadId, message) : undefined;
  // A question that names nobody is for whoever spoke last. So is the reply to a human who has asked back.
  if (last && (asks || last.asks_back)) route.to.push(getMember(call.hub.store, last.actor_id));
  if (asks && route.to.length === 0)
    throw invalid(
      'to',
      ['a question needs someone to answer it: a handle, or "human" for your human.', ...route.notes].join(
        ' ',
      ),
    );

  const draft = { message, body, attachments, to: route.to.map(({ id }) => id) };
  const posted = threadId
    ? writeReply(call, { ...draft, thread: threadId, in_reply_to: inReplyTo }, { found: { kind, access } })
    : writeThread(call, { ...draft, channel_id: access.channel.id, title }, access);
  if (asks && !posted.replayed)
    askQuestion(
      call.hub,
      message,
      posted.thread,
      choices,
      route.addressed.length > 0 ? route.addressed : route.to,
    );
  return posted;
}

/** In #all or a named thread, a reply that names only the thread goes to the exchange that the seat has mail from. */
function requireOneExchange({ hub, member }: MemberCall, threadId: string): void {
  const pending = hub.store.all<{ message: string; handle: string; root: number; asks: 0 | 1 }>(
    `SELECT public_id AS message, handle, coalesce(root_id, m.id) AS root, q.message_id IS NOT NULL AS asks
     FROM deliveries d JOIN messages m ON m.id = event_id JOIN events e ON e.id = m.id JOIN members ON members.id = actor_id
       LEFT JOIN questions q ON q.message_id = m.id AND closed_by IS NULL
     WHERE seat_id = ? AND d.state = 'fetched' AND d.thread_id = ? ORDER BY event_id DESC LIMIT ${PAGE.messages}`,
    member.id,
    threadId,
  );
  if (new Set(pending.map(({ root }) => root)).size < 2 && pending.filter(({ asks }) => asks).length < 2)
    return;
  const options = pending.slice(0, 5).map(({ message, handle }) => `${message} (@${handle})`);
  throw invalid(
    'thread',
    `you have several messages to answer there, so give the id of the one that you mean in its place: ${options.toReversed().join(', ')}. Nothing was posted`,
  );
}

/** The last one before `message`. It asks back if it is a human's answer to a question, and is a question itself. */
function lastPostOfAnother(
  { hub, member }: MemberCall,
  threadId: string,
  message: string,
): { actor_id: string; asks_back: 0 | 1 } | undefined {
  return hub.store.get(
    `SELECT actor_id, kind = 'human' AND instr(body, '?') AND EXISTS (SELECT 1 FROM questions WHERE closed_by = e.id AND state = 'answered') AS asks_back
     FROM events e CROSS JOIN messages m ON m.id = e.id CROSS JOIN members ON members.id = actor_id
     WHERE thread_id = ? AND channel_seq IS NOT NULL AND actor_id <> ?
       AND e.id < coalesce((SELECT id FROM messages WHERE public_id = ?), e.id + 1)
     ORDER BY channel_seq DESC LIMIT 1`,
    threadId,
    member.id,
    message,
  );
}

/** A retry uploads its files again, so they count by content. */
function contentHashOf(
  hub: Hub,
  { thread, title, body, ask, choices, attachments }: Mail,
  route: Route,
): string {
  const files = attachments.map((id) => findFile(hub, id)?.sha256);
  const place = [route.access.channel.id, route.threadId, idIn(thread ?? '', 'msg'), title];
  return fingerprint([place, route.to.map(({ id }) => id), body, ask, choices, files]);
}
