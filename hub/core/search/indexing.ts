import type { Database } from 'better-sqlite3';
import { createReader } from '../../store/store.ts';
import type { Labels } from '../messages/labels.ts';
import { openParts, PART_SIZE, type Document, type Parts } from './parts.ts';
import { EVERY_DOCUMENT, EVERY_TITLE, fold, idWord, labelWords } from './words.ts';

// The index follows the log, on a thread of its own. It resumes from its place there, so a crash loses nothing.

const BATCH = 2000;

interface Body extends Labels {
  id: number;
  body: string;
}

interface Source extends Body {
  type: 'message_posted' | 'thread_retitled' | 'thread_redacted';
  channel_id: string;
  thread_id: string;
  title: string;
  first_message_id: number;
}

export interface Index extends Pick<Parts, 'ask'> {
  /** Takes in the next events, up to `target`. Returns whether it has got there. */
  advance(target: number): boolean;
}

export function createIndex(db: Database, partSize = PART_SIZE): Index {
  const reader = createReader(db);
  const { store, purge, ask } = openParts(db, reader, partSize);
  const moveOn = db.prepare(
    'UPDATE progress SET event_id = @id, created_at = (SELECT created_at FROM events WHERE id = @id)',
  );

  /** A body is document 2n + 1, where n is its message's id. A title is 2n, of its thread's first message. So the index's own order is that of time. */
  function documentsOf(source: Source): Document[] {
    const { id, type, channel_id, thread_id, title, first_message_id } = source;
    const erases = type === 'thread_redacted';
    const document = (number: number, text: string, words: string[]): Document => ({
      id: number,
      text: fold(text),
      scope: [EVERY_DOCUMENT, idWord(channel_id), ...words].join(' '),
      erases,
    });
    const bodies = erases ? redactedIn(thread_id, id) : type === 'message_posted' ? [source] : [];
    const hasTitle = type !== 'message_posted' || id === first_message_id;
    return [
      ...(hasTitle ? [document(2 * first_message_id, title, [EVERY_TITLE, idWord(thread_id)])] : []),
      ...bodies.map((each) => document(2 * each.id + 1, each.body, labelWords(each))),
    ];
  }

  function redactedIn(threadId: string, before: number): Body[] {
    return reader.all(
      `SELECT m.id, body, model, harness FROM messages m INDEXED BY messages_redacted CROSS JOIN events e ON e.id = m.id
       WHERE fingerprint = '' AND m.id < ? AND thread_id = ?`,
      before,
      threadId,
    );
  }

  return {
    ask,
    advance(target) {
      const from = reader.value<number>('SELECT event_id FROM progress') ?? 0;
      if (from < target) {
        const sources = reader.all<Source>(
          `SELECT e.id, e.type, e.channel_id, e.thread_id, m.body, m.model, m.harness, t.title, t.first_message_id
           FROM events e CROSS JOIN threads t ON t.id = e.thread_id LEFT JOIN messages m ON m.id = e.id
           WHERE e.id > ? AND e.id <= ? AND e.type IN ('message_posted', 'thread_retitled', 'thread_redacted')
             AND t.first_message_id <= e.id
           ORDER BY e.id LIMIT ${BATCH}`,
          from,
          target,
        );
        const through = sources[BATCH - 1]?.id ?? target;
        db.transaction(() => {
          store(sources.flatMap(documentsOf), 2 * (from + 1));
          moveOn.run({ id: through });
        })();
        if (through < target) return false;
      }
      purge();
      return true;
    },
  };
}
