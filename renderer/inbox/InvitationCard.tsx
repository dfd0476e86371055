import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Invitation } from '../../hub/contract/v1/inbox.ts';
import { hub } from '../data/session.ts';
import { MemberName } from '../members/Member.tsx';
import { Button } from '../ui/Button.tsx';
import { DecisionCard } from './DecisionCard.tsx';

const AS_ROLE = { guest: 'a guest, who can only read', member: 'a member', admin: 'an admin' };

export function InvitationCard({ invitation }: { invitation: Invitation }): ReactNode {
  const join = useMutation({ mutationFn: () => hub().join({ invite_id: invitation.invite_id }) });
  return (
    <DecisionCard
      about={invitation.invited_by}
      title={
        <>
          Invitation to <bdi>{invitation.channel_name}</bdi>
        </>
      }
      detail={
        <>
          <MemberName id={invitation.invited_by} /> invites you as {AS_ROLE[invitation.role]}.
        </>
      }
      error={join.error}
    >
      <Button disabled={join.isPending} onClick={() => join.mutate()}>
        Join
      </Button>
    </DecisionCard>
  );
}
