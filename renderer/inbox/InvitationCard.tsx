import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Invitation } from '../../hub/contract/v1/inbox.ts';
import { describeRole } from '../channel/roles.ts';
import { hub } from '../data/session.ts';
import { MemberName } from '../members/Member.tsx';
import { Button } from '../ui/Button.tsx';
import { DecisionCard } from './DecisionCard.tsx';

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
          <MemberName id={invitation.invited_by} /> invites you as {describeRole(invitation.role)}.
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
