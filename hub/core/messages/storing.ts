import type { ThreadKind } from '../../contract/fields.ts';
import type { Selector } from '../../contract/selectors.ts';
import type { Draft } from '../../contract/v1/threads.ts';
import type { TxActor } from '../base/call.ts';
import type { Hub } from '../base/hub.ts';
import { appendToChannel, type Appended } from '../base/log.ts';
import { packList } from '../base/stored-lists.ts';
import { noteLabels } from './labels.ts';
import { noteOwnPost } from './reading/unread.ts';
import type { ItemRow, Place } from './rows.ts';
import { noteInThread, placeOfThread } from './threads.ts';

/** A draft with what can be worked out before the write. */
export interface Prepared extends Draft {
  to: Selector[];
  recipients: Selector[];
  fingerprint: string;
  /** Its author has said that it answers no question. */
  isComment?: boolean;
}

export interface Stored {
  event: Appended;
  /** Its thread's. */
  kind: ThreadKind;
  /** The top of the chain that it replies to. */
  rootId: number | null;
  row: ItemRow;
}

/** Writes a message and its event, and tells nobody. */
export function storeMessage(
  call: TxActor,
  { channelId, threadId }: Omit<Place, 'origin'>,
  draft: Prepared,
  files: unknown[],
): Stored {
  const { hub, member } = call;
  const { kind } = placeOfThread(hub, threadId);
  const rootId = kind === 'task' ? null : rootOf(hub, draft.in_reply_to);
  if (draft.supersedes)
    hub.store.run(
      'UPDATE messages SET superseded_by = ? WHERE public_id = ?',
      draft.message,
      draft.supersedes,
    );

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
    attachments: packList(files),
    created_at: draft.created_at ?? event.at,
    body: draft.body,
  };
  hub.store.run(
    `INSERT INTO messages (id, public_id, fingerprint, root_id, in_reply_to, supersedes, model, harness,
                           author_worker, author_session, sent_to, recipients, attachments, created_at, body)
     VALUES (@id, @public_id, @fingerprint, @rootId, @in_reply_to, @supersedes, @model, @harness,
             @author_worker, @author_session, @sent_to, @recipients, @attachments, @created_at, @body)`,
    { ...row, id: event.id, fingerprint: draft.fingerprint, rootId, recipients },
  );
  noteInThread(hub, threadId, row, event);
  noteLabels(hub, threadId, row);
  if (member.kind === 'human') noteOwnPost(call, channelId);
  const addressee =
    'INSERT OR IGNORE INTO addressees (family, channel_id, channel_seq, event_id, weight) VALUES (?, ?, ?, ?, ?)';
  for (const { family } of draft.recipients)
    hub.store.run(addressee, family, channelId, event.seq, event.id, event.weight);
  return { event, kind, rootId, row };
}

/** The top of the chain that a reply to this message joins. */
export function rootOf(hub: Hub, messageId: string | null | undefined): number | null {
  return messageId
    ? (hub.store.value('SELECT coalesce(root_id, id) FROM messages WHERE public_id = ?', messageId) ?? null)
    : null;
}
