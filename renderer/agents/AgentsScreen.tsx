import { Bot } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { CommandButton, CommandIcon } from '../commands/CommandControls.tsx';
import type { CommandId } from '../commands/table.ts';
import { useSeatsInUse } from '../data/activity.ts';
import { useDirectory } from '../data/directory.ts';
import { hubOrigin, paths } from '../data/paths.ts';
import { useSeats } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { isLocalAgent } from '../members/Member.logic.ts';
import { ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { TokensLink } from '../tokens/TokensScreen.tsx';
import { ActionButton } from '../ui/ActionButton.tsx';
import { Copyable } from '../ui/Copyable.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { TextLink } from '../ui/TextLink.tsx';
import { AgentList } from './AgentList.tsx';
import { StartsUnderWay } from '../starting/AgentRunning.tsx';

export function AgentsScreen(): ReactNode {
  const seats = useSeats();
  const { isLocalOwner, isSupervisor } = useDirectory();
  const isUnused = seats.data?.seats.length === 0 && !seats.data.all_paused;
  return (
    <>
      <ScreenHeader title="Agents" before={<Bot className="max-md:hidden" />}>
        {!isUnused && <TokensLink />}
        {isSupervisor && !isUnused && (
          <HeaderCommand command={seats.data?.all_paused ? 'resumeAll' : 'pauseAll'} />
        )}
        {isLocalOwner && <HeaderCommand command="startAgent" />}
      </ScreenHeader>
      <StartsUnderWay />
      <StoppedThreads />
      {seats.data ? <Agents /> : <NotLoaded what="the agents" query={seats} />}
    </>
  );
}

/** A stop has no card, and would otherwise show only in its thread. */
function StoppedThreads(): ReactNode {
  const stopped = useSeats().data?.held_threads.filter((each) => each.stopped);
  return (
    <ul className="max-h-40 shrink-0 divide-y overflow-y-auto border-b empty:hidden">
      {stopped?.map(({ thread, channel_id, title }) => (
        <li key={thread} className="flex items-center gap-3 px-4 py-2">
          <p className="min-w-0 flex-1 text-soft wrap-anywhere">
            You have stopped the agents in{' '}
            <TextLink to={paths.thread(channel_id, thread, 'end')}>
              <bdi>{title}</bdi>
            </TextLink>
            .
          </p>
          <ActionButton run={() => hub().releaseThread({ thread })}>Let them go on</ActionButton>
        </li>
      ))}
    </ul>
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
