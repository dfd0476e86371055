import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LineComment } from '../../hub/contract/companion/line-comments.ts';
import { spellOutHidden } from '../../hub/contract/hidden-characters.ts';
import { MAX_COMMENT } from '../../hub/contract/review-terms.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { draftFor, editDraft } from '../composer/drafts.ts';
import { showPath } from '../diffs/Diff.logic.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { IconButton } from '../ui/Button.tsx';
import { SEND_KEYS, strokeOf } from '../ui/keystrokes.ts';
import { useStore } from '../ui/store.ts';
import { isTouchScreen } from '../ui/touch.ts';
import { dropComments, useDraftComments, type DraftComment } from './comment-drafts.ts';

export function CommentEditor({ draft, autoFocus }: { draft: DraftComment; autoFocus?: boolean }): ReactNode {
  const store = draftFor(draft.place);
  const { body } = useStore(store);
  return (
    <div className="flex items-start gap-1">
      <textarea
        aria-label={`Your comment on line ${draft.line}`}
        placeholder="It is sent with your verdict."
        autoFocus={autoFocus}
        maxLength={MAX_COMMENT}
        value={body}
        className="field field-sizing-content min-h-14 min-w-0 flex-1 resize-none px-3 py-1.5 text-base"
        onChange={({ target }) => editDraft(store, { body: target.value })}
        // A tap opens one easily, and a phone has no Escape key to close it.
        onBlur={({ currentTarget }) =>
          isTouchScreen() && !currentTarget.form && !body.trim() && dropComments([draft])
        }
        onKeyDown={({ nativeEvent, currentTarget }) => {
          const stroke = strokeOf(nativeEvent);
          if (stroke === SEND_KEYS) currentTarget.form?.requestSubmit();
          const isDone = stroke === SEND_KEYS || stroke === 'Escape';
          if (!isDone || currentTarget.form) return;
          currentTarget.closest('tr')?.previousElementSibling?.querySelector('button')?.focus();
          if (body.trim() === '') dropComments([draft]);
        }}
      />
      <IconButton icon={Trash2} label="Delete this comment" onClick={() => dropComments([draft])} />
    </div>
  );
}

function Anchor({ path, side, line, quote }: Omit<LineComment, 'body'>): ReactNode {
  return (
    <div className="mb-1.5 text-xs wrap-anywhere">
      <p className="text-muted">
        <bdi className="font-mono">{showPath(path)}</bdi>, {side === 'old' && 'removed '}line {line}
      </p>
      {quote.trim() && (
        <code className="mt-1 block rounded-md bg-sunken px-2 py-1 font-mono whitespace-pre-wrap">
          {spellOutHidden(quote.trim())}
        </code>
      )}
    </div>
  );
}

export function SentComments({ comments }: { comments: LineComment[] }): ReactNode {
  if (comments.length === 0) return null;
  return (
    <ul aria-label="Comments on lines" className="mt-3 space-y-3 border-t pt-3">
      {comments.map(({ body, ...anchor }, index) => (
        <li key={index}>
          <Anchor {...anchor} />
          <Markdown source={body} />
        </li>
      ))}
    </ul>
  );
}

/** In a verdict's dialog: all that goes with it, also comments whose lines have changed since. */
export function DraftComments({ task }: { task: TaskRecord }): ReactNode {
  const drafts = useDraftComments(task);
  if (drafts.length === 0) return null;
  return (
    <ul aria-label="Your comments" className="max-h-[34vh] space-y-3 overflow-y-auto p-0.5">
      {drafts.map((draft) => (
        <li key={draft.place}>
          <Anchor {...draft} />
          <CommentEditor draft={draft} />
        </li>
      ))}
    </ul>
  );
}
