import { chmodSync, closeSync, existsSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import Database from 'better-sqlite3';
import { checkFormat, migrate, migrations } from './migrations.ts';

export const DATABASE_FILE = 'belfry.db';

const SMALLEST_PAGE = 512;

/** Opens a database for durable writes, making or upgrading it if need be. */
export function openDatabase(file: string, steps: readonly string[] = migrations): Database.Database {
  if (!existsSync(file)) create(file, steps);
  // SQLite would take such a file for a new database, and delete its write-ahead log.
  if (statSync(file).size < SMALLEST_PAGE) throw damaged(file, 'it is empty or cut short');
  // A copy that was put in its place may be readable by others.
  chmodSync(file, 0o600);
  const db = new Database(file);
  try {
    const format = checkFormat(db, steps);
    db.pragma('journal_mode = WAL');
    // The library's default, NORMAL, loses acknowledged commits when the power fails.
    db.pragma('synchronous = FULL');
    db.pragma('fullfsync = ON');
    db.pragma('foreign_keys = ON');
    // Or pages that were freed long ago could still hold a secret that is redacted today.
    db.pragma('secure_delete = ON');
    // Savepoints keep their undo pages in temporary storage.
    db.pragma('temp_store = MEMORY');
    // 8 MiB. A checkpoint costs two syncs, however few pages it moves.
    db.pragma('wal_autocheckpoint = 4000');
    db.pragma(`journal_size_limit = ${16 * 1024 * 1024}`);
    migrate(db, format, steps);
    return db;
  } catch (error) {
    db.close();
    throw hasSqliteCode(error, /^SQLITE_(CORRUPT|NOTADB)/) ? damaged(file, error.message) : error;
  }
}

/** A database gets its name only once it is whole, so an empty one always means damage and never a first start. */
function create(file: string, steps: readonly string[]): void {
  if (existsSync(`${file}-wal`)) throw damaged(file, `it is missing, but ${file}-wal is there`);
  const draft = `${file}.new`;
  rmSync(draft, { force: true });
  createPrivately(draft);
  const db = new Database(draft);
  try {
    // A post changes a little of eight pages, and each is written whole.
    db.pragma('page_size = 2048');
    db.pragma('journal_mode = MEMORY');
    db.pragma('synchronous = FULL');
    db.pragma('fullfsync = ON');
    migrate(db, 0, steps);
  } finally {
    db.close();
  }
  renameSync(draft, file);
}

function damaged(file: string, how: string): Error {
  return new Error(`${file} is damaged (${how}). It was left as it is; put a good copy in its place.`);
}

/** SQLite gives the WAL and its index the mode of the database file. */
export function createPrivately(file: string): void {
  try {
    closeSync(openSync(file, 'wx', 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

export function hasSqliteCode(error: unknown, codes: RegExp): error is Error {
  return error instanceof Database.SqliteError && codes.test(error.code);
}
