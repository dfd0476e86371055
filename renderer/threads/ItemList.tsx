import { useMutation } from '@tanstack/react-query';
import { ArrowDown } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Virtuoso, type FlatIndexLocationWithAlign, type VirtuosoHandle } from 'react-virtuoso';
import type { MessageItem, ThreadItem } from '../../hub/contract/v1/threads.ts';
import { useCommands } from '../commands/offers.ts';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { Button } from '../ui/Button.tsx';
import { notifyFailure } from '../ui/Notices.tsx';
import { Problem } from '../ui/Problem.tsx';
import { onceShown } from '../ui/rows.ts';
import { EventRow } from './EventRow.tsx';
import { MessageRow } from './MessageRow.tsx';
import {
  continues,
  findMessage,
  firstUnread,
  isMessage,
  lastSeq,
  type LoadedThread,
} from './Thread.logic.ts';
import { useFollowing } from './useFollowing.ts';
import { useMarkRead } from './useMarkRead.ts';
import { useProgress } from './useProgress.ts';
import { seekEarlier, useDropOldest, useLoadMore } from './useThread.ts';

/** The list holds its place when items are put before it by counting down from here. */
const FIRST_INDEX = 1_000_000_000;
const END = { index: 'LAST', align: 'end' } as const;
const EDGES = { Header: ListEdge, Footer: ListEdge };

interface ItemListProps {
  loaded: LoadedThread;
  onReply: ((item: MessageItem) => void) | undefined;
  /** Called with the last item's `channel_seq` while the end is in view. */
  onSeen: (through: number) => void;
}

export function ItemList({ loaded, onReply, onSeen }: ItemListProps): ReactNode {
  const { channel_id, thread, items, anchor, has_earlier, has_later } = loaded;
  const navigate = useNavigate();
  const { me } = useDirectory();
  const list = useRef<VirtuosoHandle>(null);
  // The "New" line stays where it was when the thread was opened.
  const [unread] = useState(() => firstUnread(loaded, me));
  const [start] = useState(() => startOf(loaded, unread));
  // In a long message, the word that a search found may be far from the start.
  const [showMark] = useState(() =>
    onceShown((item) => item.querySelector('mark')?.scrollIntoView({ block: 'nearest' })),
  );
  const [singledOut, singleOut] = useState(anchor);
  const [atBottom, following] = useFollowing(!has_later);
  const atEnd = atBottom === true && !has_later;
  const earlier = useLoadMore(loaded, 'earlier');
  const later = useLoadMore(loaded, 'later');
  const failed = [earlier, later].find(({ error }) => error);
  const firstIndex = FIRST_INDEX - loaded.prepended;
  const seek = useMutation({
    mutationFn: (message: string) => seekEarlier(loaded, message),
    onError: notifyFailure,
  });
  const last = lastSeq(loaded);
  const frame = useRef<HTMLDivElement>(null);
  const nextUnread = firstUnread(loaded, me)?.channel_seq;
  const startsAbove = anchor === 'unread' || (typeof anchor === 'number' && anchor <= (nextUnread ?? 0));
  const reached = useProgress(frame, nextUnread, startsAbove);
  useMarkRead(thread, atEnd ? last : reached, atEnd);
  useEffect(() => {
    if (atEnd) onSeen(last);
  }, [atEnd, last, onSeen]);
  useDropOldest(loaded, atEnd);
  useCommands({ latest: showLatest });

  function showLatest(): void {
    if (has_later) void navigate(paths.thread(channel_id, thread, 'end'), { replace: true });
    else list.current?.scrollToIndex(END);
  }

  function show(message: string): void {
    const item = findMessage(items, message);
    if (!item)
      return seek.mutate(message, { onSuccess: (at) => navigate(paths.thread(channel_id, thread, at)) });
    singleOut(item.channel_seq);
    list.current?.scrollToIndex({ index: items.indexOf(item), align: 'center' });
  }

  function row(index: number, item: ThreadItem): ReactNode {
    if (!isMessage(item)) return <EventRow event={item} />;
    const position = index - firstIndex;
    const isFirstUnread = item.channel_seq === unread?.channel_seq && position > 0;
    const isSingledOut = item.channel_seq === singledOut;
    return (
      <>
        {isFirstUnread && (
          <p className="flex items-center gap-2 pt-2 text-xs font-medium text-accent before:h-px before:flex-1 before:bg-accent/40">
            New
          </p>
        )}
        <MessageRow
          item={item}
          continued={!isFirstUnread && item.channel_seq !== anchor && continues(items[position - 1], item)}
          singledOut={isSingledOut}
          parent={findMessage(items, item.in_reply_to)}
          onShow={show}
          onReply={onReply}
        />
      </>
    );
  }

  return (
    <div ref={frame} className="relative min-h-0 flex-1">
      <Virtuoso
        ref={list}
        role="region"
        aria-label="Messages"
        className="-outline-offset-2"
        data={items}
        firstItemIndex={firstIndex}
        initialTopMostItemIndex={start}
        increaseViewportBy={600}
        {...following}
        startReached={() => has_earlier && !earlier.isPending && earlier.mutate()}
        endReached={() => has_later && !later.isPending && later.mutate()}
        components={EDGES}
        computeItemKey={(_, item) => item.channel_seq}
        itemContent={(index, item) => (
          <div
            ref={item.channel_seq === anchor ? showMark : undefined}
            data-seq={item.channel_seq}
            className="column flow-root"
          >
            {row(index, item)}
          </div>
        )}
      />
      {failed && (
        <div className="card absolute top-3 left-1/2 flex -translate-x-1/2 items-center gap-3 py-1.5 pr-1.5 pl-3">
          <Problem error={failed.error} />
          <Button onClick={() => failed.mutate()}>Load more messages</Button>
        </div>
      )}
      {(atBottom === false || has_later) && (
        <div className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-md bg-raised">
          <Button onClick={showLatest}>
            <ArrowDown className="size-3.5" />
            Latest
          </Button>
        </div>
      )}
    </div>
  );
}

function startOf(
  { items, anchor }: LoadedThread,
  unread: ThreadItem | undefined,
): FlatIndexLocationWithAlign {
  if (anchor === 'unread' && unread) return { index: items.indexOf(unread), align: 'start', offset: -60 };
  const index = typeof anchor === 'number' ? items.findIndex(({ channel_seq }) => channel_seq >= anchor) : -1;
  // A little of what came before stays in view.
  return index === -1 ? END : { index, align: 'start', offset: -120 };
}

/** Room before and after the rows of a windowed list, whose scroller cannot take padding. */
function ListEdge(): ReactNode {
  return <div className="h-3" />;
}
