import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Reader } from '../../../store/reader.ts';
import type { Secret } from '../../messages/redaction/secret.ts';
import type { TextTable } from './columns.ts';
import { hideInJson } from './json.ts';

// Reads whole tables a few milliseconds at a time, of the hub's database or of a snapshot in any format.

export type Row = Record<string, string | number | null>;

/** Where a row belongs. */
export interface Location {
  channelId: string | null;
  threadId: string | null;
  subject: string | null;
}

const NOWHERE: Location = { channelId: null, threadId: null, subject: null };

/** Of the largest rows, a few megabytes. */
const ROWS_PER_READ = 200;
const TURN_MILLISECONDS = 2;

function keyOf(reader: Reader, table: string): string[] {
  const key = reader.values<string>('SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk', table);
  return key.length > 0 ? key : ['rowid'];
}

/** SQL: picks out one row by its key, given as named parameters. */
export function whereKey(reader: Reader, table: string): string {
  return keyOf(reader, table)
    .map((column) => `${column} = @${column}`)
    .join(' AND ');
}

/** Gives the rows that pass `test`, with their key and those of `wanted` that the table has. Other work runs in between. */
export async function* scanTable(
  reader: Reader,
  table: string,
  wanted: string[],
  test: (row: Row) => boolean,
): AsyncGenerator<Row[]> {
  const present = reader.values<string>('SELECT name FROM pragma_table_info(?)', table);
  const columns = wanted.filter((column) => present.includes(column));
  if (columns.length === 0) return;
  const key = keyOf(reader, table);
  const select = `SELECT ${[...new Set([...key, ...columns])].join()} FROM ${table}`;
  const order = `ORDER BY ${key.join()} LIMIT ${ROWS_PER_READ}`;
  const onward = `${select} WHERE (${key.join()}) > (${key.map((column) => `@${column}`).join()}) ${order}`;

  let turnBegan = performance.now();
  for (let rows = reader.all<Row>(`${select} ${order}`); rows.length > 0;) {
    const found = rows.filter(test);
    if (found.length > 0) yield found;
    if (performance.now() - turnBegan > TURN_MILLISECONDS) {
      await nextTurn();
      turnBegan = performance.now();
    }
    rows = reader.all<Row>(onward, rows.at(-1) as Row);
  }
}

/** The row's columns that hold the secret, each without it. */
export function cleanColumns(secret: Secret, { text = [], json = [], mostBytes }: TextTable, row: Row): Row {
  const cleaned: Row = {};
  for (const column of text) {
    const value = row[column];
    if (typeof value === 'string' && secret.isIn(value)) cleaned[column] = secret.hideIn(value, mostBytes);
  }
  for (const column of json) {
    const value = row[column];
    const hidden = typeof value === 'string' ? hideInJson(secret, value) : undefined;
    if (hidden !== undefined && hidden !== value) cleaned[column] = hidden;
  }
  return cleaned;
}

/** The rows of one table that hold the secret where it can be removed. `onFixed` hears of where it cannot. */
export function scanFor(
  reader: Reader,
  secret: Secret,
  table: TextTable,
  onFixed: (what: string) => void = () => {},
): AsyncGenerator<Row[]> {
  const { text = [], json = [], fixed = {} } = table;
  const reported = Object.entries(fixed);
  return scanTable(reader, table.table, [...text, ...json, ...Object.keys(fixed)], (row) => {
    for (const [column, what] of reported) if (row[column] && secret.isIn(String(row[column]))) onFixed(what);
    return Object.keys(cleanColumns(secret, table, row)).length > 0;
  });
}

/** Never empty. Only the text of a Resource can have several, as equal versions share it. */
export function locate(
  reader: Reader,
  { table, belongsTo }: Pick<TextTable, 'table' | 'belongsTo'>,
  row: Row,
): Location[] {
  const json =
    belongsTo &&
    reader.value<string>(`SELECT ${belongsTo} FROM ${table} t WHERE ${whereKey(reader, table)}`, row);
  const found = JSON.parse(json ?? '[]') as [string | null, string | null, string | null][];
  return found.length === 0
    ? [NOWHERE]
    : found.map(([channelId, threadId, subject]) => ({ channelId, threadId, subject }));
}
