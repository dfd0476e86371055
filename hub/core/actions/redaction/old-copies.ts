import type { Reader } from '../../../store/reader.ts';
import type { Hub } from '../../base/hub.ts';
import { clearDeadFiles } from '../../messages/attachments/removal.ts';
import { threadOfMessage, titlesOf } from '../../messages/redaction/replacing.ts';
import type { Secret } from '../../messages/redaction/secret.ts';
import { catchUp } from '../../search/catching-up.ts';
import { scanTable } from './scanning.ts';
import { findSnapshots, replaceSnapshots } from './snapshots.ts';

// Once a row has been rewritten, its old text is still in the search index, the write-ahead log, the replies kept for
// retries, and snapshots. Each step here can be repeated, so a retry finishes what a crash cut short.

interface Replaced {
  messages?: number[];
  threads?: string[];
  /** The old text, where it is known. */
  secret?: Pick<Secret, 'isIn'>;
}

/** After the functions of replacing.ts, or `removeFile`. When it returns, what they replaced is in none of the hub's files. */
export async function eraseOldCopies(
  hub: Hub,
  { messages = [], threads = [], secret }: Replaced,
): Promise<void> {
  const changed = new Set([...threads, ...messages.map((id) => threadOfMessage(hub, id))]);
  if (changed.size > 0) await forgetReplies(hub, (reply) => namesAny(reply, changed));
  await eraseFromDisk(hub, secret);
  if (changed.size === 0) return;

  const publicIds = messages.map(
    (id) => hub.store.value('SELECT public_id FROM messages WHERE id = ?', id) as string,
  );
  const isOutdated = (snapshot: Reader): boolean =>
    publicIds.some((id) => hasLost(textsOfMessage(snapshot, id), textsOfMessage(hub.store, id))) ||
    threads.some((id) => hasLost(titlesOf(snapshot, id), titlesOf(hub.store, id)));
  await replaceSnapshots(hub, await findSnapshots(hub, isOutdated));
}

function hasLost(then: string[], now: string[]): boolean {
  return then.some((text) => !now.includes(text));
}

/** Its body, its choices and the names of its files. */
function textsOfMessage(reader: Reader, publicId: string): string[] {
  return reader.values(
    `WITH m AS (SELECT id, body, attachments FROM messages WHERE public_id = ?)
     SELECT body FROM m UNION SELECT choices FROM m JOIN questions ON message_id = m.id WHERE choices IS NOT NULL
     UNION SELECT value ->> 'name' FROM m, json_each(attachments)`,
    publicId,
  );
}

export function namesAny(reply: string, threads: Set<string>): boolean {
  return (reply.match(/th_\w{26}/g) ?? []).some((id) => threads.has(id));
}

/** The reply that a retry would get can quote the old text, and its request's hash was made from it. */
export async function forgetReplies({ store }: Hub, test: (reply: string) => boolean): Promise<void> {
  const replies = scanTable(
    store,
    'receipts',
    ['result'],
    ({ result }) => result !== null && test(String(result)),
  );
  const sql = `UPDATE receipts SET result = NULL, fingerprint = '' WHERE member_id = @member_id AND action = @action AND key = @key`;
  for await (const rows of replies) await store.write((tx) => rows.forEach((row) => tx.run(sql, row)));
}

/** Removed files, the search index, the write-ahead log and the database's unused bytes. A snapshot taken after it is clean. */
export async function eraseFromDisk(hub: Hub, secret: Replaced['secret']): Promise<void> {
  await clearDeadFiles(hub);
  await catchUp(hub);
  hub.store.emptyLog();
  // A snapshot or an export that is under way would have to start again.
  if (secret) await hub.backups.inTurn(() => hub.store.eraseUnused(secret.isIn));
}
