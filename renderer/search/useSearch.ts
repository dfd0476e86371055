import { keepPreviousData, useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useLocation, useSearchParams } from 'react-router';
import type { Found } from '../../hub/contract/companion/search.ts';
import { HOUR } from '../../hub/contract/limits.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { TYPING_PAUSE_MS } from './Search.logic.ts';

export type Terms = Partial<Record<'q' | 'type' | 'channel' | 'model' | 'harness', string>>;

/** The search lives in the address, so Back returns to it. */
export function useTerms(): [Terms, (change: Terms) => void] {
  const [parameters, setParameters] = useSearchParams();
  const terms: Terms = Object.fromEntries([...parameters].filter(([, value]) => value.trim()));
  const change = (changed: Terms): void =>
    setParameters(
      Object.entries({ ...terms, ...changed }).filter(([, value]) => value),
      { replace: true },
    );
  return [terms, change];
}

export const TYPES = {
  message: 'Messages and files',
  thread: 'Titles',
  task: 'Tasks',
  resource: 'Resources',
};

const IN_PALETTE = 5;

export type SearchQuery = UseInfiniteQueryResult<{ hits: Found[]; without: string[] }>;

export function useSearch({ q = '', type = '', channel, model, harness }: Terms, limit = 50): SearchQuery {
  const known = Object.hasOwn(TYPES, type) ? (type as Found['type']) : undefined;
  const request = { q, type: known, channel_id: channel, model, harness, limit };
  const visit = useLocation().key;
  return useInfiniteQuery({
    queryKey: keys.search({ ...request, visit }),
    queryFn: ({ pageParam, signal }) => hub().find({ ...request, cursor: pageParam }, { signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor,
    select: ({ pages }) => ({
      hits: pages.flatMap((page) => page.results),
      without: pages[0]?.without ?? [],
    }),
    enabled: q !== '',
    placeholderData: keepPreviousData,
    // Results hold still while they are read, and are there on coming back. The same search made later is made anew.
    gcTime: limit === IN_PALETTE ? 0 : HOUR,
  });
}

/** None until they are those of what is typed, so that Enter never opens a result of other words. */
export function useFirstHits(typed: string): Found[] {
  const [q, setQ] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setQ(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, isPlaceholderData } = useSearch({ q }, IN_PALETTE);
  return q === typed && data && !isPlaceholderData ? data.hits : [];
}
