import { useMutation } from '@tanstack/react-query';
import type { KeyboardEvent, ReactNode, Ref } from 'react';
import { ApiError } from '../../hub/contract/errors.ts';
import { newId } from '../../hub/contract/ids.ts';
import { useStore, type Store } from '../data/store.ts';
import { useDirectory } from '../members/directory.ts';
import { mentionLabel } from '../members/members.logic.ts';
import { Button } from '../ui/Button.tsx';
import { Kbd } from '../ui/Kbd.tsx';
import { Problem } from '../ui/Problem.tsx';
import { isComposing } from '../ui/shortcuts.ts';
import { recipients, sizeNote } from './Composer.logic.ts';
import { blankDraft, editDraft, type Draft } from './drafts.ts';

const SEND_KEYS = navigator.userAgent.includes('Mac') ? '⌘ Enter' : 'Ctrl Enter';

interface ComposerProps {
  store: Store<Draft>;
  label: string;
  placeholder: string;
  /** The ids of those whom the message answers. */
  answering?: string[];
  /** False while something beside the body is missing. */
  complete?: boolean;
  post: (draft: Draft, to: string[]) => Promise<void>;
  /** Shown above the text. */
  header?: ReactNode;
  /** Shown beside Send. */
  actions?: ReactNode;
  ref?: Ref<HTMLTextAreaElement>;
}

export function Composer({
  store,
  label,
  placeholder,
  answering = [],
  complete = true,
  post,
  header,
  actions,
  ref,
}: ComposerProps): ReactNode {
  const directory = useDirectory();
  const draft = useStore(store);
  const to = recipients(draft.body, answering, directory);
  const size = sizeNote(draft.body);
  const send = useMutation({ mutationFn: () => sendDraft(store, (sent) => post(sent, to)) });
  const ready = complete && draft.body.trim() !== '' && !size?.over && !send.isPending;

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === 'Enter' && (event.metaKey || event.ctrlKey) && ready) send.mutate();
    if (event.key === 'Escape') {
      event.currentTarget.closest<HTMLElement>('[data-row]')?.focus();
      event.currentTarget.blur();
    }
  }

  return (
    <div className="rounded-lg border border-line-strong bg-raised has-[textarea:focus]:border-accent has-[textarea:focus]:ring-2 has-[textarea:focus]:ring-accent/15">
      {header}
      <textarea
        ref={ref}
        aria-label={label}
        placeholder={placeholder}
        value={draft.body}
        readOnly={send.isPending}
        onChange={(event) => editDraft(store, { body: event.target.value })}
        onKeyDown={onKeyDown}
        className="block field-sizing-content max-h-[40vh] w-full resize-none px-3 pt-2.5 pb-1 text-base outline-none in-[[role=dialog]]:min-h-28"
      />
      <Problem error={send.error} className="px-3 py-1" />
      <div className="flex items-center gap-2 pr-2 pb-2 pl-3">
        <span className="min-w-0 flex-1 truncate text-xs text-muted">
          {to.length > 0
            ? `To ${to.map((family) => mentionLabel(directory.profiles, { family })).join(', ')}`
            : 'Markdown works. Write @handle to address an agent.'}
        </span>
        {size && (
          <span className={`text-xs tabular-nums ${size.over ? 'text-danger' : 'text-caution'}`}>
            {size.text}
          </span>
        )}
        {ready && <Kbd>{SEND_KEYS}</Kbd>}
        {actions}
        <Button tone="primary" disabled={!ready} onClick={() => send.mutate()}>
          Send
        </Button>
      </div>
    </div>
  );
}

async function sendDraft(store: Store<Draft>, post: (draft: Draft) => Promise<void>): Promise<void> {
  try {
    await post(store.get());
    store.set(blankDraft());
  } catch (error) {
    if (!(error instanceof ApiError && error.code === 'MESSAGE_CHANGED')) throw error;
    // An earlier try got through although its reply did not, and the text has been edited since.
    editDraft(store, { message: newId('msg') });
    throw new Error('Your earlier version did arrive. Send again to post this one as well.', {
      cause: error,
    });
  }
}
