import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Virtuoso } from 'react-virtuoso';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { NotLoaded } from '../ui/Problem.tsx';
import { ThreadRow } from './ThreadRow.tsx';

export function ThreadList({ channelId, empty }: { channelId: string; empty: ReactNode }): ReactNode {
  const list = useInfiniteQuery({
    queryKey: keys.threadList(channelId),
    queryFn: ({ pageParam }) => hub().listThreadSummaries({ channel_id: channelId, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor,
  });
  if (!list.data) return <NotLoaded what="the threads" query={list} />;

  const threads = list.data.pages.flatMap((page) => page.threads);
  if (threads.length === 0) return empty;
  return (
    <Virtuoso
      role="region"
      aria-label="Threads"
      className="flex-1 -outline-offset-2"
      data={threads}
      increaseViewportBy={400}
      computeItemKey={(_, thread) => thread.thread}
      endReached={() => void (list.hasNextPage && list.fetchNextPage())}
      itemContent={(_, thread) => (
        <div className="border-b md:px-1">
          <ThreadRow thread={thread} />
        </div>
      )}
    />
  );
}
