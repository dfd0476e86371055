import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, useSyncExternalStore } from 'react';
import { connection } from '../data/live.ts';
import { hub } from '../data/session.ts';
import { notify, notifyFailure } from '../ui/Notices.tsx';
import { useStore } from '../ui/store.ts';

/** In milliseconds. Each mark has the lists fetched again, so none is made until the scrolling pauses. */
const PAUSE = 500;

function mark(thread: string, through: number): Promise<unknown> {
  return hub().markThread({ thread, through, dismiss_news: true });
}

/** All of it, however little has been loaded. */
export function markThreadRead(thread: string): Promise<void> {
  return mark(thread, Number.MAX_SAFE_INTEGER).then(() => notify('Marked read.'), notifyFailure);
}

/** Marks a thread read as far as the person has got: at once at its end, else when they pause or leave. */
export function useMarkRead(thread: string, reached: number, atEnd: boolean): void {
  const hidden = useSyncExternalStore(watchVisibility, () => document.hidden);
  const { away } = useStore(connection);
  const [marked, setMarked] = useState(0);
  const { mutate, isPending, isError, reset } = useMutation({
    mutationFn: (through: number) => mark(thread, through),
    onSuccess: (_, through) => setMarked(through),
  });
  const isDue = !hidden && !away && reached > marked;

  useEffect(() => {
    // A mark that failed is made again after an outage, or when the person reads on.
    if (isError) return reset;
    if (!isDue || isPending) return undefined;
    const timer = setTimeout(() => mutate(reached), atEnd ? 0 : PAUSE);
    return () => clearTimeout(timer);
  }, [isDue, away, isPending, isError, reached, atEnd, mutate, reset]);

  const leave = useEffectEvent(() => void (isDue && mark(thread, reached).catch(() => {})));
  useEffect(() => () => leave(), []);
}

function watchVisibility(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}
