import type { Attachment } from '../../../contract/v1/attachments.ts';
import type { Reader } from '../../../store/reader.ts';
import type { TxActor } from '../../base/call.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { append } from '../../base/log.ts';
import { packList, unpackList } from '../../base/stored-lists.ts';
import { updateFile } from '../attachments/attachments.ts';
import { getThread } from '../threads.ts';

// The only ways in which a stored message or a past title ever changes. `eraseOldCopies`
// follows it.

/** What one write took out of a thread. The search index, the app and links follow the event that says so. */
export interface ThreadChange {
  messages: number[];
  title: boolean;
}

export function logRedaction({ hub, member }: TxActor, threadId: string, change: ThreadChange): void {
  const { channel_id, first_message_id } = getThread(hub, threadId);
  // The request that opened a thread had its title.
  const opening = change.title && first_message_id !== null ? [first_message_id] : [];
  for (const id of [...change.messages, ...opening]) forgetHashes(hub, id);
  append(hub, {
    type: 'thread_redacted',
    channelId: channel_id,
    threadId,
    subject: threadId,
    actorId: member.id,
    payload: change,
  });
}

/** A hash of the old text would let a short secret be guessed. */
function forgetHashes({ store }: TxHub, id: number): void {
  store.run(`UPDATE messages SET fingerprint = '' WHERE id = ?`, id);
  store.run('DELETE FROM last_posts WHERE message_id = (SELECT public_id FROM messages WHERE id = ?)', id);
}

/** Its choices go with the old body. Returns whether anything changed. */
export function replaceBody(actor: TxActor, id: number, body: string): boolean {
  const { store } = actor.hub;
  const changes =
    store.run('UPDATE messages SET body = @body WHERE id = @id AND body <> @body', { id, body }).changes +
    store.run('UPDATE questions SET choices = NULL WHERE message_id = ? AND choices IS NOT NULL', id).changes;
  if (changes === 0) return false;
  logMessageRedaction(actor, id);
  return true;
}

/** Changes a thread's title and each of its earlier ones. Returns whether anything changed. */
export function replaceTitles(actor: TxActor, threadId: string, change: (title: string) => string): boolean {
  const { store } = actor.hub;
  const old = titlesOf(store, threadId);
  const changes = JSON.stringify(old.map((title) => [title, change(title)]));
  if (old.every((title) => change(title) === title)) return false;
  const changed = (title: string): string =>
    `(SELECT value ->> 1 FROM json_each(@changes) WHERE value ->> 0 = ${title})`;
  store.run(
    `UPDATE threads SET title = ${changed('title')}, initial_title = ${changed('initial_title')} WHERE id = @threadId`,
    { threadId, changes },
  );
  store.run(
    `UPDATE events SET payload = json_replace(payload, '$.title', ${changed(`payload ->> 'title'`)},
                                              '$.previous_title', ${changed(`payload ->> 'previous_title'`)})
     WHERE ${RETITLINGS}`,
    { threadId, changes },
  );
  logRedaction(actor, threadId, { messages: [], title: true });
  return true;
}

const RETITLINGS = `thread_id = @threadId AND channel_seq IS NOT NULL AND events.type = 'thread_retitled'`;

/** Every title that a thread has had. */
export function titlesOf(reader: Reader, threadId: string): string[] {
  return reader.values(
    `SELECT title FROM threads WHERE id = @threadId UNION SELECT initial_title FROM threads WHERE id = @threadId
     UNION SELECT value FROM events, json_each(payload) WHERE ${RETITLINGS} AND key GLOB '*title'`,
    { threadId },
  );
}

/** Changes the names of a message's files. Returns whether anything changed. */
export function replaceFileNames(actor: TxActor, id: number, change: (name: string) => string): boolean {
  return changeFiles(actor, id, (file) => {
    const name = change(file.name);
    updateFile(actor.hub, file.attachment_id, { name });
    return { ...file, name };
  });
}

type ListedFile = Omit<Attachment, 'url'>;

/** Changes the list of files that a message shows. Returns whether anything changed. */
export function changeFiles(actor: TxActor, id: number, change: (file: ListedFile) => ListedFile): boolean {
  const { store } = actor.hub;
  const old = store.value<string | null>('SELECT attachments FROM messages WHERE id = ?', id) ?? null;
  const files = packList(unpackList<ListedFile>(old).map(change));
  if (files === old) return false;
  store.run('UPDATE messages SET attachments = ? WHERE id = ?', files, id);
  logMessageRedaction(actor, id);
  return true;
}

function logMessageRedaction(actor: TxActor, id: number): void {
  logRedaction(actor, threadOfMessage(actor.hub, id), { messages: [id], title: false });
}

export function threadOfMessage({ store }: Hub, id: number): string {
  return store.value('SELECT thread_id FROM events WHERE id = ?', id) as string;
}
