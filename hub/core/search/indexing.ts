import { getSetting, putSetting } from '../../store/settings.ts';
import { lastEventId } from '../events/log.ts';
import type { Hub } from '../hub.ts';
import { channelWord, EVERY_DOCUMENT, fold } from './words.ts';

/** Indexing row by row would cost a third of the write rate. */
const BATCH = 500;

interface Source {
  id: number;
  channel_id: string;
  body: string | null;
  title: string;
  first_message_id: number;
}

/** Keeps the index within a batch of the log. It resumes from its place there, so a crash loses nothing. */
export function keepIndexed(hub: Hub): void {
  let due = indexedThrough(hub) + BATCH;
  hub.listeners.listen(({ id }) => {
    if (id < due) return;
    due = id + BATCH;
    catchUp(hub).catch(hub.report);
  });
}

/** Resolves once everything acknowledged so far can be found. */
export async function catchUp(hub: Hub): Promise<void> {
  const target = lastEventId(hub);
  if (indexedThrough(hub) >= target) return;
  while ((await hub.store.write(() => indexBatch(hub))) < target);
}

function indexedThrough(hub: Hub): number {
  return getSetting(hub.store, 'indexed_through') ?? 0;
}

/** Returns the last event taken in. */
function indexBatch(hub: Hub): number {
  const sources = hub.store.all<Source>(
    `SELECT e.id, e.channel_id, m.body, t.title, t.first_message_id
     FROM events e CROSS JOIN threads t ON t.id = e.thread_id LEFT JOIN messages m ON m.id = e.id
     WHERE e.id > ? AND e.type IN ('message_posted', 'thread_retitled') ORDER BY e.id LIMIT ?`,
    indexedThrough(hub),
    2 * BATCH,
  );
  for (const { id, channel_id, body, title, first_message_id } of sources) {
    if (body === null) reindex(hub, channel_id, { messageId: first_message_id, title });
    if (id === first_message_id) index(hub, channel_id, { messageId: id, title });
    if (body !== null) index(hub, channel_id, { messageId: id, body });
  }
  const through = sources[2 * BATCH - 1]?.id ?? lastEventId(hub);
  putSetting(hub.store, 'indexed_through', through);
  return through;
}

/** A title goes with its thread's first message. */
type Document = { messageId: number } & ({ title: string } | { body: string });

/** A body is document 2n + 1, where n is its message's id, and a title is 2n. So the index's own order is that of time. */
function numberOf(document: Document): number {
  return 2 * document.messageId + ('body' in document ? 1 : 0);
}

function index(hub: Hub, channelId: string, document: Document): void {
  hub.store.run(
    'INSERT INTO search_index (rowid, text, scope) VALUES (?, ?, ?)',
    numberOf(document),
    fold('body' in document ? document.body : document.title),
    `${EVERY_DOCUMENT} ${channelWord(channelId)}`,
  );
}

/** Inside a write. A message that the index has yet to reach is read as it is then. */
export function reindex(hub: Hub, channelId: string, document: Document): void {
  const { changes } = hub.store.run('DELETE FROM search_index WHERE rowid = ?', numberOf(document));
  if (changes > 0) index(hub, channelId, document);
}

/** A deleted document's words stay in the index until it is rewritten. This does that in steps, with other writes between. */
export async function compactIndex(hub: Hub): Promise<void> {
  const written = (): number => hub.store.value<number>('SELECT total_changes()') ?? 0;
  const step = (pages: number): Promise<boolean> =>
    hub.store.write(() => {
      const before = written();
      hub.store.run(
        `INSERT INTO search_index (search_index, rank) VALUES ('merge', CAST(? AS INTEGER))`,
        pages,
      );
      return written() - before > 1;
    });
  // A negative count starts the merge of everything; positive ones carry it on, whatever is added meanwhile.
  for (let more = await step(-200); more;) more = await step(200);
}
