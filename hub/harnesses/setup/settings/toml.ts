import { isDeepStrictEqual } from 'node:util';
import { getStaticTOMLValue, parseTOML, type AST, type ParseError } from 'toml-eslint-parser';
import { ExplainedError } from '../../../contract/reasons.ts';
import type { Empties } from '../record.ts';
import { lineEnd, valueAt, type Path, type Settings } from './file.ts';

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: '1.1' });
  } catch (error) {
    const { lineNumber, column } = error as ParseError;
    throw new ExplainedError(`it is not valid TOML (line ${lineNumber}, column ${column + 1})`);
  }
}

/** Strings and lists of strings are written in TOML as they are in JSON. */
function render(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(render).join(', ')}]` : JSON.stringify(value);
}

/** Opens TOML. Edits reach tables with a `[header]` and the keys directly in them; others are refused. */
export function openToml(original: string | undefined, empties: Empties): Settings {
  let text = original ?? '';
  let exists = original !== undefined;
  let program = parse(text);
  const eol = lineEnd(text);
  const get = (path: Path): unknown => valueAt(getStaticTOMLValue(program), path);
  const endOfLine = (offset: number): number => offset + text.slice(offset).search(/\r?\n|$/);

  const tablesUnder = (path: Path): AST.TOMLTable[] =>
    program.body[0].body
      .filter((node) => node.type === 'TOMLTable')
      .filter((table) => path.every((key, index) => table.resolvedKey[index] === key));

  function find(path: Path): { table?: AST.TOMLTable; pair?: AST.TOMLKeyValue } {
    const table = tablesUnder(path.slice(0, -1)).find((one) => one.resolvedKey.length === path.length - 1);
    const pair = table?.body.find(({ key }) => isDeepStrictEqual(getStaticTOMLValue(key), path.slice(-1)));
    return { table, pair };
  }

  function refusal(path: Path): Error {
    return new ExplainedError(
      `its "${path.join('.')}" is written inline, and must be a [table] to be edited safely`,
    );
  }

  function splice(from: number, to: number, inserted = ''): void {
    text = text.slice(0, from) + inserted + text.slice(to);
    program = parse(text);
  }

  function set(path: Path, value: unknown): void {
    const { table, pair } = find(path);
    const line = `${path.at(-1)} = ${render(value)}`;
    if (pair) return splice(...pair.value.range, render(value));
    if (table) return splice(endOfLine(table.range[1]), endOfLine(table.range[1]), eol + line);

    const newTable = `[${path.slice(0, -1).join('.')}]${eol}${line}`;
    if (exists && text === '') empties[''] = '';
    exists = true;
    const at = text.replace(/\r?\n$/, '').length;
    try {
      splice(at, at, text === '' ? newTable + eol : eol + eol + newTable);
    } catch {
      throw refusal(path.slice(0, 1));
    }
  }

  /** Takes out whole lines, with as many line ends before them as `set` put there. */
  function cut({ range: [start, end] }: AST.TOMLNode, lead: RegExp): void {
    splice(text.slice(0, start).search(lead), endOfLine(end));
  }

  function remove(path: Path): void {
    const { pair } = find(path);
    if (pair) cut(pair, /\r?\n[ \t]*$/);
    const wasFirst = tablesUnder(path)[0]?.range[0] === 0;
    for (const table of tablesUnder(path).reverse()) cut(table, /(\r?\n){0,2}[ \t]*$/);
    if (wasFirst) splice(0, text.search(/[^\r\n]|$/));
    if (get(path) !== undefined) throw refusal(path.slice(0, 1));
    if (text !== '') return;
    exists = '' in empties;
    delete empties[''];
  }

  return {
    get text() {
      return exists ? text : undefined;
    },
    get,
    set,
    remove,
  };
}
