// The words that a search found, marked in its results and on the screen that a result opens.

import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';

const MOST_MARKED = 50;

/** The `state` of the address that a result opens. */
export interface FromSearch {
  found: string[];
}

/** Undefined on a screen that no result opened. */
export function useFound(): string[] | undefined {
  return (useLocation().state as Partial<FromSearch> | null)?.found;
}

/** Goes up to `path`, or back to the results if the person came from a search. */
export function useGoUp(path: string): () => unknown {
  const navigate = useNavigate();
  return useFound() ? () => navigate(-1) : () => navigate(path);
}

/** Where the words stand in a text, in any case. As in a search, "art" is found in "artist" and "clipArt", and not in "start". */
export function placesOf(words: string[], text: string): [number, number][] {
  if (words.length === 0) return [];
  const longestFirst = words.toSorted((one, other) => other.length - one.length);
  const source = longestFirst.map((word) =>
    word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+'),
  );
  return [...text.matchAll(new RegExp(source.join('|'), 'giu'))]
    .filter(({ index }) => index === 0 || !/^\p{L}\p{Ll}/u.test(text.slice(index - 1, index + 1)))
    .slice(0, MOST_MARKED)
    .map(({ 0: word, index }) => [index, index + word.length]);
}

/** The places are in order, and do not overlap. */
export function withMarks(text: string, places: [number, number][]): ReactNode {
  if (places.length === 0) return text;
  const cuts = [0, ...places.flat()];
  return cuts.map((start, position) => {
    const part = text.slice(start, cuts[position + 1]);
    return position % 2 === 0 ? (
      part
    ) : (
      <mark key={position} className="scroll-my-32 rounded-xs bg-found text-ink">
        {part}
      </mark>
    );
  });
}
