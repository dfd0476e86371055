import type { Database } from 'better-sqlite3';
import { createReader, type Reader } from '../../store/store.ts';
import { channelWord, EVERY_DOCUMENT, fold } from './words.ts';

// The index follows the log, on a thread of its own. It resumes from its place there, so a crash loses nothing.

const BATCH = 2000;

interface Source {
  id: number;
  type: 'message_posted' | 'thread_retitled' | 'thread_redacted';
  channel_id: string;
  thread_id: string;
  body: string;
  title: string;
  first_message_id: number;
}

export interface Index extends Reader {
  /** Takes in the next events, up to `target`. Returns whether it has got there. */
  advance(target: number): boolean;
}

export function createIndex(db: Database): Index {
  const reader = createReader(db);
  const replace = db.prepare('INSERT OR REPLACE INTO search_index (rowid, text, scope) VALUES (?, ?, ?)');
  const moveOn = db.prepare(
    'UPDATE progress SET event_id = @id, created_at = (SELECT created_at FROM events WHERE id = @id)',
  );

  /** A body is document 2n + 1, where n is its message's id. A title is 2n, of its thread's first message. So the index's own order is that of time. */
  function takeIn({ id, type, channel_id, thread_id, body, title, first_message_id }: Source): void {
    const index = (document: number, text: string): unknown =>
      replace.run(document, fold(text), `${EVERY_DOCUMENT} ${channelWord(channel_id)}`);
    if (type !== 'message_posted' || id === first_message_id) index(2 * first_message_id, title);
    if (type === 'message_posted') index(2 * id + 1, body);
    if (type !== 'thread_redacted') return;

    const redacted = reader.all<Pick<Source, 'id' | 'body'>>(
      `SELECT m.id, body FROM events e JOIN messages m ON m.id = e.id
       WHERE thread_id = ? AND channel_seq IS NOT NULL AND e.id < ? AND fingerprint = ''`,
      thread_id,
      id,
    );
    for (const message of redacted) index(2 * message.id + 1, message.body);
    db.exec('UPDATE progress SET tainted = 1');
  }

  /** A replaced document's words stay in the index until that is rewritten, and then in its write-ahead log. */
  function purge(): void {
    db.exec(`INSERT INTO search_index (search_index) VALUES ('optimize')`);
    db.pragma('main.wal_checkpoint(TRUNCATE)');
    db.exec('UPDATE progress SET tainted = 0');
  }

  return {
    ...reader,
    advance(target) {
      const from = reader.value<number>('SELECT event_id FROM progress') ?? 0;
      if (from < target) {
        const sources = reader.all<Source>(
          `SELECT e.id, e.type, e.channel_id, e.thread_id, m.body, t.title, t.first_message_id
           FROM events e CROSS JOIN threads t ON t.id = e.thread_id LEFT JOIN messages m ON m.id = e.id
           WHERE e.id > ? AND e.id <= ? AND e.type IN ('message_posted', 'thread_retitled', 'thread_redacted')
             AND t.first_message_id IS NOT NULL
           ORDER BY e.id LIMIT ${BATCH}`,
          from,
          target,
        );
        const through = sources[BATCH - 1]?.id ?? target;
        db.transaction(() => {
          sources.forEach(takeIn);
          moveOn.run({ id: through });
        })();
        if (through < target) return false;
      }
      if (reader.value('SELECT tainted FROM progress')) purge();
      return true;
    },
  };
}
