import type { Database, Statement } from 'better-sqlite3';
import { addPart, partTable } from '../../store/search-file.ts';
import type { Reader } from '../../store/reader.ts';
import type { Query } from '../base/state/searcher.ts';

// A replaced document's words stay in a full-text table until all of that is rewritten. So the index is in parts, in the
// order of time, and a redaction rewrites only those that it touches.

/** Documents. One is rewritten in a third of a second, and a search for a rare word has to ask each. */
export const PART_SIZE = 50_000;

export interface Document {
  id: number;
  text: string;
  /** What only the companion's search finds: parts of identifiers, file names, tasks and Resources. */
  extra: string;
  scope: string;
  /** What it replaces must not stay in the file. */
  erases?: boolean;
}

export interface Parts {
  /** The caller has a transaction open on the index. No stored document has an id of `unused` or more. */
  store(documents: Document[], unused: number): void;
  /** Rewrites the parts that are tainted, and empties the write-ahead log of them. */
  purge(): void;
  /** Newest first. */
  ask(query: Query): unknown[];
}

/** Moves a part's words to fresh pages, since the unused bytes of the old ones can hold words that were deleted. */
function refill(db: Database, start: number): void {
  // Otherwise only FTS5 itself may write its tables.
  db.unsafeMode(true);
  try {
    db.transaction(() => {
      for (const table of [`${partTable(start)}_data`, `${partTable(start)}_idx`])
        db.exec(`CREATE TEMP TABLE kept AS SELECT * FROM ${table}; DELETE FROM ${table};
                 INSERT INTO ${table} SELECT * FROM kept; DROP TABLE kept`);
    })();
  } finally {
    db.unsafeMode(false);
  }
}

export function openParts(db: Database, reader: Reader, size: number): Parts {
  const count = db.prepare('UPDATE parts SET writes = writes + ?, tainted = tainted OR ? WHERE start = ?');
  const newestFirst = (): number[] => reader.values('SELECT start FROM parts ORDER BY start DESC');
  const replacing = (start: number): Statement =>
    db.prepare(`INSERT OR REPLACE INTO ${partTable(start)} (rowid, text, extra, scope) VALUES (?, ?, ?, ?)`);
  const rewrite = (start: number): unknown =>
    db.exec(`INSERT INTO ${partTable(start)} (${partTable(start)}) VALUES ('optimize')`);

  return {
    store(documents, unused) {
      const last = reader.get<{ start: number; writes: number }>('SELECT * FROM parts ORDER BY start DESC');
      if (last && last.writes >= size) {
        // As one segment, it is the quickest to ask.
        rewrite(last.start);
        addPart(db, unused);
      }
      const starts = newestFirst();
      for (const [start, own] of Map.groupBy(documents, ({ id }) => starts.find((each) => each <= id) ?? 0)) {
        const replace = replacing(start);
        for (const { id, text, extra, scope } of own) replace.run(id, text, extra, scope);
        count.run(own.length, Number(own.some(({ erases }) => erases)), start);
      }
    },
    purge() {
      const tainted = reader.values<number>('SELECT start FROM parts WHERE tainted');
      if (tainted.length === 0) return;
      for (const start of tainted) {
        rewrite(start);
        refill(db, start);
      }
      db.pragma('main.wal_checkpoint(TRUNCATE)');
      db.exec('UPDATE parts SET tainted = 0');
    },
    ask: db.transaction(({ sql, parameters }: Query) => {
      const rows: unknown[] = [];
      for (const start of newestFirst()) {
        const fetch = parameters.fetch - rows.length;
        if (fetch > 0)
          rows.push(...reader.all(sql.replaceAll('{part}', partTable(start)), { ...parameters, fetch }));
      }
      return rows;
    }),
  };
}
