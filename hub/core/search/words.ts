import type { Labels } from '../messages/labels.ts';

/** Scripts that put no space between words. Each character is indexed alone, and a word is found as a phrase. */
export const UNSPACED_CHARACTER = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const UNSPACED = new RegExp(UNSPACED_CHARACTER, 'gu');

/** Accents of the Latin, Greek, Cyrillic, Hebrew and Arabic scripts, and the selectors that follow emoji. */
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|[\ufe00-\ufe0f]/g;

/** Text as the index takes it, for documents and queries alike. SQLite's tokenizer copes with ASCII unaided. */
export function fold(text: string): string {
  if (isAscii(text)) return text.replaceAll('\0', ' ');
  return text
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .normalize('NFC')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(UNSPACED, ' $& ');
}

function isAscii(text: string): boolean {
  return Buffer.byteLength(text) === text.length;
}

export function wordsOf(text: string): string[] {
  return fold(text).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

/** Text with its symbols kept, and a way back to the original. */
export interface Folded {
  text: string;
  original: string;
  originOf(offset: number): number;
}

const LOOKALIKES: Record<string, string> = { ß: 'ss', ς: 'σ', '’': "'", '‘': "'" };

/** Ignores case and accents as `fold` does, a character at a time. */
export function foldInPlace(original: string): Folded {
  if (isAscii(original)) return { text: original.toLowerCase(), original, originOf: (offset) => offset };
  const folds = new Map<string, string>();
  const origins: number[] = [];
  let text = '';
  let offset = 0;
  for (const character of original) {
    let folded = folds.get(character);
    if (folded === undefined) folds.set(character, (folded = foldCharacter(character)));
    text += folded;
    while (origins.length < text.length) origins.push(offset);
    offset += character.length;
  }
  return { text, original, originOf: (at) => origins[at] ?? original.length };
}

function foldCharacter(character: string): string {
  const isSymbol = !/[\p{L}\p{N}\p{M}]/u.test(character);
  const plain = isSymbol ? character : character.normalize('NFKD').replace(ACCENTS, '').toLowerCase();
  return LOOKALIKES[plain] ?? plain;
}

/** Where a part of an identifier starts: parse|Config, HTTP|Server, utf8|Decode, error|404, v|1.2.3. */
export const PART_START = String.raw`(?<=\p{Ll})(?=\p{Lu})|(?<=[\p{Lu}\d])(?=\p{Lu}\p{Ll})|(?<=\p{L}{3})(?=\d{2,}(?![\p{L}\p{N}]))|(?<=(?<![\p{L}\p{N}])[vV])(?=\d)`;
const PART_STARTS = new RegExp(PART_START, 'gu');
const MAY_HAVE_PARTS = /[\p{L}\d]\p{Lu}|\p{L}\d/u;

/** A longer word is encoded data, whose parts would only swell the index. */
const LONGEST_IDENTIFIER = 80;

/** Each identifier from each of its parts on, so that `config` and `ConfigFile` both begin a word of parseConfigFile. */
export function identifierParts(text: string): string[] {
  if (!MAY_HAVE_PARTS.test(text)) return [];
  return Array.from(new Set(text.match(/[\p{L}\p{N}\p{M}]+/gu)))
    .filter((word) => word.length <= LONGEST_IDENTIFIER && MAY_HAVE_PARTS.test(word))
    .flatMap((word) => Array.from(word.matchAll(PART_STARTS), ({ index }) => word.slice(index)));
}

/** A word for each symbol of a text, and each pair side by side, so that a search for `=>` or `C++` reads few documents. */
export function symbolWords(text: string): string[] {
  const symbols = new Set<string>();
  for (const run of new Set(text.match(/[^\p{L}\p{N}\p{M}\s]+/gu))) {
    let previous = '';
    for (const character of run) {
      const symbol = LOOKALIKES[character] ?? character;
      symbols.add(symbol).add(previous + symbol);
      previous = symbol;
    }
  }
  // Nearly every document has these.
  for (const common of '.,') symbols.delete(common);
  return Array.from(symbols, (symbol) => `s${Buffer.from(symbol).toString('hex')}`);
}

const FLAGS = /-(?<![\p{L}\p{N}\p{M}-]-)-*([\p{L}\p{N}][\p{L}\p{N}\p{M}]*)/gu;

export function isFlag(term: string): boolean {
  return /^-+[\p{L}\p{N}]/u.test(term);
}

/** A flag is indexed under a word of its own, since its name alone may be a common one. */
export function flagWord(name: string): string {
  return `flag${name}`;
}

export function flagWords(text: string): string[] {
  return Array.from(text.matchAll(FLAGS), ([, name = '']) => flagWord(wordsOf(name)[0] ?? ''));
}

/** The word that every task, or every Resource, is indexed under. */
export function typeWord(type: 'task' | 'resource'): string {
  return `is${type}`;
}

/** The one word that every document of a channel, or the title of a thread, is indexed under. */
export function idWord(id: string): string {
  return id.replace('_', '');
}

/** A word that every document is indexed under, for a query of exclusions alone. */
export const EVERY_DOCUMENT = 'all';

/** A title has the labels of all its thread's messages, which the index does not follow. */
export const EVERY_TITLE = 'title';

/** The words that a message with these labels is indexed under. */
export function labelWords({ model, harness }: Labels): string[] {
  const word = (kind: string, label: string | null): string[] =>
    label ? [kind + Buffer.from(label).toString('hex')] : [];
  return [...word('m', model), ...word('h', harness)];
}
