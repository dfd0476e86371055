import { useEffectEvent, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import * as z from 'zod/mini';
import { Button } from './Button.tsx';
import { draftStore } from './draft-stores.ts';
import { notifyWithUndo } from './Notices.tsx';
import { useStore, type Store } from './store.ts';

/** The fields that were changed, by their names: what each held before, and what was typed. */
const storedEdits = z.record(z.string(), z.object({ before: z.string(), typed: z.string() }));
type Edits = z.infer<typeof storedEdits>;

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
const KEPT_FIELDS = ':is(textarea, select, input:not([type]))[name]';

function editsAt(place: string): Store<Edits> {
  return draftStore(`form ${place}`, {
    read: (stored) => storedEdits.safeParse(stored).data,
    blank: () => ({}),
    isBlank: (edits) => Object.keys(edits).length === 0,
  });
}

export function useHasFormDraft(place: string): boolean {
  return Object.keys(useStore(editsAt(place))).length > 0;
}

export function dropFormDraft(place: string): void {
  editsAt(place).set({});
}

interface FormDraftProps {
  place: string;
  /** What a field gets if it has changed since its draft was typed. By default, the draft. */
  combine?: (name: string, edit: Edits[string], now: string) => string;
  onClose: () => void;
}

/** Keeps what is typed in the named fields of the form around it, and puts that back. It never keeps a password. */
export function FormDraft({ place, combine, onClose }: FormDraftProps): ReactNode {
  const store = editsAt(place);
  const hasDraft = useHasFormDraft(place);
  const anchor = useRef<HTMLDivElement>(null);
  const [isCombined, setCombined] = useState(false);

  const restore = useEffectEvent((field: Field, initial: string) => {
    const edit = store.get()[field.name];
    const isOutdated = edit && combine && edit.before !== initial;
    if (isOutdated) setCombined(true);
    const value = isOutdated ? combine(field.name, edit, initial) : (edit?.typed ?? initial);
    if (field.value === value) return;
    field.value = value;
    // React keeps a select's value itself.
    if (field instanceof HTMLSelectElement) field.dispatchEvent(new Event('change', { bubbles: true }));
  });

  useLayoutEffect(() => {
    const form = anchor.current?.closest('form');
    const fields = Array.from(form?.querySelectorAll<Field>(KEPT_FIELDS) ?? [], (field) => ({
      field,
      before: field.value,
    }));
    const restoreAll = (): void => fields.forEach(({ field, before }) => restore(field, before));
    function keep(): void {
      const changed = fields.filter(({ field, before }) => field.value !== before);
      store.set(
        Object.fromEntries(changed.map(({ field, before }) => [field.name, { before, typed: field.value }])),
      );
    }
    restoreAll();
    form?.addEventListener('input', keep);
    const stopFollowing = store.subscribe(restoreAll);
    return () => {
      stopFollowing();
      form?.removeEventListener('input', keep);
    };
  }, [store]);

  function discard(): void {
    const edits = store.get();
    store.set({});
    onClose();
    notifyWithUndo('Draft discarded.', async () => store.set(edits));
  }

  return (
    <div ref={anchor} className="flex min-w-0 flex-1 items-center gap-1 text-xs">
      {hasDraft && (
        <>
          <span className={isCombined ? 'text-caution' : 'text-muted'}>
            {isCombined ? 'Your draft, combined with newer changes.' : 'Your draft is kept.'}
          </span>
          <Button tone="quiet" onClick={discard}>
            Discard
          </Button>
        </>
      )}
    </div>
  );
}
