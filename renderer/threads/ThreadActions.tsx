import { useState, type ReactNode } from 'react';
import { MAX_TITLE_CHARACTERS } from '../../hub/contract/limits.ts';
import { CommandButton, CommandMenu } from '../commands/CommandControls.tsx';
import { useCommands } from '../commands/offers.ts';
import { commands, type CommandId } from '../commands/table.ts';
import { useDirectory } from '../data/directory.ts';
import { hub } from '../data/session.ts';
import { Badge } from '../ui/Badge.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { saveFile } from '../ui/files.ts';
import { FormDialog } from '../ui/FormDialog.tsx';
import { notifyFailure } from '../ui/Notices.tsx';
import { focusedRow } from '../ui/rows.ts';
import { TextField } from '../ui/TextField.tsx';
import { RedactDialog, type Redaction } from './RedactDialog.tsx';
import { exportName, type LoadedThread } from './Thread.logic.ts';
import { markThreadRead } from './useMarkRead.ts';
import { useAttention } from './useThread.ts';

interface ThreadActionsProps {
  loaded: LoadedThread;
  canPost: boolean;
  /** More commands, for the top of the menu. */
  before?: CommandId[];
}

export function ThreadActions({ loaded, canPost, before = [] }: ThreadActionsProps): ReactNode {
  const { thread, title, state, attention } = loaded;
  const { isLocalOwner } = useDirectory();
  const setAttention = useAttention(loaded);
  const [open, setOpen] = useState<'retitle' | 'resolve' | null>(null);
  const [redacting, setRedacting] = useState<Redaction | null>(null);
  const close = (): void => setOpen(null);
  const save = async (): Promise<void> => saveFile(exportName(title), await hub().exportThread({ thread }));
  const canRetitle = canPost && loaded.kind === 'plain';
  const canResolve = canRetitle && state === 'open';
  useCommands({
    retitle: canRetitle && (() => setOpen('retitle')),
    resolve: canResolve && (() => setOpen('resolve')),
    follow: attention !== 'followed' && (() => setAttention('followed')),
    unfollow: attention === 'followed' && (() => setAttention('normal')),
    mute: attention !== 'muted' && (() => setAttention('muted')),
    unmute: attention === 'muted' && (() => setAttention('normal')),
    redact:
      isLocalOwner &&
      (() => setRedacting({ text: String(getSelection() ?? '').trim(), message: focusedRow()?.dataset.row })),
    markRead: () => markThreadRead(thread),
    export: () => save().catch(notifyFailure),
  });

  return (
    <>
      {attention !== 'normal' && (
        <Badge tone={attention === 'followed' ? 'accent' : 'neutral'}>{attention}</Badge>
      )}
      {canResolve && <CommandButton command="resolve" tone="quiet" className="max-lg:hidden" />}
      <CommandMenu
        label="Thread actions"
        items={[
          ...before,
          'markRead',
          'follow',
          'unfollow',
          'mute',
          'unmute',
          'retitle',
          'resolve',
          'copyLink',
          'export',
          'redact',
        ]}
      />
      {redacting && <RedactDialog thread={thread} start={redacting} onClose={() => setRedacting(null)} />}
      {open === 'retitle' && <RetitleDialog loaded={loaded} onClose={close} />}
      {open === 'resolve' && (
        <ConfirmDialog
          title="Resolve this thread?"
          description="It cannot be reopened, though anyone can still write in it."
          action="Resolve"
          tone="primary"
          run={() => hub().changeThread({ thread, state: 'resolved' })}
          onClose={close}
        />
      )}
    </>
  );
}

function RetitleDialog({ loaded, onClose }: { loaded: LoadedThread; onClose: () => void }): ReactNode {
  return (
    <FormDialog
      title={commands.retitle.title}
      description="Everyone in the channel sees the new title."
      action="Rename"
      run={({ title = '' }) => hub().changeThread({ thread: loaded.thread, title: title.trim() })}
      onClose={onClose}
    >
      <TextField
        name="title"
        label="Title"
        maxLength={MAX_TITLE_CHARACTERS}
        defaultValue={loaded.title}
        required
      />
    </FormDialog>
  );
}
