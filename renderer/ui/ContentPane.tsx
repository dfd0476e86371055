import type { ReactNode } from 'react';

/** A document that fills the rest of the screen. It takes the focus, so that keys can scroll it. */
export function ContentPane({
  label = 'Content',
  children,
}: {
  label?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div
      role="region"
      aria-label={label}
      tabIndex={0}
      className="relative flex-1 overflow-y-auto -outline-offset-2"
    >
      <div className="column space-y-7 py-6">{children}</div>
    </div>
  );
}
