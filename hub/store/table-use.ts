// Which tables a statement can touch, worked out from the schema. A word that only looks like a table's name counts too.

import type { Database } from 'better-sqlite3';

function wordsOf(sql: string): string[] {
  return sql.match(/\w+/g) ?? [];
}

/** The names in `first`, and all that can be reached from them. */
function reachable(first: string[], next: (name: string) => string[]): string[] {
  const names = new Set(first);
  for (const name of names) for (const other of next(name)) names.add(other);
  return [...names];
}

export interface TableUse {
  /** Those that a query names, and those under its views. */
  readBy(sql: string): string[];
  /** The one that a statement changes, and those that change with it through triggers and foreign keys. */
  writtenBy(sql: string): string[];
}

export function readTableUse(db: Database): TableUse {
  const pairs = (sql: string): Map<string, [string, string][]> =>
    Map.groupBy(db.prepare(sql).raw().all() as [string, string][], ([name]) => name);
  const tables = new Set(
    db.prepare(`SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')`).pluck().all(),
  );
  const tablesIn = (sql: string): string[] => wordsOf(sql).filter((word) => tables.has(word));
  const views = pairs(`SELECT name, sql FROM sqlite_schema WHERE type = 'view'`);
  const triggers = pairs(`SELECT tbl_name, sql FROM sqlite_schema WHERE type = 'trigger'`);
  const cascades = pairs(
    `SELECT "table", name FROM sqlite_schema, pragma_foreign_key_list(name)
     WHERE type = 'table' AND (on_update <> 'NO ACTION' OR on_delete <> 'NO ACTION')`,
  );
  const namedIn = (rows: [string, string][] = []): string[] => rows.flatMap(([, sql]) => tablesIn(sql));

  return {
    readBy: (sql) => reachable(tablesIn(sql), (name) => namedIn(views.get(name))),
    writtenBy(sql) {
      const table = /^\s*(?:INSERT(?: OR \w+)? INTO|UPDATE(?: OR \w+)?|DELETE FROM)\s+(\w+)/.exec(sql)?.[1];
      if (!table) throw new Error(`store.run() takes an INSERT, an UPDATE or a DELETE: ${sql}`);
      return reachable([table], (name) => [...namedIn(triggers.get(name)), ...namedIn(cascades.get(name))]);
    },
  };
}
