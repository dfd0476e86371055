import { useCallback, type RefCallback } from 'react';
import { useLocation } from 'react-router';

const places = new Map<string, number>();

/** A ref for an element that scrolls. Back returns to where it was left. */
export function useScrollPlace(): RefCallback<HTMLElement> {
  const { key } = useLocation();
  return useCallback(
    (element) => {
      element?.scrollTo({ top: places.get(key) ?? 0 });
      return () => void places.set(key, element?.scrollTop ?? 0);
    },
    [key],
  );
}
