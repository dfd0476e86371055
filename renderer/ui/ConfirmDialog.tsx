import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { DialogProblem } from './Problem.tsx';
import { StillWaiting } from './StillWaiting.tsx';
import { useOnce } from './useOnce.ts';

interface ConfirmDialogProps {
  title: string;
  /** What will follow. */
  description: string;
  /** The words on the button. */
  action: string;
  tone?: 'danger' | 'primary';
  run: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks before something that cannot be undone. It stays open, with the reason, if the hub refuses. */
export function ConfirmDialog({
  action,
  tone = 'danger',
  run,
  children,
  ...dialog
}: ConfirmDialogProps): ReactNode {
  const confirm = useMutation({ mutationFn: run, onSuccess: dialog.onClose });
  const send = useOnce(confirm);
  return (
    <Dialog {...dialog}>
      {children}
      <StillWaiting isPending={confirm.isPending} />
      <DialogProblem error={confirm.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={dialog.onClose}>Cancel</Button>
        <Button tone={tone} autoFocus={tone === 'primary'} disabled={confirm.isPending} onClick={send}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}

interface ConfirmButtonProps extends Omit<ConfirmDialogProps, 'onClose' | 'children'> {
  label: string;
  quiet?: boolean;
}

/** A button that asks before it acts. */
export function ConfirmButton({ label, quiet, ...dialog }: ConfirmButtonProps): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button tone={quiet ? 'quiet' : 'plain'} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {asking && <ConfirmDialog {...dialog} onClose={() => setAsking(false)} />}
    </>
  );
}
