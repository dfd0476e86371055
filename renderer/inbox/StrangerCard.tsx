import type { ReactNode } from 'react';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import { MemberName } from '../members/Member.tsx';
import { runsOn } from '../members/members.logic.ts';
import { useChangeProfile } from '../members/useChangeProfile.ts';
import { Button } from '../ui/Button.tsx';
import { DecisionCard } from './DecisionCard.tsx';

export function StrangerCard({ profile }: { profile: MemberProfile }): ReactNode {
  const change = useChangeProfile(profile.agent_id);
  const labels = runsOn(profile);
  return (
    <DecisionCard
      about={profile.agent_id}
      title="Is this agent yours?"
      detail={
        <>
          <MemberName id={profile.agent_id} /> {labels && <bdi>({labels})</bdi>} signed in here. Say yes to
          see its channels.
        </>
      }
      error={change.error}
    >
      <Button tone="quiet" disabled={change.isPending} onClick={() => change.mutate({ mine: false })}>
        Not mine
      </Button>
      <Button tone="primary" disabled={change.isPending} onClick={() => change.mutate({ mine: true })}>
        Yes, it’s mine
      </Button>
    </DecisionCard>
  );
}
