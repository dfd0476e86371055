import type { ReactNode } from 'react';

interface GroupProps {
  title: string;
  count?: number;
  children: ReactNode;
}

/** A titled part of a screen's list. */
export function Group({ title, count = 0, children }: GroupProps): ReactNode {
  return (
    <section aria-label={title}>
      <h2 className="mb-2.5 font-semibold">
        <bdi>{title}</bdi>{' '}
        {count > 0 && <span className="ml-1 font-normal text-muted tabular-nums">{count}</span>}
      </h2>
      {children}
    </section>
  );
}
