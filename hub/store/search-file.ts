import { join } from 'node:path';
import Database from 'better-sqlite3';
import { ExplainedError } from '../contract/reasons.ts';
import { createPrivately } from './database.ts';
import { DATABASE_FILE, SEARCH_FILE } from './snapshots.ts';

/** All of it is made from the log, so an index of another format is thrown away, and never migrated. */
const FORMAT = 3;

const SCHEMA = `
-- The last event taken in.
CREATE TABLE progress (event_id INTEGER NOT NULL, created_at TEXT) STRICT;
INSERT INTO progress VALUES (0, NULL);

-- A part has the documents from its start to the next one's. A tainted one may still hold words that were redacted.
CREATE TABLE parts (start INTEGER PRIMARY KEY, writes INTEGER NOT NULL DEFAULT 0, tainted INTEGER NOT NULL DEFAULT 0) STRICT;
PRAGMA user_version = ${FORMAT};
`;

export function partTable(start: number): string {
  return `part_${start}`;
}

export function addPart(db: Database.Database, start: number): void {
  const table = partTable(start);
  db.exec(`
    INSERT INTO parts (start) VALUES (${start});
    CREATE VIRTUAL TABLE ${table} USING fts5 (
      text, extra, scope, content = '', contentless_delete = 1,
      tokenize = "unicode61 remove_diacritics 2 categories 'L* N* M*'"
    );
    -- A batch is then one segment, and segments are merged half as often.
    INSERT INTO ${table} (${table}, rank) VALUES ('hashsize', 8388608), ('automerge', 8);`);
}

/** SQL: true unless the database has been replaced, as by an older copy, since the index was made. */
const FOLLOWS_THE_LOG = `
  SELECT created_at IS (SELECT created_at FROM events WHERE id = event_id) FROM progress`;

/** The search index of a data folder, with the hub's own database attached for reading. */
export function openSearchFile(home: string): Database.Database {
  const file = join(home, SEARCH_FILE);
  createPrivately(file);
  const db = new Database(file);
  try {
    db.pragma('journal_mode = WAL');
    // A power cut may undo the last batches, which are then taken in again.
    db.pragma('synchronous = NORMAL');
    db.pragma('secure_delete = ON');
    db.pragma('temp_store = MEMORY');
    db.prepare('ATTACH ? AS hub').run(join(home, DATABASE_FILE));
    const format = db.pragma('user_version', { simple: true });
    if (format === 0) db.transaction(() => addPart(db.exec(SCHEMA), 0))();
    else if (format !== FORMAT || !db.prepare(FOLLOWS_THE_LOG).pluck().get()) throw new StaleIndex();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

export class StaleIndex extends ExplainedError {}
