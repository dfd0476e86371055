import { useMutation, useQuery, type UseMutationResult, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useSyncExternalStore } from 'react';
import { cache } from '../data/cache.ts';
import { keys } from '../data/keys.ts';
import { connection } from '../data/live.ts';
import { hub } from '../data/session.ts';
import { useStore } from '../data/store.ts';
import { lastSeq, withEarlier, withNewer, type LoadedThread } from './Thread.logic.ts';

const PAGE = 100;

export function useThread(thread: string): UseQueryResult<LoadedThread> {
  return useQuery({
    queryKey: keys.thread(thread),
    queryFn: () => fetchThread(thread),
    // A closed thread is let go, so memory does not grow with each one read.
    gcTime: 0,
    structuralSharing: false,
  });
}

export function useLoadEarlier({ thread, items }: LoadedThread): UseMutationResult<void, Error, void> {
  return useMutation({
    mutationFn: async () => {
      const page = await hub().readThreadEnd({ thread, before: items[0]?.channel_seq, limit: PAGE });
      cache.setQueryData<LoadedThread>(keys.thread(thread), (loaded) => loaded && withEarlier(loaded, page));
    },
  });
}

/** Marks the thread read while its end is in front of the person. */
export function useMarkRead(loaded: LoadedThread, atEnd: boolean): void {
  const { thread, read_through } = loaded;
  const through = lastSeq(loaded);
  const hidden = useSyncExternalStore(watchVisibility, () => document.hidden);
  const { away } = useStore(connection);
  const { mutate, isPending, variables, isError, reset } = useMutation({
    mutationFn: (seq: number) => hub().markThread({ thread, through: seq }),
  });

  useEffect(() => {
    // A mark that failed in an outage is made again afterwards.
    if (away && isError) reset();
    if (atEnd && !hidden && !away && !isPending && through > (variables ?? read_through)) mutate(through);
  }, [atEnd, hidden, away, isPending, isError, through, variables, read_through, mutate, reset]);
}

/** The end of the thread at first, and from then on only what follows it. */
async function fetchThread(thread: string): Promise<LoadedThread> {
  let loaded = cache.getQueryData<LoadedThread>(keys.thread(thread));
  if (!loaded) return { ...(await hub().readThreadEnd({ thread, limit: PAGE })), prepended: 0 };

  for (;;) {
    const page = await hub().readThread({ thread, after: lastSeq(loaded), limit: 200 });
    // Earlier items may have been loaded meanwhile.
    loaded = withNewer(cache.getQueryData<LoadedThread>(keys.thread(thread)) ?? loaded, page);
    if (!page.next_cursor) return loaded;
    cache.setQueryData(keys.thread(thread), loaded);
  }
}

function watchVisibility(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}
