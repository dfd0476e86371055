import type { ReactNode } from 'react';
import { SECOND } from '../../hub/contract/limits.ts';
import { explain } from './explain.ts';
import { createStore, useStore } from './store.ts';

interface Notice {
  text: string;
  undo?: () => Promise<unknown>;
}

const notice = createStore<Notice | null>(null);
let timer: ReturnType<typeof setTimeout> | undefined;

/** Says how a command went that has no control to say it beside. */
export function notify(text: string, duration = 3 * SECOND, undo?: Notice['undo']): void {
  notice.set({ text, undo });
  clearTimeout(timer);
  timer = setTimeout(() => notice.set(null), duration);
}

export function notifyFailure(error: Error): void {
  notify(explain(error), 10 * SECOND);
}

export function notifyWithUndo(text: string, undo: () => Promise<unknown>): void {
  notify(text, 15 * SECOND, undo);
}

/** Undoes what the notice on screen reports, if that can be undone. */
export function useUndo(): (() => void) | undefined {
  const undo = useStore(notice)?.undo;
  if (!undo) return undefined;
  return () => {
    notice.set(null);
    undo().catch(notifyFailure);
  };
}

/** `otherwise` is shown while there is no notice. */
export function Notices({ otherwise }: { otherwise?: string }): ReactNode {
  const text = useStore(notice)?.text ?? otherwise;
  const undo = useUndo();
  return (
    <div
      role="status"
      className="pointer-events-none fixed inset-x-3 top-[calc(var(--visible-top,0px)+env(safe-area-inset-top)+0.875rem)] z-30 flex justify-center"
    >
      {text && (
        <p className="flex max-w-md items-baseline gap-4 rounded-lg bg-ink px-3.5 py-2 text-page shadow-float">
          {text}
          {undo && (
            <button
              type="button"
              className="touch-target pointer-events-auto cursor-pointer font-semibold underline"
              onClick={undo}
            >
              Undo
            </button>
          )}
        </p>
      )}
    </div>
  );
}
