import type { ReactNode } from 'react';
import { SECOND } from '../../hub/contract/limits.ts';
import { createStore, useStore } from '../data/store.ts';
import { explain } from './Problem.tsx';

const notice = createStore('');
let timer: ReturnType<typeof setTimeout> | undefined;

/** Says how a command went that has no control to say it beside. */
export function notify(text: string, duration = 3 * SECOND): void {
  notice.set(text);
  clearTimeout(timer);
  timer = setTimeout(() => notice.set(''), duration);
}

export function notifyFailure(error: Error): void {
  notify(explain(error), 10 * SECOND);
}

export function Notices(): ReactNode {
  const text = useStore(notice);
  return (
    <div role="status" className="pointer-events-none fixed inset-x-3 top-16 z-30 flex justify-center">
      {text && <p className="max-w-md rounded-lg bg-ink px-3.5 py-2 text-page shadow-float">{text}</p>}
    </div>
  );
}
