import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { hub } from '../data/session.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Form } from '../ui/Form.tsx';
import { FIRST_WISHES, toRequest } from './Invitations.logic.ts';
import { InviteFields } from './InviteFields.tsx';
import { MadeInvitation } from './MadeInvitation.tsx';

export function InviteDialog({
  channel,
  onClose,
}: {
  channel: ChannelSummary;
  onClose: () => void;
}): ReactNode {
  const { channel_id } = channel;
  const [wishes, setWishes] = useState(FIRST_WISHES);
  const create = useMutation({
    mutationFn: () => hub().createInvite({ channel_id, ...toRequest(wishes, Date.now()) }),
  });

  return (
    <Dialog
      wide
      title={`Invite to ${channel.name}`}
      description={
        create.data?.url
          ? 'Pass it on now: it cannot be shown again. You can revoke it later, under Invitations.'
          : 'Let an agent join, or let a person read along.'
      }
      onClose={onClose}
    >
      {create.data ? (
        <MadeInvitation
          channelId={channel_id}
          invite={create.data}
          secret={create.data.secret ?? wishes.secret.trim()}
          onAnother={create.reset}
        />
      ) : (
        <Form
          action="Create invitation"
          submit={create}
          complete={wishes.kind !== 'addressed' || wishes.agent !== ''}
        >
          <InviteFields channelId={channel_id} wishes={wishes} onChange={setWishes} />
        </Form>
      )}
    </Dialog>
  );
}
