import type { ReactNode } from 'react';

interface GroupProps {
  title: string;
  count?: number;
  /** A button for the whole group. */
  action?: ReactNode;
  children: ReactNode;
}

/** A titled part of a screen's list. */
export function Group({ title, count = 0, action, children }: GroupProps): ReactNode {
  return (
    <section aria-label={title}>
      <div className="mb-2.5 flex items-center justify-between gap-2 [&>button]:-my-1">
        <h2 className="min-w-0 font-semibold">
          <bdi>{title}</bdi>{' '}
          {count > 0 && <span className="ml-1 font-normal text-muted tabular-nums">{count}</span>}
        </h2>
        {action}
      </div>
      {children}
    </section>
  );
}
