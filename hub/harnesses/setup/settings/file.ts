import { accessSync, constants, existsSync, lstatSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { ExplainedError } from '../../../contract/reasons.ts';
import { writeAtomically } from '../../../write-atomically.ts';

export type Path = (string | number)[];

/** A settings file's text, with edits that change nothing around them. */
export interface Settings {
  /** Undefined for a file that does not exist, or should no longer. */
  readonly text: string | undefined;
  get: (path: Path) => unknown;
  /** Sets a value, and makes what leads to it. */
  set: (path: Path, value: unknown) => void;
  /** Removes a value, and what `set` made to lead to it. */
  remove: (path: Path) => void;
}

const BOM = '\uFEFF';

export function userHome(env: NodeJS.ProcessEnv): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], root);
}

export function lineEnd(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

function isLink(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

export function readText(file: string): string | undefined {
  if (!existsSync(file)) {
    if (isLink(file)) throw new ExplainedError('it is a link to a file that does not exist');
    return undefined;
  }
  const bytes = readFileSync(file);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new ExplainedError('it is not UTF-8 text');
  }
}

/** An atomic write replaces the file, which would get round a mode that forbids writing to it. */
export function checkWritable(file: string): void {
  try {
    if (existsSync(file)) accessSync(file, constants.W_OK);
  } catch {
    throw new ExplainedError('it is read-only');
  }
}

/** Replaces a file in one step, and keeps its link, mode, owner and byte order mark. */
export function writeText(file: string, text: string | undefined, blank: string): void {
  if (text === undefined && !isLink(file)) return rmSync(file, { force: true });
  if (existsSync(file)) {
    const mark = readFileSync(file, 'utf8').startsWith(BOM) ? BOM : '';
    return writeAtomically(file, mark + (text ?? blank));
  }
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeAtomically(file, text ?? blank, { mode: 0o600 });
}
