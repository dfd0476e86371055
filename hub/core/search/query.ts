import { EVERY_DOCUMENT, fold } from './words.ts';

interface Alternative {
  wanted: string[];
  unwanted: string[];
}

const TERM = /(?<minus>-?)(?:["“”„](?<phrase>[^"“”„]*)["“”„]?|(?<word>[^\s"“”„]+))/g;

/**
 * Turns a query as typed into FTS5's syntax, or null if it has no word. Terms side by side must all
 * be there, and `or` separates such runs. Only letters and digits get through, each run in quotes, so
 * no input can be read as syntax.
 */
export function toMatchExpression(query: string): string | null {
  const terms = [...query.matchAll(TERM)].flatMap(({ groups: { minus, phrase, word } = {} }) => {
    const words = fold(phrase ?? word ?? '').match(/[\p{L}\p{N}\p{M}]+/gu);
    const isOr = !minus && word?.toLowerCase() === 'or';
    return words ? [{ text: `text:"${words.join(' ')}"`, excluded: minus === '-', isOr }] : [];
  });

  const alternatives: Alternative[] = [];
  let current: Alternative | undefined;
  for (const [index, { text, excluded, isOr }] of terms.entries()) {
    // At either end of the query, "or" joins nothing and is just a word.
    if (isOr && index > 0 && index < terms.length - 1) {
      current = undefined;
      continue;
    }
    if (!current) alternatives.push((current = { wanted: [], unwanted: [] }));
    current[excluded ? 'unwanted' : 'wanted'].push(text);
  }
  return alternatives.map(render).join(' OR ') || null;
}

function render({ wanted, unwanted }: Alternative): string {
  const all = `(${wanted.join(' AND ') || `scope:${EVERY_DOCUMENT}`})`;
  return unwanted.length === 0 ? all : `(${all} NOT (${unwanted.join(' OR ')}))`;
}
