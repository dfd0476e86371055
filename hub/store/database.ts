import { chmodSync, closeSync, existsSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { MIB } from '../contract/limits.ts';
import { causeOf, ExplainedError } from '../contract/reasons.ts';
import { checkFormat, migrate, migrations } from './migrations.ts';
import { hasRemains, listSnapshots, snapshotAtRest } from './snapshots.ts';

const SMALLEST_PAGE = 512;

/** Up to this size, checking the whole file costs a start little. A larger one is checked with each snapshot. */
const CHECKED_AT_START = 32 * MIB;

/** Opens a database for durable writes, making or upgrading it if need be. */
export function openDatabase(file: string, steps: readonly string[] = migrations): Database.Database {
  if (!existsSync(file)) create(file, steps);
  // SQLite would take such a file for a new database, and delete its write-ahead log.
  if (statSync(file).size < SMALLEST_PAGE) throw damaged(file, 'it is empty or cut short');
  // A copy that was put in its place may be readable by others.
  chmodSync(file, 0o600);
  const format = inspect(file, steps);
  if (format < steps.length) snapshotAtRest(dirname(file));

  const db = new Database(file);
  try {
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
    throw error;
  }
}

/** Returns its format. It is closed again, since copying a file that SQLite has open would end SQLite's locks on it. */
function inspect(file: string, steps: readonly string[]): number {
  // A connection that can write would, on closing, move a write-ahead log into a database that may be damaged.
  const db = new Database(file, { readonly: true });
  try {
    const format = checkFormat(db, steps);
    const isSmall = statSync(file).size <= CHECKED_AT_START;
    const verdict = isSmall
      ? db.pragma('quick_check(1)', { simple: true })
      : db.prepare(`SELECT 'ok' FROM sqlite_schema`).pluck().get();
    if (verdict !== 'ok') throw damaged(file, 'it fails SQLite’s check');
    return format;
  } catch (error) {
    throw hasSqliteCode(error, DAMAGE) ? damaged(file, causeOf(error)) : error;
  } finally {
    db.close();
  }
}

/** A database gets its name only once it is whole, so an empty one always means damage and never a first start. */
function create(file: string, steps: readonly string[]): void {
  if (existsSync(`${file}-wal`)) throw damaged(file, `it is missing, but ${file}-wal is there`);
  if (hasRemains(dirname(file)))
    throw damaged(file, 'it is missing, but its attachments or snapshots are there');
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
  return new ExplainedError(
    `${file} is damaged (${how}). It was left as it is. ${wayToRestore(dirname(file))}`,
  );
}

export function wayToRestore(home: string): string {
  const snapshot = listSnapshots(home).find(({ kind }) => kind !== 'before-restore');
  return snapshot
    ? `To go back to the snapshot of ${snapshot.created_at}, run: belfry restore "${snapshot.path}"`
    : 'There is no snapshot. If you have a backup, run: belfry restore FILE';
}

/** SQLite gives the WAL and its index the mode of the database file. */
export function createPrivately(file: string): void {
  try {
    closeSync(openSync(file, 'wx', 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

export const DAMAGE = /^SQLITE_(CORRUPT|NOTADB)/;

export function hasSqliteCode(error: unknown, codes: RegExp): error is Error {
  return error instanceof Database.SqliteError && codes.test(error.code);
}
