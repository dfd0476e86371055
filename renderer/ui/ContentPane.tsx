import type { ReactNode } from 'react';

/** A document that fills the rest of the screen. It takes the focus, so that keys can scroll it. */
export function ContentPane({ children }: { children: ReactNode }): ReactNode {
  return (
    <div
      role="region"
      aria-label="Content"
      tabIndex={0}
      className="relative flex-1 overflow-y-auto -outline-offset-2"
    >
      <div className="column py-6">{children}</div>
    </div>
  );
}
