import type { ReactNode } from 'react';
import { Dialog } from '../ui/Dialog.tsx';
import { Keys, pressesOf } from './Keys.tsx';
import { commandIds, commands, GROUPS } from './table.ts';

/** The keys that are used most come first. */
const FIRST = ['General', 'Go to', 'Inbox', 'Thread', 'Agent', 'Task', 'Channel'] as const;
const ORDER = [...new Set([...FIRST, ...GROUPS])];

export function KeysDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog
      wide
      title={commands.keys.title}
      description="Single keys do nothing while you type. Esc leaves the text box and keeps your draft."
      onClose={onClose}
    >
      <div className="-mb-5 gap-x-10 sm:columns-2">
        {ORDER.map((group) => (
          <section key={group} className="break-inside-avoid pb-5">
            <h3 className="mb-1 text-xs font-medium text-muted">{group}</h3>
            <dl>
              {commandIds
                .filter((id) => commands[id].group === group && commands[id].keys)
                .map((id) => (
                  <div key={id} className="flex h-7 items-center justify-between">
                    <dt>{commands[id].title}</dt>
                    <dd>
                      <Keys command={id} />
                      <span className="sm:sr-only">{pressesOf(id).join(' then ')}</span>
                    </dd>
                  </div>
                ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
