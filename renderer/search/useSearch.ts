import { keepPreviousData, useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { useSearchParams } from 'react-router';
import type { SearchHit } from '../../hub/contract/v1/search.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';

export type Terms = Partial<Record<'q' | 'channel' | 'model' | 'harness', string>>;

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

export function useSearch({ q = '', channel, model, harness }: Terms): UseInfiniteQueryResult<SearchHit[]> {
  const request = { q, channel_id: channel, model, harness, limit: 50 };
  return useInfiniteQuery({
    queryKey: keys.search(request),
    queryFn: ({ pageParam, signal }) => hub().search({ ...request, cursor: pageParam }, { signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor,
    select: ({ pages }) => pages.flatMap((page) => page.results),
    enabled: q !== '',
    placeholderData: keepPreviousData,
    // Results hold still while they are read, and the same search made later is made anew.
    gcTime: 0,
  });
}
