import { perStatement, type Reader } from './reader.ts';
import type { TableUse } from './table-use.ts';

/** A reader for what many requests ask and few change. Its answers are shared, so they are frozen. */
interface CachedReader {
  get<Row>(sql: string, ...parameters: string[]): Readonly<Row> | undefined;
  all<Row>(sql: string, ...parameters: string[]): readonly Readonly<Row>[];
  value<Value>(sql: string, ...parameters: string[]): Value | undefined;
}

export interface QueryCache {
  /** It keeps each answer until a table that the query reads is changed. */
  cached: CachedReader;
  /** Drops the answers that depend on these tables, or all of them. */
  forget(tables?: string[]): void;
}

type Answers = Map<string, unknown>;

const MOST_PER_QUERY = 10_000;

/** A parameter may be anything that a caller typed. */
const LONGEST_KEY = 300;

export function createQueryCache(reader: Reader, tableUse: TableUse): QueryCache {
  const byTable = new Map<string, Answers[]>();

  function answersTo(sql: string): Answers {
    const answers: Answers = new Map();
    for (const table of tableUse.readBy(sql)) byTable.set(table, [...(byTable.get(table) ?? []), answers]);
    return answers;
  }

  function caching(method: keyof CachedReader): (sql: string, ...parameters: string[]) => never {
    const answersOf = perStatement(answersTo);
    return (sql, ...parameters) => {
      const answers = answersOf(sql);
      const key = (parameters.length === 1 && parameters[0]) || JSON.stringify(parameters);
      let answer = answers.get(key);
      if (answer !== undefined || answers.has(key)) return answer as never;

      answer = Object.freeze(reader[method](sql, ...parameters));
      if (answers.size >= MOST_PER_QUERY) answers.clear();
      if (key.length <= LONGEST_KEY) answers.set(key, answer);
      return answer as never;
    };
  }

  return {
    cached: { get: caching('get'), all: caching('all'), value: caching('value') },
    forget(tables = [...byTable.keys()]) {
      for (const table of tables)
        for (const answers of byTable.get(table) ?? []) if (answers.size > 0) answers.clear();
    },
  };
}
