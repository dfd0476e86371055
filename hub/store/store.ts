import { closeSync, openSync } from 'node:fs';
import type { Database, Statement } from 'better-sqlite3';
import { ApiError } from '../contract/errors.ts';
import { groupCommit, type Writer } from './group-commit.ts';
import { createQueryCache, type QueryCache } from './query-cache.ts';
import { createReader, perStatement, prepare, type Parameter, type Reader } from './reader.ts';
import { readTableUse } from './table-use.ts';
import { isInUnusedBytes } from './unused-bytes.ts';

export interface Store extends Reader, Pick<Writer, 'flush'>, Pick<QueryCache, 'cached'> {
  /** Runs `job` in a transaction, and settles once that is on disk. Only the job is given a store that can write. */
  write<Result>(job: (store: TxStore) => Result): Promise<Result>;
  /** Moves the write-ahead log into the database and truncates it, so that it holds no old version of a row. */
  emptyLog(): void;
  /** After `emptyLog`: if old text that passes `test` is left between the rows of a page, writes the whole file anew. */
  eraseUnused(test: (text: string) => boolean): Promise<void>;
  /** Copies the database a little at a time. Writes go on meanwhile, and are in the copy. */
  copyTo(file: string, onProgress: (share: number) => void): Promise<unknown>;
  close(): void;
}

/** The store inside a transaction. */
export interface TxStore extends Store, Pick<Writer, 'afterCommit'> {
  run(sql: string, ...parameters: Parameter[]): { changes: number; lastInsertRowid: number };
  /** The same, for a statement with a RETURNING clause. */
  returning<Row>(sql: string, ...parameters: Parameter[]): Row[];
}

/** About a millisecond's work. */
const PAGES_PER_TURN = 200;

export function createStore(db: Database): Store {
  const reader = createReader(db);
  const tableUse = readTableUse(db);
  const { cached, forget } = createQueryCache(reader, tableUse);
  const { write, afterCommit, flush, isWriting } = groupCommit(db, forget);
  const writes = perStatement((sql) => ({ statement: prepare(db, sql), tables: tableUse.writtenBy(sql) }));

  function change(sql: string): Statement {
    if (!isWriting()) throw new Error('A write must run inside store.write().');
    const { statement, tables } = writes(sql);
    forget(tables);
    return statement;
  }

  function emptyLog(): void {
    const [{ busy }] = db.pragma('wal_checkpoint(TRUNCATE)') as [{ busy: number }];
    if (busy)
      throw new ApiError('OVERLOADED', 'Another program is reading the hub’s database. Try again after it.');
  }

  // It stays open for as long as the database does, since closing it would end SQLite's locks.
  let file: number | undefined;

  const store: TxStore = {
    ...reader,
    write: (job) => write(() => job(store)),
    afterCommit,
    flush,
    cached,
    run: (sql, ...parameters) => change(sql).run(...parameters) as never,
    returning: (sql, ...parameters) => change(sql).all(...parameters) as never,
    emptyLog,
    async eraseUnused(test) {
      if (!(await isInUnusedBytes((file ??= openSync(db.name, 'r')), test))) return;
      // Or the new copy would be made in memory.
      db.pragma('temp_store = FILE');
      try {
        db.exec('VACUUM');
      } finally {
        db.pragma('temp_store = MEMORY');
      }
      emptyLog();
    },
    copyTo: (file, onProgress) =>
      db.backup(file, {
        progress({ totalPages, remainingPages }) {
          onProgress(1 - remainingPages / totalPages);
          return PAGES_PER_TURN;
        },
      }),
    close() {
      flush();
      db.close();
      if (file !== undefined) closeSync(file);
      file = undefined;
    },
  };
  return store;
}
