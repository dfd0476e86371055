import type { Operation } from '../operation.ts';

type Terms = Pick<Operation, 'input' | 'output' | 'description'> & { who?: Operation['who'] };

type Declared<Path, Given extends Terms, Usual> = Omit<Operation, 'path' | 'input' | 'output' | 'who'> &
  Pick<Given, 'input' | 'output'> & { path: Path; who: Given extends { who: infer Who } ? Who : Usual };

/** Anyone may call it, unless it says otherwise. What they may see is decided by `core`. */
export function read<const Path extends string, const Given extends Terms>(
  path: Path,
  summary: string,
  terms: Given,
): Declared<Path, Given, 'anyone'> {
  return { method: 'GET', path, summary, who: 'anyone', ...terms } as never;
}

/** A member's POST, unless it says otherwise. One that is not `keyed` leaves no receipt: its reply holds a secret. */
export function write<
  const Path extends string,
  const Given extends Terms & Partial<Pick<Operation, 'method' | 'keyed' | 'takes'>>,
>(path: Path, summary: string, terms: Given): Declared<Path, Given, 'member'> {
  return { method: 'POST', path, summary, who: 'member', keyed: true, ...terms } as never;
}

export const SPACE = '/v0/spaces/{space}';
