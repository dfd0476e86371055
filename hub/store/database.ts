import { closeSync, openSync } from 'node:fs';
import Database from 'better-sqlite3';
import { checkFormat, migrate, migrations } from './migrations.ts';

/** Opens a database for durable writes, making or upgrading it if need be. */
export function openDatabase(file: string, steps: readonly string[] = migrations): Database.Database {
  createPrivately(file);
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
    db.pragma(`journal_size_limit = ${16 * 1024 * 1024}`);
    migrate(db, format, steps);
    return db;
  } catch (error) {
    db.close();
    if (!hasSqliteCode(error, /^SQLITE_(CORRUPT|NOTADB)/)) throw error;
    throw new Error(
      `${file} is damaged (${error.message}). It was left as it is; put a good copy in its place.`,
      {
        cause: error,
      },
    );
  }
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
