import { useCallback, type RefCallback } from 'react';
import { useLocation } from 'react-router';
import { allRows } from './rows.ts';

const places = new Map<string, { top: number; row: number }>();

/** A ref for an element that scrolls. Back returns to where it was left, and to the row that the keyboard was on. */
export function useScrollPlace(): RefCallback<HTMLElement> {
  const { key } = useLocation();
  return useCallback(
    (element) => {
      const { top, row } = places.get(key) ?? { top: 0, row: -1 };
      element?.scrollTo({ top });
      const rows = allRows();
      rows[Math.min(row, rows.length - 1)]?.focus({ preventScroll: true });
      return () =>
        void places.set(key, {
          top: element?.scrollTop ?? 0,
          row: allRows().findIndex((each) => each.matches(':focus-visible')),
        });
    },
    [key],
  );
}
