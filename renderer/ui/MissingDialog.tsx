import type { ReactNode } from 'react';
import { Dialog } from './Dialog.tsx';
import { CodeMissing } from './loadable.tsx';

/** Stands in for a dialog whose code could not be fetched. */
export function MissingDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Not available yet" description="Nothing was changed." onClose={onClose}>
      <CodeMissing />
    </Dialog>
  );
}
