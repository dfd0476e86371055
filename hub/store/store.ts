import type { Database, Statement } from 'better-sqlite3';
import { ApiError } from '../contract/errors.ts';
import { groupCommit, type Writer } from './group-commit.ts';

type Parameter = string | number | null | Record<string, unknown>;

/** Bound SQL over one connection. Each distinct text is prepared once, so never build it from input. */
export interface Store extends Pick<Writer, 'write' | 'afterCommit'> {
  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined;
  all<Row>(sql: string, ...parameters: Parameter[]): Row[];
  /** The first column of the first row. */
  value<Value>(sql: string, ...parameters: Parameter[]): Value | undefined;
  /** The first column of every row. */
  values<Value>(sql: string, ...parameters: Parameter[]): Value[];
  /** Only inside `write`. */
  run(sql: string, ...parameters: Parameter[]): { changes: number; lastInsertRowid: number };
  /** Moves the write-ahead log into the database and truncates it, so that it holds no old version of a row. */
  emptyLog(): void;
  close(): void;
}

export function createStore(db: Database): Store {
  const { write, afterCommit, flush } = groupCommit(db);
  const rows = cached((sql) => db.prepare(sql));
  const column = cached((sql) => db.prepare(sql).pluck());

  return {
    write,
    afterCommit,
    get: (sql, ...parameters) => rows(sql).get(...parameters) as never,
    all: (sql, ...parameters) => rows(sql).all(...parameters) as never,
    value: (sql, ...parameters) => column(sql).get(...parameters) as never,
    values: (sql, ...parameters) => column(sql).all(...parameters) as never,
    run(sql, ...parameters) {
      if (!db.inTransaction) throw new Error('A write must run inside store.write().');
      return rows(sql).run(...parameters) as never;
    },
    emptyLog() {
      const [{ busy }] = db.pragma('wal_checkpoint(TRUNCATE)') as [{ busy: number }];
      if (busy)
        throw new ApiError(
          'OVERLOADED',
          'Another program is reading the hub’s database. Try again after it.',
        );
    },
    close() {
      flush();
      db.close();
    },
  };
}

function cached(prepare: (sql: string) => Statement): (sql: string) => Statement {
  const statements = new Map<string, Statement>();
  return (sql) => {
    let statement = statements.get(sql);
    if (!statement) statements.set(sql, (statement = prepare(sql)));
    return statement;
  };
}
