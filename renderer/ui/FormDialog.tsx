import { useMutation } from '@tanstack/react-query';
import { useRef, type ComponentProps, type ReactNode } from 'react';
import { Dialog } from './Dialog.tsx';
import { Form } from './Form.tsx';
import { dropFormDraft, FormDraft } from './FormDraft.tsx';

export interface FormDialogProps extends ComponentProps<typeof Dialog> {
  /** The words on its button. */
  action: string;
  /** False while it cannot be sent. */
  complete?: boolean;
  /** Names what is being written. With it, the text of the named fields outlives the dialog until it is sent. */
  draft?: string;
  /** Shown before the button. */
  beside?: ReactNode;
  /** Is given each named field's text. */
  run: (fields: Partial<Record<string, string>>) => Promise<unknown>;
}

/** A form whose fields keep their own state. It stays open, with the reason, if the hub refuses. */
export function FormDialog({
  action,
  complete,
  draft,
  beside,
  run,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const submit = useMutation({
    mutationFn: () =>
      run(Object.fromEntries(new FormData(form.current ?? undefined)) as Record<string, string>),
    onSuccess() {
      if (draft) dropFormDraft(draft);
      dialog.onClose();
    },
  });
  return (
    <Dialog {...dialog}>
      <Form
        ref={form}
        action={action}
        submit={submit}
        complete={complete}
        beside={draft ? <FormDraft place={draft} onClose={dialog.onClose} /> : beside}
      >
        {children}
      </Form>
    </Dialog>
  );
}
