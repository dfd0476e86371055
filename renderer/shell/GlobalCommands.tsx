import { useEffect, useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { listenForKeys } from '../commands/keyboard.ts';
import { KeysDialog } from '../commands/KeysDialog.tsx';
import { useCommands } from '../commands/offers.ts';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { useSeats, useUnread } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { theme } from '../settings/theme.ts';
import { MarkAllDialog } from '../threads/MarkAllDialog.tsx';
import { useNextUnread } from '../threads/useNextUnread.ts';
import { loadable } from '../ui/loadable.tsx';
import { MissingDialog } from '../ui/MissingDialog.tsx';
import { notifyFailure, useUndo } from '../ui/Notices.tsx';
import { moveFocus } from '../ui/rows.ts';
import { Palette } from './Palette.tsx';

const DIALOGS = {
  palette: Palette,
  keys: KeysDialog,
  markAllRead: MarkAllDialog,
  newChannel: loadable(
    async () => (await import('../channels/NewChannelDialog.tsx')).NewChannelDialog,
    MissingDialog,
  ),
  newSpace: loadable(
    async () => (await import('../spaces/NewSpaceDialog.tsx')).NewSpaceDialog,
    MissingDialog,
  ),
  importSpace: loadable(async () => (await import('../spaces/ImportDialog.tsx')).ImportDialog, MissingDialog),
  join: loadable(async () => (await import('../invitations/JoinDialog.tsx')).JoinDialog, MissingDialog),
  pairPhone: loadable(async () => (await import('../devices/PairDialog.tsx')).PairDialog, MissingDialog),
  redact: loadable(async () => (await import('../threads/RedactDialog.tsx')).RedactDialog, MissingDialog),
};

/** The commands that work on every screen, and the dialogs that they open. */
export function GlobalCommands(): ReactNode {
  const navigate = useNavigate();
  const { thread: current } = useParams();
  const nextUnread = useNextUnread();
  const undo = useUndo();
  const hasUnread = Boolean(useUnread().data?.threads.length);
  const [open, setOpen] = useState<keyof typeof DIALOGS | null>(null);

  const { isLocalOwner, isSupervisor, isHost } = useDirectory();
  const allPaused = useSeats().data?.all_paused;
  const pauseWakes = (paused: boolean): unknown => hub().pauseWakes({ paused }).catch(notifyFailure);

  useEffect(() => listenForKeys(), []);
  useEffect(() => window.belfryDesktop?.onNavigate((path) => void navigate(path)), [navigate]);
  useCommands({
    inbox: () => navigate(paths.inbox),
    agents: () => navigate(paths.agents),
    tasks: () => navigate(paths.tasks),
    settings: () => navigate(paths.settings),
    search: () => {
      const field = document.querySelector<HTMLInputElement>('main [type=search]');
      return field ? field.focus() : navigate(paths.search);
    },
    nextUnread,
    markAllRead: hasUnread && (() => setOpen('markAllRead')),
    undo,
    pauseAll: isSupervisor && !allPaused && (() => pauseWakes(true)),
    resumeAll: allPaused && (() => pauseWakes(false)),
    down: () => moveFocus(1),
    up: () => moveFocus(-1),
    lightTheme: () => theme.set('light'),
    darkTheme: () => theme.set('dark'),
    systemTheme: () => theme.set('system'),
    palette: () => setOpen('palette'),
    keys: () => setOpen('keys'),
    // A thread offers its own, which knows the message in focus.
    redactAnywhere: isLocalOwner && !current && (() => setOpen('redact')),
    pairPhone: isLocalOwner && (() => setOpen('pairPhone')),
    newChannel: () => setOpen('newChannel'),
    newSpace: () => setOpen('newSpace'),
    importSpace: isHost && (() => setOpen('importSpace')),
    join: () => setOpen('join'),
  });

  const Open = open && DIALOGS[open];
  return Open && <Open onClose={() => setOpen(null)} />;
}
