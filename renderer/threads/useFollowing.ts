import { useEffect, useEffectEvent, useRef, useState, type DOMAttributes } from 'react';
import type { VirtuosoProps } from 'react-virtuoso';

type ListProps = Pick<
  VirtuosoProps<unknown, unknown>,
  'scrollerRef' | 'atBottomStateChange' | 'totalListHeightChanged'
> &
  DOMAttributes<HTMLDivElement>;

const NEAR_END = 48;

/** A scroll is the reader's if it comes this soon after they touched the list, or the list has been still for as long. */
const GESTURE_MS = 1500;

/**
 * Whether the reader is at the end of the list, which then stays in view as rows come and grow. Only the
 * reader's own scrolling leaves it: the list scrolls by itself too, and loses its bottom when rows come fast.
 */
export function useFollowing(isWhole: boolean): [following: boolean | undefined, props: ListProps] {
  const [following, setFollowing] = useState<boolean>();
  const scroller = useRef<HTMLElement>(null);
  const last = useRef({ top: 0, following: false, touchedAt: -Infinity, height: 0, grewAt: 0 });

  function settle(): void {
    if (!scroller.current) return;
    const { scrollTop: top, scrollHeight: height, clientHeight } = scroller.current;
    const now = performance.now();
    if (height !== last.current.height) Object.assign(last.current, { height, grewAt: now });
    const isReaders = now - last.current.touchedAt < GESTURE_MS || now - last.current.grewAt > GESTURE_MS;
    const wentUp = top < last.current.top && isReaders;
    const stays = isWhole && last.current.following && !wentUp;
    if (stays) scroller.current.scrollTo({ top: height });
    last.current.top = scroller.current.scrollTop;
    last.current.following = stays || (isWhole && height - top - clientHeight <= NEAR_END);
    setFollowing(last.current.following);
  }

  // The list reports its new height some frames after it has drawn a new row, which would be out of view until then.
  const keepEndInView = useEffectEvent(() => last.current.following && settle());
  useEffect(() => {
    const rows = new MutationObserver(keepEndInView);
    if (scroller.current) rows.observe(scroller.current, { childList: true, subtree: true });
    return () => rows.disconnect();
  }, []);

  function touch(): void {
    last.current.touchedAt = performance.now();
  }

  return [
    following,
    {
      scrollerRef: (element) => void (scroller.current = element as HTMLElement | null),
      atBottomStateChange: (atBottom) =>
        atBottom || last.current.following ? settle() : setFollowing(false),
      totalListHeightChanged: () => last.current.following && settle(),
      onScroll: settle,
      onWheel: ({ deltaY }) => deltaY < 0 && touch(),
      onPointerDown: touch,
      onTouchMove: touch,
      onKeyDown: touch,
      onFocus: touch,
    },
  ];
}
