import type { ChannelDialogProps } from '../data/channel-queries.ts';
import { useChannels } from '../data/queries.ts';
import { useState, type ReactNode } from 'react';
import { Outlet, useNavigate, useParams } from 'react-router';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { useCommands } from '../commands/offers.ts';
import { may } from '../data/device.ts';
import { useDirectory } from '../data/directory.ts';
import { paths, type ChannelTab } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import { InviteDialog } from '../invitations/InviteDialog.tsx';
import { InvitePersonDialog } from '../invitations/InvitePersonDialog.tsx';
import { ResourceDialog } from '../resources/ResourceDialog.tsx';
import { PublishDialog, UnlinkDialog } from '../sharing/LinkDialogs.tsx';
import { useLiveLink } from '../sharing/queries.ts';
import { InSpace } from '../spaces/InSpace.tsx';
import { NewSpaceDialog } from '../spaces/NewSpaceDialog.tsx';
import { TaskDialog } from '../tasks/TaskDialog.tsx';
import { MarkAllDialog } from '../threads/MarkAllDialog.tsx';
import { NewThreadDialog } from '../threads/NewThreadDialog.tsx';
import { notify, notifyFailure } from '../ui/Notices.tsx';
import { TABS, tabsOf } from './Tabs.logic.ts';
import { useMayPublish } from './useMayPublish.ts';

function NewTaskDialog({ channel, onClose }: ChannelDialogProps): ReactNode {
  return (
    <InSpace slug={channel.space ?? ''}>
      {({ space }) => <TaskDialog space={space} onClose={onClose} />}
    </InSpace>
  );
}

const DIALOGS = {
  invitePerson: ({ channel, onClose }) => <InvitePersonDialog space={channel.space} onClose={onClose} />,
  markRead: MarkAllDialog,
  newThread: NewThreadDialog,
  newTask: NewTaskDialog,
  newResource: ({ channel, onClose }) => <ResourceDialog slug={channel.space ?? ''} onClose={onClose} />,
  makeSpace: NewSpaceDialog,
  invite: InviteDialog,
  publish: PublishDialog,
  unlink: UnlinkDialog,
} satisfies Record<string, (props: ChannelDialogProps) => ReactNode>;

/** The route around a channel's screens, its threads and its tasks. It offers the commands that work on all of them. */
export function InChannel(): ReactNode {
  const { channel: id, slug } = useParams();
  const channel = useChannels().data?.find(({ channel_id, space }) => channel_id === id || space === slug);
  return (
    <>
      <Outlet />
      {channel && <ChannelCommands channel={channel} />}
    </>
  );
}

function ChannelCommands({ channel }: { channel: ChannelSummary }): ReactNode {
  const { channel_id, can_post, role, put_away } = channel;
  const navigate = useNavigate();
  const [open, setOpen] = useState<keyof typeof DIALOGS | null>(null);
  const putAway = (away: boolean): unknown =>
    hub()
      .putAway({ channel_id, put_away: away })
      .then(() => notify(away ? 'Put away, until someone posts in it.' : 'Brought back.'), notifyFailure);
  const viewer = useDirectory();
  const mayPublish = useMayPublish(channel);
  const { isTeam, rulesOf } = viewer;
  const link = useLiveLink(channel_id);
  const isSpace = channel.space !== null;
  const show = (tab: ChannelTab) => (): unknown => navigate(paths.channel(channel_id, tab));

  useCommands({
    invitePerson: isTeam && isSpace && role !== null && can_post && (() => setOpen('invitePerson')),
    publish: mayPublish && (() => setOpen('publish')),
    unlink: link !== undefined && (() => setOpen('unlink')),
    markChannelRead: channel.unread_threads > 0 && (() => setOpen('markRead')),
    putAway: !put_away && (() => putAway(true)),
    bringBack: put_away && (() => putAway(false)),
    newThread: can_post && (() => setOpen('newThread')),
    newTask:
      isSpace && can_post && may('v0.createTask', rulesOf(channel.space)) && (() => setOpen('newTask')),
    newResource: isSpace && can_post && (() => setOpen('newResource')),
    makeSpace: !isSpace && role === 'admin' && (() => setOpen('makeSpace')),
    invite: role === 'admin' && can_post && (() => setOpen('invite')),
    threads: () => navigate(paths.channel(channel_id)),
    ...Object.fromEntries(tabsOf(channel, viewer).map((tab) => [TABS[tab].command, show(tab)])),
  });

  const Open = open && DIALOGS[open];
  return Open && <Open channel={channel} onClose={() => setOpen(null)} />;
}
