import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { useCommands } from '../commands/offers.ts';
import { paths } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import { InviteDialog } from '../invitations/InviteDialog.tsx';
import { PublishDialog, UnlinkDialog } from '../links/LinkDialogs.tsx';
import { useLiveLink } from '../links/queries.ts';
import { notify, notifyFailure } from '../ui/Notices.tsx';
import { NewThreadDialog } from './NewThreadDialog.tsx';

const DIALOGS = {
  newThread: NewThreadDialog,
  invite: InviteDialog,
  publish: PublishDialog,
  unlink: UnlinkDialog,
};

/** The commands that work anywhere in a channel, its threads included. */
export function ChannelCommands({ channel }: { channel: ChannelSummary }): ReactNode {
  const { channel_id, can_post, role, put_away } = channel;
  const navigate = useNavigate();
  const [open, setOpen] = useState<keyof typeof DIALOGS | null>(null);
  const putAway = (away: boolean): unknown =>
    hub()
      .putAway({ channel_id, put_away: away })
      .then(() => notify(away ? 'Put away, until someone posts in it.' : 'Brought back.'), notifyFailure);
  const link = useLiveLink(channel_id);
  useCommands({
    publish: can_post && !link && (() => setOpen('publish')),
    unlink: link !== undefined && (() => setOpen('unlink')),
    putAway: !put_away && (() => putAway(true)),
    bringBack: put_away && (() => putAway(false)),
    newThread: can_post && (() => setOpen('newThread')),
    invite: role === 'admin' && (() => setOpen('invite')),
    threads: () => navigate(paths.channel(channel_id)),
    members: () => navigate(paths.channel(channel_id, 'members')),
    invitations: () => navigate(paths.channel(channel_id, 'invitations')),
    history: () => navigate(paths.channel(channel_id, 'history')),
  });

  const Open = open && DIALOGS[open];
  return Open && <Open channel={channel} onClose={() => setOpen(null)} />;
}
