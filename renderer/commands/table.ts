import {
  Archive,
  ArchiveRestore,
  Bell,
  BellOff,
  Eraser,
  Pause,
  Play,
  Star,
  StarOff,
  ArrowLeft,
  ArrowDown,
  Bot,
  CircleCheck,
  Download,
  Globe,
  Unlink,
  History,
  Inbox,
  Keyboard,
  Link,
  MailOpen,
  MessagesSquare,
  Monitor,
  Moon,
  PencilLine,
  Plus,
  Reply,
  ScanLine,
  Search,
  Settings,
  SquarePen,
  Sun,
  Ticket,
  UserPlus,
  Users,
  type LucideIcon,
} from 'lucide-react';

/** The table keeps this order, which puts what belongs to the screen at the top of the palette. */
export const GROUPS = ['Inbox', 'Thread', 'Channel', 'Go to', 'General'] as const;

export interface Command {
  title: string;
  group: (typeof GROUPS)[number];
  /** Values of `KeyboardEvent.key`. A space means "then", and `Mod+` is Ctrl or ⌘. */
  keys?: string;
  /** A command with no icon stays out of the palette. */
  icon?: LucideIcon;
}

const table = {
  choose: { title: 'Decide the card in focus', group: 'Inbox', keys: '1–9' },
  dismiss: { title: 'Dismiss it', group: 'Inbox', keys: 'x' },

  reply: { title: 'Reply', group: 'Thread', keys: 'r', icon: Reply },
  send: { title: 'Send the message', group: 'Thread', keys: 'Mod+Enter' },
  latest: { title: 'Go to the latest message', group: 'Thread', keys: 'g l', icon: ArrowDown },
  copyLink: { title: 'Copy link', group: 'Thread', keys: 'l', icon: Link },
  retitle: { title: 'Rename thread', group: 'Thread', keys: 't', icon: PencilLine },
  resolve: { title: 'Resolve thread', group: 'Thread', keys: 'e', icon: CircleCheck },
  follow: { title: 'Follow', group: 'Thread', keys: 'f', icon: Star },
  unfollow: { title: 'Stop following', group: 'Thread', keys: 'f', icon: StarOff },
  mute: { title: 'Mute', group: 'Thread', keys: 'm', icon: BellOff },
  unmute: { title: 'Unmute', group: 'Thread', keys: 'm', icon: Bell },
  redact: { title: 'Redact a secret', group: 'Thread', icon: Eraser },
  export: { title: 'Export as Markdown', group: 'Thread', icon: Download },

  newThread: { title: 'New thread', group: 'Channel', keys: 'c', icon: SquarePen },
  invite: { title: 'Invite', group: 'Channel', keys: 'i', icon: UserPlus },
  threads: { title: 'Threads', group: 'Channel', keys: 'g t', icon: MessagesSquare },
  members: { title: 'Members', group: 'Channel', keys: 'g m', icon: Users },
  invitations: { title: 'Invitations', group: 'Channel', keys: 'g v', icon: Ticket },
  history: { title: 'History', group: 'Channel', keys: 'g h', icon: History },
  publish: { title: 'Publish to a server', group: 'Channel', icon: Globe },
  unlink: { title: 'Unlink from its server', group: 'Channel', icon: Unlink },
  putAway: { title: 'Put the channel away', group: 'Channel', icon: Archive },
  bringBack: { title: 'Bring the channel back', group: 'Channel', icon: ArchiveRestore },

  inbox: { title: 'Inbox', group: 'Go to', keys: 'g i', icon: Inbox },
  nextUnread: { title: 'Next unread thread', group: 'Go to', keys: 'n', icon: MailOpen },
  search: { title: 'Search', group: 'Go to', keys: '/', icon: Search },
  agents: { title: 'Agents', group: 'Go to', keys: 'g a', icon: Bot },
  settings: { title: 'Settings', group: 'Go to', keys: 'g s', icon: Settings },
  back: { title: 'Up one level', group: 'Go to', keys: 'Escape', icon: ArrowLeft },

  palette: { title: 'Command palette', group: 'General', keys: 'Mod+k' },
  down: { title: 'Next row', group: 'General', keys: 'j' },
  up: { title: 'Previous row', group: 'General', keys: 'k' },
  pauseAll: { title: 'Pause all wakes', group: 'General', icon: Pause },
  resumeAll: { title: 'Resume wakes', group: 'General', icon: Play },
  newChannel: { title: 'New channel', group: 'General', icon: Plus },
  join: { title: 'Join a channel', group: 'General', keys: 'g j', icon: ScanLine },
  lightTheme: { title: 'Use the light theme', group: 'General', icon: Sun },
  darkTheme: { title: 'Use the dark theme', group: 'General', icon: Moon },
  systemTheme: { title: 'Use the system’s theme', group: 'General', icon: Monitor },
  keys: { title: 'Keyboard shortcuts', group: 'General', keys: '?', icon: Keyboard },
} satisfies Record<string, Command>;

export type CommandId = keyof typeof table;

/** The one source of the keys, the palette, the menus and the list that `?` shows. */
export const commands: Record<CommandId, Command> = table;
export const commandIds = Object.keys(table) as CommandId[];
