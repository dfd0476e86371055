import { Bot, ChevronRight, Inbox, RadioTower, Search, Settings, SquareKanban } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, NavLink, useLocation } from 'react-router';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { LOBBY } from '../../hub/contract/slugs.ts';
import icon from '../../resources/icon.svg';
import { CommandIcon, CommandMenu } from '../commands/CommandControls.tsx';
import { Keys } from '../commands/Keys.tsx';
import { runCommand } from '../commands/offers.ts';
import { commands } from '../commands/table.ts';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { useChannels, useNeedsCount, useSharing } from '../data/queries.ts';
import { Avatar, MemberName } from '../members/Member.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Problem } from '../ui/Problem.tsx';
import { AgentCounts } from './AgentCounts.tsx';
import { ChannelIcon } from './ChannelIcon.tsx';

const LINK =
  'flex h-7.5 shrink-0 items-center pointer-coarse:h-11 gap-2 rounded-md px-2 font-medium text-soft -outline-offset-2 hover:bg-hover aria-[current]:bg-pressed aria-[current]:text-ink [&>svg]:text-muted';

export function Sidebar(): ReactNode {
  const { me, isSupervisor } = useDirectory();
  const channels = useChannels();
  const needs = useNeedsCount();
  const shared = useSharing().data?.url;
  const { projects, others, away } = Object.groupBy(channels.data ?? [], ({ put_away, space }) =>
    put_away ? 'away' : space && space !== LOBBY ? 'projects' : 'others',
  );

  return (
    <nav aria-label="Belfry" className="flex h-full min-h-0 flex-col gap-px p-2">
      {/* A narrow window has these in its tab bar. */}
      <div className="contents max-md:hidden">
        <div className="flex h-12 shrink-0 items-center gap-2 pl-1.5">
          <img src={icon} alt="" className="size-5.5" />
          <p className="flex-1 text-base font-semibold">Belfry</p>
          <button
            type="button"
            title={commands.palette.title}
            className="relative flex cursor-pointer rounded-md p-1.5 hover:bg-pressed pointer-coarse:hidden"
            onClick={() => runCommand('palette')}
          >
            <span className="sr-only">{commands.palette.title}</span>
            <Keys command="palette" />
          </button>
        </div>
        <NavLink to={paths.inbox} end className={LINK}>
          <Inbox />
          <span className="flex-1">Inbox</span>
          {needs > 0 && (
            <Badge tone="solid">
              {needs}
              <span className="sr-only"> need you</span>
            </Badge>
          )}
        </NavLink>
        <NavLink to={paths.search} className={LINK}>
          <Search />
          Search
        </NavLink>
        <NavLink to={paths.tasks} className={LINK}>
          <SquareKanban />
          Tasks
        </NavLink>
        <NavLink to={paths.agents} className={LINK}>
          <Bot />
          <span className="flex-1">Agents</span> <AgentCounts />
        </NavLink>
      </div>

      <div className="min-h-0 flex-1 space-y-px overflow-y-auto">
        <Heading title="Projects">
          {isSupervisor && <CommandIcon command="addProject" />}
          <CommandMenu label="More ways to add" items={['newSpace', 'importSpace']} />
        </Heading>
        {projects?.map((channel) => (
          <ChannelLink key={channel.channel_id} channel={channel} />
        ))}
        {channels.data && !projects && (
          <p className="px-2 text-xs text-muted">
            {isSupervisor
              ? 'A repository appears here when an agent first works in it.'
              : 'You are in none yet.'}
          </p>
        )}
        <Heading title="Channels">
          <CommandIcon command="join" />
          <CommandIcon command="newChannel" />
        </Heading>
        {others?.map((channel) => (
          <ChannelLink key={channel.channel_id} channel={channel} />
        ))}
        {away && (
          <details className="group pt-2">
            <summary className="flex h-7 cursor-pointer items-center gap-2 rounded-md px-2 text-xs font-medium text-muted -outline-offset-2 hover:bg-hover">
              <ChevronRight className="transition-transform group-open:rotate-90" />
              Put away
            </summary>
            {away.map((channel) => (
              <ChannelLink key={channel.channel_id} channel={channel} />
            ))}
          </details>
        )}
        {!channels.data && <Problem error={channels.error} className="px-2" />}
      </div>

      {shared && (
        <Link
          to={paths.settings}
          title={shared}
          className="mb-1 flex h-7.5 items-center gap-2 rounded-md bg-caution-wash px-2 font-medium text-caution"
        >
          <RadioTower />
          Shared on the network
        </Link>
      )}
      <NavLink to={paths.settings} className={LINK}>
        <Settings />
        Settings
      </NavLink>
      <div className="flex items-center gap-2 p-1.5 pr-0.5">
        <Avatar id={me} />
        <MemberName id={me} />
        <span className="flex-1" />
        <span className="flex pointer-coarse:hidden">
          <CommandIcon command="keys" />
        </span>
      </div>
    </nav>
  );
}

function Heading({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="mt-3 flex min-h-7 items-center pr-0.5 pl-2 max-md:first:mt-0 [&_button]:-outline-offset-2">
      <h2 className="flex-1 text-xs font-medium text-muted">{title}</h2>
      {children}
    </div>
  );
}

function ChannelLink({ channel }: { channel: ChannelSummary }): ReactNode {
  const { pathname } = useLocation();
  const home = paths.channel(channel.channel_id);
  const isHere =
    pathname.startsWith(home) ||
    (channel.space !== null && pathname.startsWith(`${paths.space(channel.space)}/`));
  const unread = channel.put_away ? 0 : channel.unread_threads;
  return (
    <Link to={home} aria-current={isHere ? 'page' : undefined} className={LINK}>
      <ChannelIcon channel={channel} />
      <bdi className={`flex-1 truncate ${unread > 0 ? 'text-ink' : 'font-normal'}`}>{channel.name}</bdi>
      {unread > 0 && (
        <span className="relative pr-1.5 text-xs font-normal text-muted tabular-nums">
          {unread}
          <span className="sr-only"> unread</span>
        </span>
      )}
    </Link>
  );
}
