import { useRef, useState, type UIEvent } from 'react';
import type { VirtuosoProps } from 'react-virtuoso';

const NEAR_END = 48;

type ListProps = Pick<
  VirtuosoProps<unknown, unknown>,
  'atBottomThreshold' | 'atBottomStateChange' | 'totalListHeightChanged' | 'scrollerRef' | 'onScroll'
>;

/**
 * Whether the reader is at the end of the list, which then stays in view as rows come and grow. Only
 * scrolling up leaves it: the list's own idea of its bottom is lost when rows come faster than it settles.
 */
export function useFollowing(isWhole: boolean): [following: boolean | undefined, props: ListProps] {
  const [following, setFollowing] = useState<boolean>();
  const scroller = useRef<HTMLElement>(null);
  const last = useRef({ top: 0, height: 0, following: false });

  function follow(on: boolean): void {
    last.current.following = on;
    setFollowing(on);
  }

  return [
    following,
    {
      scrollerRef: (element) => void (scroller.current = element as HTMLElement | null),
      atBottomThreshold: NEAR_END,
      atBottomStateChange(atBottom) {
        if (atBottom || !isWhole || !last.current.following) follow(atBottom);
      },
      onScroll({ currentTarget: { scrollTop: top, scrollHeight: height, clientHeight } }: UIEvent) {
        const wentUp = top < last.current.top && height >= last.current.height;
        if (wentUp && height - top - clientHeight > NEAR_END) follow(false);
        Object.assign(last.current, { top, height });
      },
      totalListHeightChanged() {
        if (isWhole && last.current.following)
          scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
      },
    },
  ];
}
