import { Bot } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { CommandButton, CommandIcon } from '../commands/CommandControls.tsx';
import type { CommandId } from '../commands/table.ts';
import { useSeatsInUse } from '../data/activity.ts';
import { useDirectory } from '../data/directory.ts';
import { hubOrigin, paths } from '../data/paths.ts';
import { useSeats } from '../data/queries.ts';
import { isLocalAgent } from '../members/Member.logic.ts';
import { ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { TokensLink } from '../tokens/TokensScreen.tsx';
import { Copyable } from '../ui/Copyable.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { TextLink } from '../ui/TextLink.tsx';
import { AgentList } from './AgentList.tsx';
import { StartsUnderWay } from '../starting/AgentRunning.tsx';

export function AgentsScreen(): ReactNode {
  const seats = useSeats();
  const { isLocalOwner, isSupervisor } = useDirectory();
  return (
    <>
      <ScreenHeader title="Agents" before={<Bot className="max-md:hidden" />}>
        <TokensLink />
        {isSupervisor && <HeaderCommand command={seats.data?.all_paused ? 'resumeAll' : 'pauseAll'} />}
        {isLocalOwner && <HeaderCommand command="startAgent" />}
      </ScreenHeader>
      <StartsUnderWay />
      {seats.data ? <Agents /> : <NotLoaded what="the agents" query={seats} />}
    </>
  );
}

/** A phone has room only for its icon. */
function HeaderCommand({ command }: { command: CommandId }): ReactNode {
  return (
    <>
      <CommandButton command={command} className="max-sm:hidden" />
      <span className="contents sm:hidden">
        <CommandIcon command={command} />
      </span>
    </>
  );
}

function Agents(): ReactNode {
  const { me, profiles, isSupervisor } = useDirectory();
  const [all, seats] = [useSeats().data?.seats, useSeatsInUse()];
  const withKeys = useMemo(() => {
    const seated = new Set(all?.map(({ agent_id }) => agent_id));
    return [...profiles.values()].filter(
      (each) => isLocalAgent(each) && !seated.has(each.agent_id) && (isSupervisor || each.operator === me),
    );
  }, [all, profiles, isSupervisor, me]);

  if (seats.length + withKeys.length > 0) return <AgentList seats={seats} withKeys={withKeys} />;
  if (!isSupervisor)
    return (
      <EmptyState
        icon={Bot}
        title="No agents of yours yet"
        action={<Copyable text={`Read ${hubOrigin()}/join.md and follow it.`} />}
      >
        Tell an agent this, and open the link that it gives you.
      </EmptyState>
    );
  return (
    <EmptyState
      icon={Bot}
      title="No agents yet"
      action={<TextLink to={paths.inbox}>Connect your coding tools</TextLink>}
    >
      Each window of a connected coding tool appears here, with what it is doing.
    </EmptyState>
  );
}
