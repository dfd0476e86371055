import { CircleAlert } from 'lucide-react';
import { use, useState, type ReactNode } from 'react';
import { Unreachable } from '../../hub/client/transport.ts';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import { Button } from './Button.tsx';
import { ChangeNotice } from './ChangedMeanwhile.tsx';
import { EmptyState } from './EmptyState.tsx';
import { explain, type Labels } from './explain.ts';
import { isHubAnswering } from './hub-answering.ts';
import { useStore } from './store.ts';

interface ProblemProps {
  error: Error | null;
  labels?: Labels;
  className?: string;
}

/** Why an action failed, shown beside its control. */
export function Problem({ error, labels, className = '' }: ProblemProps): ReactNode {
  const isBack = useStore(isHubAnswering) && error instanceof Unreachable;
  if (!error) return null;
  return (
    <p
      role="alert"
      className={`flex gap-1.5 text-xs wrap-anywhere whitespace-pre-line ${isBack ? 'text-caution' : 'text-danger'} ${className}`}
    >
      <CircleAlert />
      {isBack ? 'The hub is back, and has not confirmed this. Try again.' : explain(error, labels)}
    </p>
  );
}

/** The same in a dialog, with what has changed since it opened. That stands in for the difference that a refusal lists. */
export function DialogProblem({ error, labels }: ProblemProps): ReactNode {
  const notice = use(ChangeNotice);
  // Once the person has dealt with the change, the refusal that it caused is over too.
  const [explained, setExplained] = useState<Error | null>(null);
  if (notice && error !== explained) setExplained(error);
  if (!notice) return error !== explained && <Problem error={error} labels={labels} />;
  return (
    <>
      {notice}
      <Problem error={error && new ExplainedError(explain(error, labels).split('\n')[0])} />
    </>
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
