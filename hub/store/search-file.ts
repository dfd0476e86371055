import { join } from 'node:path';
import Database from 'better-sqlite3';
import { createPrivately } from './database.ts';
import { DATABASE_FILE, SEARCH_FILE } from './snapshots.ts';

/** All of it is made from the log, so an index of another format is thrown away, and never migrated. */
const FORMAT = 1;

const SCHEMA = `
CREATE VIRTUAL TABLE search_index USING fts5 (
  text, scope, content = '', contentless_delete = 1,
  tokenize = "unicode61 remove_diacritics 2 categories 'L* N* M*'"
);
-- A batch is then one segment, and segments are merged half as often.
INSERT INTO search_index (search_index, rank) VALUES ('hashsize', 8388608), ('automerge', 8);

-- The last event taken in, and whether words that were redacted may still be in the file.
CREATE TABLE progress (event_id INTEGER NOT NULL, created_at TEXT, tainted INTEGER NOT NULL) STRICT;
INSERT INTO progress VALUES (0, NULL, 0);
PRAGMA user_version = ${FORMAT};
`;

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
    if (format === 0) db.exec(`BEGIN; ${SCHEMA} COMMIT;`);
    else if (format !== FORMAT || !db.prepare(FOLLOWS_THE_LOG).pluck().get()) throw new StaleIndex();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

export class StaleIndex extends Error {}
