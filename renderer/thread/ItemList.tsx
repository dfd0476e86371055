import { ArrowDown } from 'lucide-react';
import { useState, type ReactNode, type RefObject } from 'react';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import type { MessageItem, ThreadItem } from '../../hub/contract/v1/threads.ts';
import { useDirectory } from '../members/directory.ts';
import { Button } from '../ui/Button.tsx';
import { ListEdge } from '../ui/ListEdge.tsx';
import { Problem } from '../ui/Problem.tsx';
import { EventRow } from './EventRow.tsx';
import { MessageRow } from './MessageRow.tsx';
import { continues, findMessage, firstUnread, isMessage, type LoadedThread } from './Thread.logic.ts';
import { useLoadEarlier, useMarkRead } from './useThread.ts';

/** The list holds its place when items are put before it by counting down from here. */
const FIRST_INDEX = 1_000_000_000;
const END = { index: 'LAST', align: 'end' } as const;
const EDGES = { Header: ListEdge, Footer: ListEdge };

interface ItemListProps {
  loaded: LoadedThread;
  list: RefObject<VirtuosoHandle | null>;
  onReply: ((item: MessageItem) => void) | undefined;
}

export function ItemList({ loaded, list, onReply }: ItemListProps): ReactNode {
  const { items } = loaded;
  const { me } = useDirectory();
  // The "New" line stays where it was when the thread was opened.
  const [unread] = useState(() => firstUnread(loaded, me));
  const [start] = useState(() => (unread ? { index: items.indexOf(unread), align: 'start' as const } : END));
  const [atEnd, setAtEnd] = useState<boolean>();
  const earlier = useLoadEarlier(loaded);
  const firstIndex = FIRST_INDEX - loaded.prepended;
  useMarkRead(loaded, atEnd === true);

  function row(index: number, item: ThreadItem): ReactNode {
    if (!isMessage(item)) return <EventRow event={item} />;
    const position = index - firstIndex;
    const isFirstUnread = item.channel_seq === unread?.channel_seq && position > 0;
    const parent = findMessage(items, item.in_reply_to);
    return (
      <>
        {isFirstUnread && (
          <p className="flex items-center gap-2 pt-2 text-xs font-medium text-accent before:h-px before:flex-1 before:bg-accent/40">
            New
          </p>
        )}
        <MessageRow
          item={item}
          continued={!isFirstUnread && continues(items[position - 1], item)}
          parent={parent}
          onShowParent={() =>
            parent && list.current?.scrollToIndex({ index: items.indexOf(parent), align: 'center' })
          }
          onReply={onReply}
        />
      </>
    );
  }

  return (
    <div className="relative min-h-0 flex-1">
      <Virtuoso
        ref={list}
        role="region"
        aria-label="Messages"
        className="-outline-offset-2"
        data={items}
        firstItemIndex={firstIndex}
        initialTopMostItemIndex={start}
        increaseViewportBy={600}
        followOutput
        atBottomThreshold={48}
        atBottomStateChange={setAtEnd}
        startReached={() => loaded.has_earlier && !earlier.isPending && earlier.mutate()}
        components={EDGES}
        computeItemKey={(_, item) => item.channel_seq}
        itemContent={(index, item) => <div className="column flow-root">{row(index, item)}</div>}
      />
      {earlier.error && (
        <div className="card absolute top-3 left-1/2 flex -translate-x-1/2 items-center gap-3 py-1.5 pr-1.5 pl-3">
          <Problem error={earlier.error} />
          <Button onClick={() => earlier.mutate()}>Load earlier messages</Button>
        </div>
      )}
      {atEnd === false && (
        <div className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-md bg-raised">
          <Button onClick={() => list.current?.scrollToIndex(END)}>
            <ArrowDown className="size-3.5" />
            Latest
          </Button>
        </div>
      )}
    </div>
  );
}
