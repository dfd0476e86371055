import { ApiError, invalid } from '../../contract/errors.ts';
import { newId } from '../../contract/ids.ts';
import { HOUR, MAX_RECIPIENTS } from '../../contract/limits.ts';
import { findMentions } from '../../contract/mentions.ts';
import type { Input, Output } from '../../contract/operations.ts';
import { distinct, type Selector } from '../../contract/selectors.ts';
import type { Draft, Message } from '../../contract/v1/threads.ts';
import { bindAttachments } from '../attachments/binding.ts';
import type { MemberCall } from '../call.ts';
import { readable, requireWriter } from '../channels/access.ts';
import { timestamp } from '../clock.ts';
import { appendToChannel, type Appended } from '../events/log.ts';
import type { Hub } from '../hub.ts';
import { deliver } from '../mail/deliveries.ts';
import { markAnswered } from '../reading/marks.ts';
import { fingerprint } from '../secrets.ts';
import { ITEM_COLUMNS, packList, toMessage, type ItemRow, type Place } from './rows.ts';
import { channelOfThread } from './threads.ts';

const REPLAY_WINDOW = 48 * HOUR;

/** A draft with what can be worked out before the write. */
interface Prepared extends Draft {
  to: Selector[];
  recipients: Selector[];
  fingerprint: string;
}

export function openThread(call: MemberCall, input: Input<'openThread'>): Promise<Output<'openThread'>> {
  return call.hub.store.write(() => writeThread(call, input));
}

export function reply(call: MemberCall, input: Input<'reply'>): Promise<Output<'reply'>> {
  return call.hub.store.write(() => writeReply(call, input));
}

/** Inside a write. */
export function writeThread(call: MemberCall, input: Input<'openThread'>): Output<'openThread'> {
  const { hub, member, origin } = call;
  const { channel_id: channelId, title } = input;
  const draft = prepare(call, input, [channelId, title]);
  const access = readable(call, channelId);
  const earlier = findRetried(call, draft);
  if (earlier) return { ...earlier, title, durability: 'durable', replayed: true };
  requireWriter(access);

  const threadId = newId('th');
  hub.store.run(
    'INSERT INTO threads (id, channel_id, title, initial_title, created_by, created_at) VALUES (?, ?, ?, ?, ?, ?)',
    threadId,
    channelId,
    title,
    title,
    member.id,
    timestamp(hub.clock),
  );
  return Object.assign(insertMessage(call, { origin, channelId, threadId }, draft), { title, ...DURABLE });
}

/** Inside a write. */
export function writeReply(call: MemberCall, input: Input<'reply'>): Output<'reply'> {
  const draft = prepare(call, input, [input.thread]);
  const channelId = channelOfThread(call.hub, input.thread);
  const access = readable(call, channelId, 'thread');
  const earlier = findRetried(call, draft);
  if (earlier) return { ...earlier, durability: 'durable', replayed: true };
  requireWriter(access);

  const place = { origin: call.origin, channelId, threadId: input.thread };
  return Object.assign(insertMessage(call, place, draft), DURABLE);
}

const DURABLE = { durability: 'durable' } as const;

function prepare(call: MemberCall, draft: Draft, destination: string[]): Prepared {
  if (call.idempotencyKey !== undefined && call.idempotencyKey !== draft.message) {
    throw invalid('Idempotency-Key', 'must equal the message id, or be left out');
  }
  const to = distinct(draft.to ?? []);
  const recipients = distinct([...to, ...findMentions(draft.body).map((mention) => mention.selector)]);
  if (recipients.length > MAX_RECIPIENTS) {
    throw invalid(
      'to',
      `with the body's mentions it names ${recipients.length} recipients, and the most is ${MAX_RECIPIENTS}. Use fewer, wider selectors`,
    );
  }
  const {
    body,
    in_reply_to,
    supersedes,
    attachments,
    model,
    harness,
    created_at,
    author_worker,
    author_session,
  } = draft;
  const content = [body, to, in_reply_to, supersedes, attachments ?? [], model, harness, created_at];
  return {
    ...draft,
    to,
    recipients,
    fingerprint: fingerprint([destination, content, author_worker, author_session]),
  };
}

const BY_ID = `SELECT ${ITEM_COLUMNS}, m.fingerprint, e.channel_id, e.thread_id
  FROM messages m JOIN events e ON e.id = m.id WHERE m.public_id = ?`;

/** The message that this draft already became, if it is a retry. Throws if its id belongs to anything else. */
function findRetried({ hub, member, origin }: MemberCall, draft: Prepared): Message | undefined {
  const row = hub.store.get<ItemRow & { fingerprint: string; channel_id: string; thread_id: string }>(
    BY_ID,
    draft.message,
  );
  if (!row) return undefined;
  if (row.actor_id !== member.id || row.received_at < timestamp(hub.clock, -REPLAY_WINDOW)) {
    throw new ApiError('MESSAGE_ID_CONFLICT', 'This message id is taken. A new message needs a new id.');
  }
  if (row.fingerprint !== draft.fingerprint) {
    throw new ApiError(
      'MESSAGE_CHANGED',
      'You sent something else under this id. To correct it, supersede it.',
    );
  }
  return toMessage({ origin, channelId: row.channel_id, threadId: row.thread_id }, row);
}

