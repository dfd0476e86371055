import type { Database } from 'better-sqlite3';
import { isInGroup, type LogEventType } from '../../contract/events.ts';
import { createReader } from '../../store/reader.ts';
import { sqlList } from '../base/log.ts';
import type { Labels } from '../messages/labels.ts';
import { addMatchingFunctions } from './matching.ts';
import { openParts, PART_SIZE, type Document, type Parts } from './parts.ts';
import { FILE_NAMES, JOIN_RECORDS, RESOURCE_TEXT, TASK_TEXT } from './texts.ts';
import {
  EVERY_DOCUMENT,
  EVERY_TITLE,
  flagWords,
  fold,
  identifierParts,
  idWord,
  labelWords,
  symbolWords,
  typeWord,
} from './words.ts';

// The index follows the log, on a thread of its own. It resumes from its place there, so a crash loses nothing.
//
// A message is document 2n + 1, where n is its id. A title is 2n, of its thread's first message, and a task or a Resource
// is 2n, of its first event. So the index's own order is that of time.

const BATCH = 2000;

interface Message extends Labels {
  id: number;
  channel_id: string;
  body: string;
  file_names: string | null;
}

interface Source extends Message {
  type: LogEventType;
  thread_id: string | null;
  subject: string | null;
  /** JSON: the ids of the messages that a redaction changed. */
  redacted: string | null;
  first_message_id: number | null;
  title: string;
}

const MESSAGE_COLUMNS = `e.id, e.channel_id, m.body, m.model, m.harness, ${FILE_NAMES} AS file_names`;

/** These change what is indexed of a thread. */
const THREAD_EVENTS: LogEventType[] = ['message_posted', 'thread_retitled', 'thread_redacted'];

const SOURCES = `
  SELECT ${MESSAGE_COLUMNS}, e.type, e.thread_id, e.subject, t.title, t.first_message_id,
         iif(e.type = 'thread_redacted', e.payload -> 'messages', NULL) AS redacted
  FROM events e NOT INDEXED LEFT JOIN threads t ON t.id = e.thread_id LEFT JOIN messages m ON m.id = e.id
  WHERE e.id > ? AND e.id <= ? AND e.channel_id IS NOT NULL
    AND (e.type IN ${sqlList(THREAD_EVENTS)} OR e.subject GLOB 'task:*' OR e.subject GLOB 'resource:*')
  ORDER BY e.id LIMIT ${BATCH}`;

const RECORD = `
  SELECT e.id, e.channel_id,
         concat_ws(char(10), tasks.title, ${TASK_TEXT}, resources.name, ${RESOURCE_TEXT}) AS text
  FROM events e ${JOIN_RECORDS} WHERE e.subject = ? AND e.channel_id IS NOT NULL ORDER BY e.id LIMIT 1`;

export interface Index extends Pick<Parts, 'ask'> {
  /** Takes in the next events, up to `target`. Returns whether it has got there. */
  advance(target: number): boolean;
}

/** `/v1/search` reads only `text`. */
function documentOf(
  id: number,
  channelId: string,
  text: string,
  extra: string | null,
  scope: string[],
): Document {
  const all = extra ? `${text}\n${extra}` : text;
  return {
    id,
    text: fold(text),
    extra: fold(`${extra ?? ''} ${identifierParts(all).join(' ')}`),
    scope: [EVERY_DOCUMENT, idWord(channelId), ...scope, ...symbolWords(all), ...flagWords(all)].join(' '),
  };
}

function messageDocument(message: Message): Document {
  const { id, channel_id, body, file_names } = message;
  return documentOf(2 * id + 1, channel_id, body, file_names, labelWords(message));
}

export function createIndex(db: Database, partSize = PART_SIZE): Index {
  addMatchingFunctions(db);
  const reader = createReader(db);
  const { store, purge, ask } = openParts(db, reader, partSize);
  const moveOn = db.prepare(
    'UPDATE progress SET event_id = @id, created_at = (SELECT created_at FROM events WHERE id = @id)',
  );

  function threadDocuments(source: Source): Document[] {
    const { id, type, channel_id, thread_id, title, first_message_id: first, redacted } = source;
    if (!thread_id || first === null || first > id || !THREAD_EVENTS.includes(type)) return [];
    const titles =
      type === 'message_posted' && id !== first
        ? []
        : [documentOf(2 * first, channel_id, title, null, [EVERY_TITLE, idWord(thread_id)])];
    if (type === 'message_posted') return [...titles, messageDocument(source)];
    const messages = reader.all<Message>(
      `SELECT ${MESSAGE_COLUMNS} FROM json_each(?) ids CROSS JOIN events e ON e.id = ids.value CROSS JOIN messages m ON m.id = e.id`,
      redacted,
    );
    return [...titles, ...messages.map(messageDocument)].map((each) => ({
      ...each,
      erases: type === 'thread_redacted',
    }));
  }

  /** Each task and Resource that the events touch is read once, as it is now. */
  function recordDocuments(sources: Source[]): Document[] {
    const erases = new Map<string, boolean>();
    for (const { type, subject, thread_id } of sources) {
      const record =
        type === 'thread_redacted'
          ? reader.value<string>(`SELECT 'task:' || id FROM tasks WHERE thread_id = ?`, thread_id)
          : subject;
      if (record && /^(task|resource):/.test(record))
        erases.set(
          record,
          erases.get(record) === true || isInGroup(type, 'redaction') || type === 'resource_deleted',
        );
    }
    return Array.from(erases).flatMap(([subject, isErased]) => {
      const record = reader.get<{ id: number; channel_id: string; text: string }>(RECORD, subject);
      if (!record) return [];
      const scope = [typeWord(subject.startsWith('task:') ? 'task' : 'resource')];
      return { ...documentOf(2 * record.id, record.channel_id, '', record.text, scope), erases: isErased };
    });
  }

  return {
    ask,
    advance(target) {
      const from = reader.value<number>('SELECT event_id FROM progress') ?? 0;
      if (from < target) {
        const sources = reader.all<Source>(SOURCES, from, target);
        const through = sources[BATCH - 1]?.id ?? target;
        db.transaction(() => {
          const documents = [...sources.flatMap(threadDocuments), ...recordDocuments(sources)];
          // FTS5 starts a new segment whenever an id is lower than the last.
          store(
            documents.toSorted((one, other) => one.id - other.id),
            2 * (from + 1),
          );
          moveOn.run({ id: through });
        })();
        if (through < target) return false;
      }
      purge();
      return true;
    },
  };
}
