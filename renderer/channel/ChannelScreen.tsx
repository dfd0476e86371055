import { MessagesSquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { paths } from '../data/paths.ts';
import { useChannels } from '../data/queries.ts';
import { NotFound } from '../shell/NotFound.tsx';
import { ScreenHeader } from '../shell/ScreenHeader.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Kbd } from '../ui/Kbd.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { useShortcuts } from '../ui/shortcuts.ts';
import { InviteDialog } from './InviteDialog.tsx';
import { ChannelIcon } from './ChannelIcon.tsx';
import { NewThreadDialog } from './NewThreadDialog.tsx';
import { ThreadList } from './ThreadList.tsx';

export function ChannelScreen(): ReactNode {
  const { channel: id } = useParams();
  const channels = useChannels();
  if (!channels.data) return <NotLoaded what="the channel" query={channels} />;
  const channel = channels.data.find(({ channel_id }) => channel_id === id);
  return channel ? <Channel channel={channel} /> : <NotFound what="channel" />;
}

function Channel({ channel }: { channel: ChannelSummary }): ReactNode {
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<'thread' | 'agents' | null>(null);
  const compose = (): void => setDialog('thread');
  const close = (): void => setDialog(null);
  useShortcuts({ c: channel.can_post ? compose : undefined, Escape: () => void navigate(paths.inbox) });

  return (
    <>
      <ScreenHeader title={channel.name} before={<ChannelIcon visibility={channel.visibility} />}>
        {channel.role === 'admin' && (
          <Button tone="quiet" onClick={() => setDialog('agents')}>
            Invite
          </Button>
        )}
        {channel.can_post ? (
          <Button aria-keyshortcuts="c" onClick={compose}>
            New thread <Kbd>C</Kbd>
          </Button>
        ) : (
          <Badge>read only</Badge>
        )}
      </ScreenHeader>
      <ThreadList
        channelId={channel.channel_id}
        empty={
          <EmptyState
            icon={MessagesSquare}
            title="No threads yet"
            action={
              channel.can_post && (
                <Button tone="primary" onClick={compose}>
                  Start a thread
                </Button>
              )
            }
          >
            A thread is one titled conversation: a review, a bug, a decision. Those that agents open here
            appear at once.
          </EmptyState>
        }
      />
      {dialog === 'thread' && <NewThreadDialog channel={channel} onClose={close} />}
      {dialog === 'agents' && <InviteDialog channel={channel} onClose={close} />}
    </>
  );
}
