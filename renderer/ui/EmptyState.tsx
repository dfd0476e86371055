import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps): ReactNode {
  return (
    <div className="m-auto flex max-w-md flex-col items-center px-6 pt-10 pb-24 text-center">
      <span className="card grid size-11 place-items-center text-muted">
        <Icon className="size-5" />
      </span>
      <h2 className="mt-4 text-base font-semibold">{title}</h2>
      <p className="mt-1 text-balance text-muted">{children}</p>
      {action && <div className="mt-5 max-w-full">{action}</div>}
    </div>
  );
}
