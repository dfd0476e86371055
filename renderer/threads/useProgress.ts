import { useEffect, useEffectEvent, useState, type RefObject } from 'react';

/**
 * The `channel_seq` of the last item whose end the person has had in view, or 0. The items are the elements with
 * `data-seq`. Someone who came in below `firstUnread`, as from a search, has read nothing until they go up to it.
 */
export function useProgress(
  frame: RefObject<HTMLElement | null>,
  firstUnread: number | undefined,
  startsAbove: boolean,
): number {
  const [{ isReading, reached }, setProgress] = useState({ isReading: startsAbove, reached: 0 });

  const measure = useEffectEvent((element: HTMLElement) => {
    const view = element.getBoundingClientRect();
    const inView = [...element.querySelectorAll<HTMLElement>('[data-seq]')]
      // The list hides its rows until it has scrolled to where it starts.
      .filter((item) => getComputedStyle(item).visibility === 'visible')
      .map((item) => ({ seq: Number(item.dataset.seq), bottom: item.getBoundingClientRect().bottom }))
      .filter(({ bottom }) => bottom > view.top);
    const first = inView[0]?.seq ?? Infinity;
    const last = inView.findLast(({ bottom }) => bottom <= view.bottom + 1)?.seq ?? 0;
    if ((isReading || first <= (firstUnread ?? 0)) && last > reached)
      setProgress({ isReading: true, reached: last });
  });

  useEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    let request = 0;
    const schedule = (): void => {
      cancelAnimationFrame(request);
      request = requestAnimationFrame(() => measure(element));
    };
    const rows = new MutationObserver(schedule);
    rows.observe(element, { subtree: true, attributeFilter: ['style'] });
    element.addEventListener('scroll', schedule, true);
    return () => {
      cancelAnimationFrame(request);
      rows.disconnect();
      element.removeEventListener('scroll', schedule, true);
    };
  }, [frame]);
  return reached;
}
