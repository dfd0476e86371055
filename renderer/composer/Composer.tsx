import { useMutation } from '@tanstack/react-query';
import { Paperclip } from 'lucide-react';
import { useRef, type KeyboardEvent, type MouseEvent, type ReactNode, type RefObject } from 'react';
import { MAX_RECIPIENTS } from '../../hub/contract/limits.ts';
import { Keys } from '../commands/Keys.tsx';
import { useWorkers } from '../data/channel-queries.ts';
import { useDirectory } from '../data/directory.ts';
import { SharedWarning } from '../sharing/LinkedMessages.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { pickFiles, useIncomingFiles } from '../ui/files.ts';
import { SEND_KEYS, strokeOf } from '../ui/keystrokes.ts';
import { Problem } from '../ui/Problem.tsx';
import { StillWaiting } from '../ui/StillWaiting.tsx';
import { useStore, type Store } from '../ui/store.ts';
import { isTouchScreen } from '../ui/touch.ts';
import { addressees, recipients, sizeNote } from './Composer.logic.ts';
import { DraftFiles } from './DraftFiles.tsx';
import { editDraft, type Draft } from './drafts.ts';
import { Recipients } from './Recipients.tsx';
import { sendDraft, type Post } from './sending.ts';
import { useCompletion } from './useCompletion.tsx';
import { useUploads } from './useUploads.ts';

interface ComposerProps {
  store: Store<Draft>;
  channelId: string;
  /** The thread, or the message that it answers. Undefined for a new thread. */
  threadId?: string;
  label: string;
  placeholder: string;
  /** The ids of those whom the message answers. */
  answering?: string[];
  /** False while something beside the body is missing. */
  complete?: boolean;
  post: (fields: Post) => Promise<void>;
  /** Called with the first text that is typed into an empty draft. */
  onStart?: (text: string) => void;
  /** Shown above the text. */
  header?: ReactNode;
  /** Shown beside Send. */
  actions?: ReactNode;
  ref?: RefObject<HTMLTextAreaElement | null>;
}

/** It takes the files that are dropped or pasted in the `data-drop-zone` around it. */
export function Composer({
  store,
  channelId,
  threadId,
  label,
  placeholder,
  answering = [],
  complete = true,
  post,
  onStart,
  header,
  actions,
  ref,
}: ComposerProps): ReactNode {
  const ownInput = useRef<HTMLTextAreaElement>(null);
  const input = ref ?? ownInput;
  const { body, files } = useStore(store);
  const completion = useCompletion(input, channelId, body, (text) => editDraft(store, { body: text }));
  const uploads = useUploads(store, channelId);
  const filesHeld = useIncomingFiles(input, attach);

  const to = addressees(body, answering, useDirectory());
  const reached = recipients(body, to, useWorkers(channelId));
  const size = sizeNote(body);
  const send = useMutation({ mutationFn: () => sendDraft(store, to, post), onSuccess: uploads.reset });
  const withinLimits = !size?.over && reached.length <= MAX_RECIPIENTS;
  const ready = complete && body.trim() !== '' && withinLimits && !uploads.busy && !send.isPending;

  function attach(added: File[]): void {
    uploads.add(added);
    input.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const stroke = strokeOf(event.nativeEvent);
    if (completion.press(stroke)) event.preventDefault();
    else if (stroke === SEND_KEYS && ready) send.mutate();
    else if (stroke === 'Escape') {
      event.currentTarget.closest<HTMLElement>('[data-row]')?.focus();
      event.currentTarget.blur();
    }
  }

  return (
    <div
      data-composer
      className="relative scroll-my-2 rounded-lg border border-line-strong bg-raised has-[textarea:focus]:border-accent has-[textarea:focus]:ring-2 has-[textarea:focus]:ring-accent/15"
    >
      {header}
      <SharedWarning channelId={channelId} />
      <textarea
        {...completion.props}
        ref={input}
        aria-label={label}
        placeholder={files.length > 0 ? 'Add a few words to send this…' : placeholder}
        value={body}
        readOnly={send.isPending}
        onChange={(event) => {
          if (body === '') onStart?.(event.target.value);
          editDraft(store, { body: event.target.value });
          completion.follow();
        }}
        onKeyDown={onKeyDown}
        className="block field-sizing-content max-h-[calc(var(--visible-height,100vh)*0.4)] in-data-keyboard:max-h-[calc(var(--visible-height)*0.3)] w-full resize-none px-3 pt-2.5 pb-1 text-base outline-none in-[[role=dialog]]:min-h-28"
      />
      {completion.list}
      <DraftFiles store={store} uploading={uploads.busy} />
      <Problem error={uploads.error} className="px-3 py-1 whitespace-pre-line" />
      <StillWaiting isPending={send.isPending} className="px-3 py-1">
        Still sending. It will arrive only once.
      </StillWaiting>
      <Problem error={send.error} className="px-3 py-1" />
      <div className="flex flex-wrap items-center justify-end gap-2 pr-2 pb-2 pl-3">
        <p
          className={`min-w-0 flex-1 basis-56 space-x-1.5 text-xs wrap-anywhere text-muted ${actions ? 'max-sm:basis-full' : 'max-sm:basis-32'}`}
        >
          <Recipients channelId={channelId} threadId={threadId} recipients={reached} body={body} />
        </p>
        {size && (
          <span className={`text-xs tabular-nums ${size.over ? 'text-danger' : 'text-caution'}`}>
            {size.text}
          </span>
        )}
        {ready && <Keys command="send" />}
        <IconButton
          icon={Paperclip}
          label="Attach files"
          onClick={() => pickFiles({ multiple: true }, attach)}
        />
        {actions}
        <Button tone="primary" disabled={!ready} onMouseDown={keepKeyboard} onClick={() => send.mutate()}>
          Send
        </Button>
      </div>
      {filesHeld && (
        <p className="pointer-events-none absolute -inset-px grid place-items-center rounded-lg border border-dashed border-accent bg-accent-wash font-medium text-accent">
          Drop to attach
        </p>
      )}
    </div>
  );
}

/** Taking the focus would close a phone's keyboard, and move the button from under the finger. */
function keepKeyboard(event: MouseEvent): void {
  if (isTouchScreen()) event.preventDefault();
}