function insertMessage(call: MemberCall, place: Place, draft: Prepared): Message {
  const { hub, member } = call;
  const { channelId, threadId } = place;
  const rootId = draft.in_reply_to ? rootOfReply(hub, threadId, draft.in_reply_to) : null;
  if (draft.supersedes) supersede(call, threadId, draft.supersedes, draft.message);
  const attachments = packList(bindAttachments(call, channelId, draft.message, draft.attachments ?? []));
  call.meter.spend('messages_per_agent');

  const recipients = packList(draft.recipients);
  const author_worker = draft.author_worker ? JSON.stringify(draft.author_worker) : null;
  const author_session = draft.author_session ?? null;
  const extraBytes = Buffer.byteLength(`${recipients}${author_worker}${JSON.stringify(author_session)}`);
  const event = appendToChannel(hub, {
    type: 'message_posted',
    channelId,
    threadId,
    actorId: member.id,
    extraBytes,
  });

  const row: ItemRow = {
    type: 'message_posted',
    channel_seq: event.seq,
    actor_id: member.id,
    payload: null,
    received_at: event.at,
    public_id: draft.message,
    in_reply_to: draft.in_reply_to ?? null,
    supersedes: draft.supersedes ?? null,
    superseded_by: null,
    model: draft.model === undefined ? member.default_model : draft.model,
    harness: draft.harness === undefined ? member.default_harness : draft.harness,
    author_worker,
    author_session,
    sent_to: packList(draft.to),
    attachments,
    created_at: draft.created_at ?? event.at,
    body: draft.body,
  };
  hub.store.run(
    `INSERT INTO messages (id, public_id, fingerprint, root_id, in_reply_to, supersedes, model, harness,
                           author_worker, author_session, sent_to, recipients, attachments, created_at, body)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    event.id,
    row.public_id,
    draft.fingerprint,
    rootId,
    row.in_reply_to,
    row.supersedes,
    row.model,
    row.harness,
    author_worker,
    author_session,
    row.sent_to,
    recipients,
    attachments,
    row.created_at,
    row.body,
  );
  noteInThread(hub, threadId, row, event);
  noteAddressees(hub, channelId, draft.recipients, event);
  deliver(call, { event, channelId, threadId, recipients: draft.recipients });
  if (member.kind === 'human') markAnswered(call, threadId, row.in_reply_to);
  return toMessage(place, row);
}

interface Earlier {
  id: number;
  root_id: number | null;
  actor_id: string;
  superseded_by: string | null;
}

function earlierMessage(hub: Hub, threadId: string, field: string, messageId: string): Earlier {
  const earlier = hub.store.get<Earlier>(
    `SELECT m.id, m.root_id, e.actor_id, m.superseded_by FROM messages m JOIN events e ON e.id = m.id
     WHERE m.public_id = ? AND e.thread_id = ?`,
    messageId,
    threadId,
  );
  if (!earlier) throw invalid(field, 'must be an earlier message in this thread');
  return earlier;
}

function rootOfReply(hub: Hub, threadId: string, parentId: string): number {
  const parent = earlierMessage(hub, threadId, 'in_reply_to', parentId);
  return parent.root_id ?? parent.id;
}

function supersede({ hub, member }: MemberCall, threadId: string, oldId: string, newMessageId: string): void {
  const old = earlierMessage(hub, threadId, 'supersedes', oldId);
  if (old.actor_id !== member.id) throw invalid('supersedes', 'must be a message of your own');
  if (old.superseded_by)
    throw invalid('supersedes', `that message is already superseded by ${old.superseded_by}`);
  hub.store.run('UPDATE messages SET superseded_by = ? WHERE id = ?', newMessageId, old.id);
}

/** No author is ever taken out of a thread. */
const ONCE_AN_AUTHOR: string[] = [];

function noteInThread(hub: Hub, threadId: string, row: ItemRow, event: Appended): void {
  hub.store.run(
    // OR FAIL spares the statement a journal of its own: the job is undone whole if it fails.
    'UPDATE OR FAIL threads SET first_message_id = coalesce(first_message_id, ?), last_message_id = ?, last_seq = ? WHERE id = ?',
    event.id,
    event.id,
    event.seq,
    threadId,
  );
  const author = [threadId, row.actor_id, row.model ?? '', row.harness ?? ''];
  const sql =
    'INSERT OR IGNORE INTO thread_authors (thread_id, member_id, model, harness) VALUES (?, ?, ?, ?)';
  hub.store.recall(ONCE_AN_AUTHOR, author.join('\n'), () => hub.store.run(sql, ...author));
}

function noteAddressees(
  hub: Hub,
  channelId: string,
  recipients: Selector[],
  { id, seq, weight }: Appended,
): void {
  const sql =
    'INSERT OR IGNORE INTO addressees (family, channel_id, channel_seq, event_id, weight) VALUES (?, ?, ?, ?, ?)';
  for (const { family } of recipients) hub.store.run(sql, family, channelId, seq, id, weight);
}
