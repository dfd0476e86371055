import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Unreachable } from '../../hub/client/transport.ts';
import { Button } from './Button.tsx';
import { EmptyState } from './EmptyState.tsx';

export function explain(error: Error): string {
  return error instanceof Unreachable ? 'The hub did not answer. Try again once it is back.' : error.message;
}

/** Why an action failed, shown beside its control. */
export function Problem({ error, className = '' }: { error: Error | null; className?: string }): ReactNode {
  if (!error) return null;
  return (
    <p role="alert" className={`flex gap-1.5 text-xs wrap-anywhere text-danger ${className}`}>
      <CircleAlert />
      {explain(error)}
    </p>
  );
}

interface NotLoadedProps {
  what: string;
  query: { error: Error | null; refetch: () => Promise<unknown> };
}

/** Stands in for data that has not come. It is blank while loading: a spinner would only flicker. */
export function NotLoaded({ what, query }: NotLoadedProps): ReactNode {
  if (!query.error) return null;
  return (
    <EmptyState
      icon={CircleAlert}
      title={`Could not load ${what}`}
      action={<Button onClick={() => void query.refetch()}>Try again</Button>}
    >
      {explain(query.error)}
    </EmptyState>
  );
}
