import type { Labels } from '../messages/labels.ts';

/** Scripts that put no space between words. Each character is indexed alone, and a word is found as a phrase. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;

/** Accents of the Latin, Greek, Cyrillic, Hebrew and Arabic scripts, and the selectors that follow emoji. */
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|[\ufe00-\ufe0f]/g;

/** Text as the index takes it, for documents and queries alike. SQLite's tokenizer copes with ASCII unaided. */
export function fold(text: string): string {
  if (Buffer.byteLength(text) === text.length) return text.replaceAll('\0', ' ');
  return text
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .normalize('NFC')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(UNSPACED, ' $& ');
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
