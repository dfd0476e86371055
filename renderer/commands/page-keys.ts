const PAGE_KEYS = new Set(['PageDown', 'PageUp', 'ArrowDown', 'ArrowUp', 'Home', 'End', ' ']);

/**
 * A browser scrolls what holds the focus, and a screen that was opened by a key holds none. So just before the
 * browser acts on such a key, the focus moves into the first part of the screen that can scroll.
 */
export function aimPageKey({ key, target }: KeyboardEvent): void {
  if (!PAGE_KEYS.has(key) || !(target instanceof Element) || !target.matches('body, nav a')) return;
  const scroller = [
    ...document.querySelectorAll<HTMLElement>('main :is(.overflow-y-auto, [data-virtuoso-scroller])'),
  ].find((each) => each.scrollHeight > each.clientHeight);
  if (!scroller) return;
  if (!scroller.hasAttribute('tabindex')) scroller.tabIndex = -1;
  scroller.style.outlineOffset = '-2px';
  scroller.focus({ preventScroll: true });
}
