import type { Found, Marks } from '../../hub/contract/companion/search.ts';
import { paths } from '../data/paths.ts';
import { INLINE_MARKUP } from '../markdown/Markdown.logic.ts';

/** The hub rations searches, so one is made when the typing pauses. */
export const TYPING_PAUSE_MS = 200;

/** The words of a result that fit the search, as they are written there. */
export function foundIn(hit: Found): string[] {
  const words = (text: string, marks: Marks): string[] => marks.map(([from, to]) => text.slice(from, to));
  return [...new Set([...words(hit.title, hit.title_marks), ...words(hit.excerpt, hit.excerpt_marks)])];
}

/** A result's excerpt without the commonest markup, unless that is what was found. */
export function plainExcerpt({ excerpt, excerpt_marks }: Found): { text: string; marks: Marks } {
  const isMarked = (at: number): boolean => excerpt_marks.some(([from, to]) => from <= at && at < to);
  const upTo = (end: number): string =>
    excerpt.slice(0, end).replace(INLINE_MARKUP, (markup, at: number) => (isMarked(at) ? markup : ''));
  return {
    text: upTo(excerpt.length),
    marks: excerpt_marks.map(([from, to]) => [upTo(to).length - (to - from), upTo(to).length]),
  };
}

/** Where a result opens. No two have the same. */
export function pathOf(hit: Found): string {
  switch (hit.type) {
    case 'thread':
      return paths.thread(hit.channel_id, hit.thread);
    case 'message':
      return paths.thread(hit.channel_id, hit.thread, hit.channel_seq);
    case 'task':
      return paths.task(hit.space, hit.task);
    case 'resource':
      return paths.resource(hit.space, hit.resource);
  }
}

type Labels = Partial<Record<'model' | 'harness', string | null>>;

/** The choices of a filter: none, then each label that is known. */
export function labelOptions(kind: keyof Labels, labelled: Labels[]): [string, string][] {
  const known = [...new Set(labelled.flatMap((each) => each[kind] || []))].toSorted();
  return [
    ['', kind === 'model' ? 'Any model' : 'Any coding tool'],
    ...known.map((label): [string, string] => [label, label]),
  ];
}
