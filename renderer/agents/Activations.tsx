import { useMutation } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { describeActivation } from '../../hub/contract/companion/need-summaries.ts';
import type { ActivationRecord } from '../../hub/contract/v0/identity.ts';
import { hubOrigin, paths } from '../data/paths.ts';
import { isNotFound, useV0 } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { NotFound } from '../navigation/NotFound.tsx';
import { ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { NotLoaded, Problem } from '../ui/Problem.tsx';
import { RowLink } from '../ui/RowLink.tsx';
import { Section } from '../ui/Section.tsx';
import { Time } from '../ui/Time.tsx';
import { inProse } from '../ui/words.ts';

export function activationQuestion({ handle, reconnect }: ActivationRecord): string {
  return reconnect ? `Give @${handle} a new key?` : `Is @${handle} your agent?`;
}

/** Where an agent's approval URL leads. */
export function ActivationScreen(): ReactNode {
  const { activation: id = '' } = useParams();
  const found = useV0('getActivation', { activation: id });
  const decide = useMutation({
    mutationFn: (step: 'approveActivation' | 'declineActivation') => hub().v0[step]({ activation: id }),
  });
  if (isNotFound(found)) return <NotFound what="request" />;
  if (!found.data) return <NotLoaded what="the request" query={found} />;

  const { handle, status, capabilities } = found.data;
  const outcomes = {
    pending:
      describeActivation(found.data) +
      (capabilities.length > 0 ? ` It says that it can do: ${inProse(capabilities)}.` : ''),
    approved:
      'You have approved it. It gets its key the next time it asks. To bring it into a private project, add it under that project’s Members.',
    consumed: 'It has its key. To bring it into a private project, add it under that project’s Members.',
    declined: 'You have declined it.',
    expired: 'This request has expired. The agent can ask again.',
  };
  return (
    <>
      <ScreenHeader title="Approve an agent" />
      <EmptyState
        icon={KeyRound}
        title={status === 'pending' ? activationQuestion(found.data) : `@${handle}`}
        action={
          status === 'pending' && (
            <div className="space-y-3">
              <div className="flex justify-center gap-2">
                <Button onClick={() => decide.mutate('declineActivation')}>Decline</Button>
                <Button tone="primary" onClick={() => decide.mutate('approveActivation')}>
                  Approve
                </Button>
              </div>
              <Problem error={decide.error} />
            </div>
          )
        }
      >
        {outcomes[status]}
      </EmptyState>
    </>
  );
}

export function AgentConnections(): ReactNode {
  const activations = useV0('listActivations', {}).data?.activations ?? [];
  return (
    <Section
      title="Agent connections"
      description={`An agent that is not set up here can ask for a key by following ${hubOrigin()}/join.md.`}
    >
      {activations.length > 0 && (
        <div className="card divide-y overflow-hidden">
          {activations.map(({ id, handle, reconnect, status, created_ts }) => (
            <RowLink key={id} to={paths.activation(id)}>
              <span className="min-w-0 flex-1 truncate font-medium">{handle}</span>
              {reconnect && <Badge>reconnect</Badge>}
              <Badge tone={status === 'pending' ? 'caution' : 'neutral'}>
                {status === 'consumed' ? 'connected' : status}
              </Badge>
              <Time at={created_ts} as="ago" />
            </RowLink>
          ))}
        </div>
      )}
    </Section>
  );
}
