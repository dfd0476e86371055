import { GitBranch } from 'lucide-react';
import type { ReactNode } from 'react';
import { TURN_FAILURES } from '../../hub/contract/companion/activity-text.ts';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import type { OwnedSeat } from '../../hub/contract/companion/seats.ts';
import { spellOutHidden } from '../../hub/contract/hidden-characters.ts';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { useNeeds } from '../data/queries.ts';
import { Avatar, MemberName } from '../members/Member.tsx';
import { handleOf, runsOn } from '../members/Member.logic.ts';
import { badgeOf } from '../members/wake-status.logic.ts';
import { ContextFill } from '../tokens/ContextFill.tsx';
import { Badge } from '../ui/Badge.tsx';
import { RowLink } from '../ui/RowLink.tsx';
import { Time } from '../ui/Time.tsx';
import { gistOf } from './AgentList.logic.ts';
import { harnessName } from './Agents.logic.ts';
import { State } from './State.tsx';

/** More than a row can show. */
const LINE_LENGTH = 300;

function AgentLink({ id, children }: { id: string; children: ReactNode }): ReactNode {
  return (
    <RowLink to={paths.agent(id)} className="min-w-0 flex-1 items-center gap-3 in-data-agent:bg-transparent!">
      <span className="contents max-sm:hidden">
        <Avatar id={id} />
      </span>
      {children}
    </RowLink>
  );
}

/** These say why an idle agent has mail that it has not read. */
const WAITS_BY_CHOICE = ['next_wake', 'cadence', 'at_start'];

export function SeatRow({ seat }: { seat: OwnedSeat }): ReactNode {
  const { agent_id, project, branch, task, outlook } = seat;
  const [wakes, tone] = badgeOf(outlook);
  // The state says the rest.
  const isWorthSaying =
    outlook.code === 'no_adapter' ||
    (seat.unfetched > 0 && WAITS_BY_CHOICE.includes(outlook.code)) ||
    (tone === 'caution' && !['blocked', 'turn_failed'].includes(outlook.code));
  const pending = seat.unfetched + seat.fetched;
  return (
    <AgentLink id={agent_id}>
      <div className="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-0.5 xl:grid-cols-[auto_minmax(0,1fr)_auto]">
        <p className="flex min-w-0 flex-wrap items-baseline gap-x-1.5 text-base">
          <MemberName id={agent_id} />
          {seat.paused ? <Badge>paused</Badge> : isWorthSaying && <Badge tone={tone}>{wakes}</Badge>}
          {pending > 0 && <Badge>{pending} pending</Badge>}
        </p>
        <span className="justify-self-end xl:col-start-3">
          <State seat={seat} />
        </span>
        <p className="col-span-2 truncate text-soft">
          <Doing seat={seat} />
        </p>
        <p className="flex min-w-0 items-center gap-x-3 overflow-hidden text-xs text-muted xl:col-start-2 xl:row-start-1">
          <bdi className="max-w-40 shrink-0 truncate">{project}</bdi>
          {branch && (
            <span className="flex min-w-0 items-center gap-1">
              <GitBranch aria-label="Branch" className="size-3" />
              <bdi className="truncate">{branch}</bdi>
            </span>
          )}
          {task && (
            <bdi className="min-w-8 flex-1 truncate">
              #{task.task} {task.title}
            </bdi>
          )}
        </p>
        <span className="flex justify-self-end">
          <ContextFill context={seat.context} />
        </span>
      </div>
    </AgentLink>
  );
}

/** What it waits for, what it was asked, or what it said last. */
function Doing({ seat }: { seat: OwnedSeat }): ReactNode {
  const { agent_id, state, failure, asked, last_words, doing } = seat;
  const need = useNeeds().data?.needs.find(
    (each) => each.kind === 'prompt' && each.prompt.agent_id === agent_id,
  );
  if (state === 'blocked' && need?.kind === 'prompt') {
    const { request } = need.prompt;
    const gist = spellOutHidden(gistOf(request).slice(0, LINE_LENGTH));
    return request.kind === 'permission' ? (
      <code className="font-mono text-xs">{gist}</code>
    ) : (
      <bdi>{gist}</bdi>
    );
  }
  if (failure) return `It ${TURN_FAILURES[failure.code]}.`;
  const isBusy = state === 'working' || state === 'blocked';
  const text = (isBusy ? asked : (last_words ?? asked)) ?? doing;
  if (!text) return <span className="text-muted">{harnessName(seat)}</span>;
  return (
    <>
      {text === asked && <span className="text-muted">Asked: </span>}
      <bdi>{text.slice(0, LINE_LENGTH)}</bdi>
    </>
  );
}

export function KeyRow({ agent }: { agent: MemberProfile }): ReactNode {
  const { me, profiles } = useDirectory();
  const { agent_id, awaits_owner, operator, name, handle } = agent;
  const theirs = operator ? `@${handleOf(profiles, operator)}’s` : 'not yours';
  const word = awaits_owner ? 'new' : operator === me ? 'yours' : theirs;
  return (
    <AgentLink id={agent_id}>
      <div className="min-w-0 flex-1">
        <p className="flex items-baseline gap-1.5 text-base">
          <MemberName id={agent_id} />
          {!agent.revoked && <Badge tone={awaits_owner ? 'accent' : 'neutral'}>{word}</Badge>}
          <span className="ml-auto shrink-0 text-xs text-muted max-sm:hidden">
            first signed in <Time at={agent.created_at} as="ago" />
          </span>
        </p>
        <bdi className="block truncate text-muted">
          {[name !== handle && name, runsOn(agent)].filter(Boolean).join(' · ') || 'Polls when it chooses'}
        </bdi>
      </div>
    </AgentLink>
  );
}
