import type { Database, Statement } from 'better-sqlite3';

export type Parameter = string | number | null | Uint8Array | Record<string, unknown>;

/** Bound SQL over one connection. Each distinct text is prepared once, so never build it from input. */
export interface Reader {
  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined;
  all<Row>(sql: string, ...parameters: Parameter[]): Row[];
  /** The first column of the first row. */
  value<Value>(sql: string, ...parameters: Parameter[]): Value | undefined;
  /** The first column of every row. */
  values<Value>(sql: string, ...parameters: Parameter[]): Value[];
}

export function createReader(db: Database): Reader {
  function prepareRead(sql: string): Statement {
    const statement = prepare(db, sql);
    if (!statement.readonly) throw new Error(`Only store.run() may write: ${sql}`);
    return statement;
  }
  const rows = perStatement(prepareRead);
  const column = perStatement((sql) => prepareRead(sql).pluck());
  return {
    get: (sql, ...parameters) => rows(sql).get(...parameters) as never,
    all: (sql, ...parameters) => rows(sql).all(...parameters) as never,
    value: (sql, ...parameters) => column(sql).get(...parameters) as never,
    values: (sql, ...parameters) => column(sql).all(...parameters) as never,
  };
}

export function perStatement<Made>(make: (sql: string) => Made): (sql: string) => Made {
  const known = new Map<string, Made>();
  return (sql) => {
    let made = known.get(sql);
    if (!made) known.set(sql, (made = make(sql)));
    return made;
  };
}

/**
 * SQLite compiles a statement again on every call if a bound value could change its plan, as in a LIMIT
 * or near a partial index. That costs twenty times the query. A unary plus hides the value from the planner.
 */
export function prepare(db: Database, sql: string): Statement {
  return db.prepare(sql.replace(/'[^']*'|(\?|@\w+)/g, (text, parameter) => (parameter ? `+${text}` : text)));
}
