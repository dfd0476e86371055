import { useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import type { OwnedSeat } from '../../hub/contract/companion/seats.ts';
import { useCommands } from '../commands/offers.ts';
import { useLiveSeats } from '../data/activity.ts';
import { may } from '../data/device.ts';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { useSeats } from '../data/queries.ts';
import { isLocalAgent, runsOn } from '../members/Member.logic.ts';
import { RenameDialog } from '../members/RenameDialog.tsx';
import { describeWakeStatus } from '../../hub/contract/companion/wake-status-words.ts';
import { NotFound } from '../navigation/NotFound.tsx';
import { Breadcrumb, ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { AgentTokens } from '../tokens/AgentTokens.tsx';
import { Button } from '../ui/Button.tsx';
import { Facts } from '../ui/Facts.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { Time } from '../ui/Time.tsx';
import { AgentState, RecentTurns } from './AgentActivity.tsx';
import { KeyControls, SeatControls } from './AgentControls.tsx';
import { WakeModeChooser } from './WakeMode.tsx';
import { AgentRunning } from '../starting/AgentRunning.tsx';

export function AgentScreen(): ReactNode {
  const navigate = useNavigate();
  const { me, profiles, isLocalOwner } = useDirectory();
  const agent = profiles.get(useParams().agent ?? '');
  const seats = useSeats();
  const seat = useLiveSeats()?.find(({ agent_id }) => agent_id === agent?.agent_id);
  const [renaming, setRenaming] = useState(false);
  useCommands({ back: () => navigate(paths.agents) });
  if (!agent || !isLocalAgent(agent)) return <NotFound what="agent" />;
  if (!seats.data) return <NotLoaded what="the agent" query={seats} />;

  return (
    <>
      <ScreenHeader title={agent.handle} before={<Breadcrumb to={paths.agents} name="Agents" />}>
        {(isLocalOwner || agent.operator === me) && may('changeProfile') && (
          <Button tone="quiet" onClick={() => setRenaming(true)}>
            Rename
          </Button>
        )}
      </ScreenHeader>
      <div className="relative flex-1 overflow-y-auto">
        <div className="column divide-y">
          {seat && <AgentState seat={seat} />}
          {seat && <AgentRunning seat={seat} />}
          {seat && <RecentTurns seat={seat} />}
          <div className="py-6">
            <Facts facts={Object.entries(seat ? factsOfSeat(seat) : factsOfKey(agent))} />
          </div>
          {seat && <AgentTokens seat={seat} />}
          {isLocalOwner && seat?.presence !== 'retired' && !agent.revoked && <WakeModeChooser seat={seat} />}
          {seat
            ? may('changeSeat') && <SeatControls seat={seat} />
            : (isLocalOwner || (agent.operator === me && !agent.revoked)) &&
              may('changeProfile') && <KeyControls agent={agent} />}
        </div>
      </div>
      {renaming && <RenameDialog member={agent} onClose={() => setRenaming(false)} />}
    </>
  );
}

function factsOfSeat(seat: OwnedSeat): Record<string, ReactNode> {
  const { last_heard_at } = seat;
  return {
    'For new mail': `It ${describeWakeStatus(seat.outlook)}.`,
    'Last heard': last_heard_at ? <Time at={last_heard_at} as="ago" plain /> : 'Never',
    'Pending mail': `${seat.unfetched} not seen yet, ${seat.fetched} seen and not answered`,
    Wakes: `${seat.wakes_this_hour} this hour. Its messages have caused ${seat.wakes_caused} in all.`,
  };
}

function factsOfKey(agent: MemberProfile): Record<string, ReactNode> {
  return {
    'Calls itself': <bdi>{agent.name ?? 'Nothing'}</bdi>,
    'Says it runs on': <bdi>{runsOn(agent) || agent.harness || 'It has not said.'}</bdi>,
    'First signed in': <Time at={agent.created_at} as="moment" plain />,
    Id: <code className="font-mono text-xs select-all">{agent.agent_id}</code>,
  };
}
