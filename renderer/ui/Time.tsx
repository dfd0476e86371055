import type { ReactNode } from 'react';
import { MINUTE } from '../../hub/contract/limits.ts';
import { createStore, useStore } from '../data/store.ts';
import { age, inFull, moment } from './Time.logic.ts';

/** One timer moves every time on screen. */
const now = createStore(new Date());
setInterval(() => now.set(new Date()), MINUTE / 2);

const FORMATS = { age, moment };

export function Time({ at, as }: { at: string; as: keyof typeof FORMATS }): ReactNode {
  const then = new Date(at);
  return (
    <time
      dateTime={at}
      title={inFull(then)}
      className="shrink-0 text-xs whitespace-nowrap text-muted tabular-nums"
    >
      {FORMATS[as](then, useStore(now))}
    </time>
  );
}
