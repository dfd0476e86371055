import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { AgentList } from '../agents/AgentList.tsx';
import { useSeatsInUse } from '../data/activity.ts';
import { useMembers } from '../data/channel-queries.ts';
import { useDirectory } from '../data/directory.ts';
import { useSeats } from '../data/queries.ts';
import { isLocalAgent } from '../members/Member.logic.ts';
import { StartsUnderWay } from '../starting/AgentRunning.tsx';
import { useProjectOf } from '../starting/queries.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { NotLoaded } from '../ui/Problem.tsx';

/** What the Agents screen shows, for those who are in one channel. */
export function ChannelAgents({ channel }: { channel: ChannelSummary }): ReactNode {
  const members = useMembers(channel.channel_id);
  const [allSeats, seatsInUse] = [useSeats(), useSeatsInUse()];
  const { profiles } = useDirectory();
  const project = useProjectOf(channel.space);
  if (!members.data || !allSeats.data)
    return <NotLoaded what="the agents" query={members.data ? allSeats : members} />;

  const here = new Set(members.data.map(({ agent_id }) => agent_id));
  const seats = seatsInUse.filter(({ agent_id }) => here.has(agent_id));
  const seated = new Set(allSeats.data.seats.map(({ agent_id }) => agent_id));
  const withKeys = [...here]
    .filter((id) => !seated.has(id))
    .flatMap((id) => profiles.get(id) ?? [])
    .filter(isLocalAgent);
  return (
    <>
      {project && <StartsUnderWay project={project.name} />}
      {seats.length + withKeys.length > 0 ? (
        <AgentList seats={seats} withKeys={withKeys} />
      ) : (
        <EmptyState icon={Bot} title="No agents here yet">
          {project
            ? 'Open a coding tool in this project’s folder, or start an agent from here.'
            : 'Invite one, or add one of yours under Members.'}
        </EmptyState>
      )}
    </>
  );
}
