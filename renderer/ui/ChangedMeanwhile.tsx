import { createContext, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { loadable } from './loadable.tsx';
import { Note } from './Note.tsx';

const Differences = loadable(async () => (await import('./Differences.tsx')).Differences);

/** Texts by their labels. */
export type Texts = Record<string, string>;

/** What the dialog below shows above its button once its subject has changed. It explains a refusal better than the hub's text. */
export const ChangeNotice = createContext<ReactNode>(null);

export function changedLabels(before: Texts, after: Texts): string[] {
  return Object.keys(after).filter((label) => before[label] !== after[label]);
}

interface ChangedMeanwhileProps {
  before: Texts;
  after: Texts;
  /** The way forward. */
  action?: [label: string, run: () => void];
  /** What happened, and what to do. */
  children: ReactNode;
}

export function ChangedMeanwhile({ before, after, action, children }: ChangedMeanwhileProps): ReactNode {
  return (
    <section aria-label="Changed meanwhile" className="grid grid-cols-1 gap-3">
      <Note caution>
        <p role="status">{children}</p>
        {action && (
          <Button className="text-ink" onClick={action[1]}>
            {action[0]}
          </Button>
        )}
      </Note>
      <div
        role="group"
        aria-label="What changed"
        tabIndex={0}
        className="relative grid max-h-64 grid-cols-1 gap-3 overflow-y-auto"
      >
        {changedLabels(before, after).map((label) => (
          <div key={label} className="grid grid-cols-1 gap-1.5">
            <h3 className="font-medium">{label}</h3>
            <Differences before={before[label] ?? ''} after={after[label] ?? ''} />
          </div>
        ))}
      </div>
    </section>
  );
}
