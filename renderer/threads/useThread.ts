import {
  keepPreviousData,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import type { ThreadItem } from '../../hub/contract/v1/threads.ts';
import { cache, refresh } from '../data/cache.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { notifyFailure } from '../ui/Notices.tsx';
import {
  findMessage,
  lastSeq,
  withEarlier,
  withNewer,
  withOnlyLast,
  type Anchor,
  type LoadedThread,
} from './Thread.logic.ts';

const PAGE = 100;
const LARGEST_PAGE = 200;
/** A thread that is left open and followed drops its oldest items once it holds this many items. */
const MOST_FOLLOWED = 600;

export function useThread(thread: string, anchor: Anchor): UseQueryResult<LoadedThread> {
  const queryKey = keys.threadPart(thread, anchor);
  return useQuery({
    queryKey,
    queryFn: async () => {
      const loaded = cache.getQueryData<LoadedThread>(queryKey);
      if (!loaded) return open(thread, anchor);
      return catchUp(loaded.outdated ? await readAgain(loaded) : loaded);
    },
    // The header and the composer stay while another part of the thread loads.
    placeholderData: keepPreviousData,
    // A closed thread is dropped, so memory does not grow with each one read.
    gcTime: 0,
    structuralSharing: false,
  });
}

export function useLoadMore(
  loaded: LoadedThread,
  side: 'earlier' | 'later',
): UseMutationResult<void, Error, void> {
  const { thread, items } = loaded;
  return useMutation({
    mutationFn: async () => {
      if (side === 'earlier') {
        const page = await hub().readThreadEnd({ thread, before: items[0]?.channel_seq, limit: PAGE });
        update(loaded, (current) => withEarlier(current, page));
      } else {
        const page = await hub().readThread({ thread, after: lastSeq(loaded), limit: PAGE });
        update(loaded, (current) => ({ ...withNewer(current, page), has_later: page.next_cursor !== null }));
        // A change that came while the end was still out of reach fetched nothing.
        if (!page.next_cursor) refresh(keys.thread(thread));
      }
    },
  });
}

export function useDropOldest(loaded: LoadedThread, atEnd: boolean): void {
  const grown = loaded.items.length > MOST_FOLLOWED;
  const dropOldest = useEffectEvent(() =>
    update(loaded, (current) => withOnlyLast(current, MOST_FOLLOWED / 2)),
  );
  useEffect(() => {
    if (atEnd && grown) dropOldest();
  }, [atEnd, grown]);
}

/** The `channel_seq` of a message above the loaded items. The hub finds none by its id, so this pages back. */
export async function seekEarlier({ thread, items }: LoadedThread, message: string): Promise<number> {
  let before = items[0]?.channel_seq;
  for (;;) {
    const page = await hub().readThreadEnd({ thread, before, limit: LARGEST_PAGE });
    const found = findMessage(page.items, message);
    if (found) return found.channel_seq;
    if (!page.has_earlier) throw new ExplainedError('That message is not in this thread.');
    before = page.items[0]?.channel_seq;
  }
}

/** The items around the anchor: a page or two, however long the thread is. */
async function open(thread: string, anchor: Anchor): Promise<LoadedThread> {
  const fresh = { anchor, prepended: 0, has_later: false };
  let around = anchor;
  if (typeof around !== 'number') {
    const end = await hub().readThreadEnd({ thread, limit: PAGE });
    const holdsAllUnread = !end.has_earlier || (end.items[0]?.channel_seq ?? 0) <= end.read_through;
    if (around === 'end' || holdsAllUnread) return { ...end, ...fresh };
    around = end.read_through;
  }
  const [above, below] = await Promise.all([
    hub().readThreadEnd({ thread, before: around + 1, limit: PAGE / 2 }),
    hub().readThread({ thread, after: around, limit: PAGE }),
  ]);
  return { ...withNewer({ ...above, ...fresh }, below), has_later: below.next_cursor !== null };
}

async function readAgain(loaded: LoadedThread): Promise<LoadedThread> {
  const { thread } = update(loaded, (current) => ({ ...current, outdated: false }));
  const fresh = new Map<number, ThreadItem>();
  for (let after = (loaded.items[0]?.channel_seq ?? 1) - 1; after < lastSeq(loaded);) {
    const { items } = await hub().readThread({ thread, after, limit: LARGEST_PAGE });
    for (const item of items) fresh.set(item.channel_seq, item);
    after = items.at(-1)?.channel_seq ?? Infinity;
  }
  return update(loaded, (current) => ({
    ...current,
    items: current.items.map((item) => fresh.get(item.channel_seq) ?? item),
  }));
}

export function useAttention(loaded: LoadedThread): (attention: LoadedThread['attention']) => void {
  return useMutation({
    mutationFn: (attention: LoadedThread['attention']) =>
      hub().setAttention({ thread: loaded.thread, attention }),
    onSuccess: (set) => update(loaded, (current) => ({ ...current, ...set })),
    onError: notifyFailure,
  }).mutate;
}

/** Fetches only what follows the loaded items, and of that nothing while the person reads far above it. */
async function catchUp(start: LoadedThread): Promise<LoadedThread> {
  const { thread } = start;
  for (let loaded = start; ;) {
    // No items are dropped while the person reads further up. Past this many, the rest loads when they scroll to it.
    const has_later = loaded.has_later || loaded.items.length > 3 * MOST_FOLLOWED;
    const page = await hub().readThread({
      thread,
      after: lastSeq(loaded),
      limit: has_later ? 1 : LARGEST_PAGE,
    });
    // Other items may have been loaded meanwhile.
    loaded = update(loaded, (current) =>
      has_later
        ? { ...withNewer(current, { ...page, items: [] }), has_later: page.items.length > 0 }
        : withNewer(current, page),
    );
    if (has_later || !page.next_cursor) return loaded;
  }
}

function update(loaded: LoadedThread, change: (current: LoadedThread) => LoadedThread): LoadedThread {
  const key = keys.threadPart(loaded.thread, loaded.anchor);
  return cache.setQueryData<LoadedThread>(key, (current) => current && change(current)) ?? change(loaded);
}
