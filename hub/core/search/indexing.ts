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

/**
 * A body is document 2n + 1, where n is its message's id, and a title is 2n of its thread's first
 * message. So the index's own order is that of time. Returns the last event taken in.
 */
function indexBatch(hub: Hub): number {
  const sources = hub.store.all<Source>(
    `SELECT e.id, e.channel_id, m.body, t.title, t.first_message_id
     FROM events e CROSS JOIN threads t ON t.id = e.thread_id LEFT JOIN messages m ON m.id = e.id
     WHERE e.id > ? AND e.type IN ('message_posted', 'thread_retitled') ORDER BY e.id LIMIT ?`,
    indexedThrough(hub),
    2 * BATCH,
  );
  for (const { id, channel_id, body, title, first_message_id } of sources) {
    const scope = `${EVERY_DOCUMENT} ${channelWord(channel_id)}`;
    const insert = (document: number, text: string): unknown =>
      hub.store.run(
        'INSERT INTO search_index (rowid, text, scope) VALUES (?, ?, ?)',
        document,
        fold(text),
        scope,
      );

    if (body === null) hub.store.run('DELETE FROM search_index WHERE rowid = ?', 2 * first_message_id);
    if (body === null || id === first_message_id) insert(2 * first_message_id, title);
    if (body !== null) insert(2 * id + 1, body);
  }
  const through = sources[2 * BATCH - 1]?.id ?? lastEventId(hub);
  putSetting(hub.store, 'indexed_through', through);
  return through;
}
