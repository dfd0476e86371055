import { useEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { Button } from './Button.tsx';
import { fieldsAtFault, type Labels } from './explain.ts';
import { DialogProblem } from './Problem.tsx';
import { StillWaiting } from './StillWaiting.tsx';
import { useOnce } from './useOnce.ts';

interface FormProps {
  ref?: RefObject<HTMLFormElement | null>;
  /** The words on its button. */
  action: string;
  submit: { mutate: () => void; isPending: boolean; error: Error | null };
  /** False while something is missing. */
  complete?: boolean;
  /** Shown before the button. */
  beside?: ReactNode;
  children: ReactNode;
}

export function Form({ ref, action, submit, complete = true, beside, children }: FormProps): ReactNode {
  const send = useOnce(submit);
  const ownForm = useRef<HTMLFormElement>(null);
  const form = ref ?? ownForm;
  const [labels, setLabels] = useState<Labels>();
  useEffect(() => pointAtFault(form.current, submit.error), [form, submit.error]);
  return (
    <form
      ref={form}
      className="grid grid-cols-1 gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        // React would pass it on to the form of the dialog below this one.
        event.stopPropagation();
        setLabels(labelsIn(event.currentTarget));
        // A key can submit a form whose button is disabled.
        if (complete) send();
      }}
    >
      {children}
      <StillWaiting isPending={submit.isPending} />
      <DialogProblem error={submit.error} labels={labels} />
      <div className="flex flex-wrap items-center justify-end gap-2">
        {beside}
        <Button type="submit" tone="primary" disabled={!complete || submit.isPending}>
          {action}
        </Button>
      </div>
    </form>
  );
}

function labelsIn(form: HTMLFormElement): Labels {
  const fields = form.querySelectorAll<HTMLInputElement>('label [name]');
  return new Map(
    Array.from(fields, ({ name, labels }) => [name, labels?.[0]?.firstChild?.textContent ?? '']),
  );
}

/** Marks the field that a refusal is about, and puts the focus there. Returns what takes the mark away. */
function pointAtFault(form: HTMLFormElement | null, error: Error | null): (() => void) | undefined {
  const field = fieldsAtFault(error)
    .map((name) => form?.elements.namedItem(name))
    .find((each) => each instanceof HTMLElement);
  if (!field) return undefined;
  const unmark = (): void => field.removeAttribute('aria-invalid');
  field.setAttribute('aria-invalid', 'true');
  field.addEventListener('input', unmark, { once: true });
  field.closest('details')?.setAttribute('open', '');
  field.focus();
  return unmark;
}
