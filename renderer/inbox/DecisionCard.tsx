import type { ReactNode } from 'react';
import { Avatar } from '../members/Member.tsx';
import { Problem } from '../ui/Problem.tsx';

interface DecisionCardProps {
  /** The id of the member it is about. */
  about: string;
  title: ReactNode;
  detail: ReactNode;
  error: Error | null;
  /** The buttons that decide it. */
  children: ReactNode;
}

export function DecisionCard({ about, title, detail, error, children }: DecisionCardProps): ReactNode {
  return (
    <article data-row tabIndex={-1} className="card flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3">
      <Avatar id={about} />
      <div className="min-w-0 flex-1 basis-56 wrap-anywhere">
        <h3 className="text-base font-semibold">{title}</h3>
        <p className="text-muted">{detail}</p>
        <Problem error={error} className="mt-1" />
      </div>
      <div className="ml-auto flex gap-2">{children}</div>
    </article>
  );
}
