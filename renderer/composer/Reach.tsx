import type { ReactNode } from 'react';
import { MAX_RECIPIENTS } from '../../hub/contract/limits.ts';
import type { Selector } from '../../hub/contract/selectors.ts';
import { useMembers } from '../channel/queries.ts';
import { useDirectory } from '../members/directory.ts';
import { mentionLabel } from '../members/members.logic.ts';

/** Says whom a message will reach, before it is sent. */
export function Reach({ channelId, recipients }: { channelId: string; recipients: Selector[] }): ReactNode {
  const { me, profiles } = useDirectory();
  const members = useMembers(channelId).data;
  if (recipients.length > MAX_RECIPIENTS) {
    return (
      <span className="text-danger">
        This names {recipients.length} recipients, and the most is {MAX_RECIPIENTS}.
      </span>
    );
  }
  if (recipients.length === 0) {
    const others = members?.filter(({ agent_id }) => agent_id !== me).length;
    if (others === 0) return 'Nobody else is in this channel yet.';
    return `To the channel${others ? `’s ${others} other ${others === 1 ? 'member' : 'members'}` : ''}. Type @ to address one.`;
  }

  // A human reads wherever an agent of theirs does.
  const inside = new Set(members?.flatMap(({ agent_id }) => [agent_id, profiles.get(agent_id)?.operator]));
  const { reached, missed } = Object.groupBy(recipients, ({ family }) =>
    !members || inside.has(family) ? 'reached' : 'missed',
  );
  const names = (selectors: Selector[]): string =>
    selectors.map((each) => mentionLabel(profiles, each)).join(', ');
  return (
    <>
      {reached && (
        <span className="mr-2">
          To <bdi className="font-medium text-soft">{names(reached)}</bdi>
        </span>
      )}{' '}
      {missed && (
        <span className="text-caution">
          Will not reach <bdi>{names(missed)}</bdi>: not in this channel.
        </span>
      )}
    </>
  );
}
