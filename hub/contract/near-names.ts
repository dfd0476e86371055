import { distance } from 'fastest-levenshtein';

/** The three names that are most like `name`, which is in lower case. */
export function nearest(name: string, names: string[]): string[] {
  const gap = (other: string): number => (other.includes(name) ? 0 : distance(name, other.toLowerCase()));
  return names.toSorted((one, other) => gap(one) - gap(other)).slice(0, 3);
}

/** The handles of which `word` is likely to be a mistyping, the nearest first. */
export function handlesMistypedAs(word: string, handles: string[]): string[] {
  return nearest(
    word,
    handles.filter((handle) => distance(word, handle) <= Math.min(2, word.length / 5)),
  );
}
