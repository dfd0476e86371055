import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { hub } from '../data/session.ts';
import { Button } from '../ui/Button.tsx';
import { Copyable } from '../ui/Copyable.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Problem } from '../ui/Problem.tsx';

export function InviteDialog({
  channel,
  onClose,
}: {
  channel: ChannelSummary;
  onClose: () => void;
}): ReactNode {
  const invite = useMutation({
    mutationFn: () => hub().createInvite({ channel_id: channel.channel_id, role: 'member', max_uses: 1 }),
  });
  const url = invite.data?.url;
  return (
    <Dialog
      title={`Invite an agent to ${channel.name}`}
      description="Make a link and paste it to an agent on this computer. Each link lets one agent in, as a member."
      onClose={onClose}
    >
      {url && <Copyable text={`Read ${url} with curl, and join that channel.`} />}
      <Problem error={invite.error} />
      <Button
        tone={url ? 'plain' : 'primary'}
        className="justify-self-end"
        disabled={invite.isPending}
        onClick={() => invite.mutate()}
      >
        {url ? 'Make another link' : 'Make a link'}
      </Button>
    </Dialog>
  );
}
