import type { ReactNode } from 'react';
import { NavLink, useNavigate, useParams } from 'react-router';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { CommandMenu } from '../commands/CommandMenu.tsx';
import { useCommands } from '../commands/offers.ts';
import { commands } from '../commands/table.ts';
import { ConnectionsTab } from '../connections/ConnectionsTab.tsx';
import { paths, type ChannelTab, type SpaceTab } from '../data/paths.ts';
import { useChannels } from '../data/queries.ts';
import { InvitationList } from '../invitations/InvitationList.tsx';
import { LinkBar } from '../links/LinkBar.tsx';
import { useDirectory } from '../members/directory.ts';
import { RepositoryTab } from '../repository/RepositoryTab.tsx';
import { ResourceList } from '../resources/ResourceList.tsx';
import { NotFound } from '../shell/NotFound.tsx';
import { ScreenHeader } from '../shell/ScreenHeader.tsx';
import { Home } from '../space/Home.tsx';
import { InSpace } from '../space/InSpace.tsx';
import { Policies } from '../space/Policies.tsx';
import { StatusBar } from '../space/StatusBar.tsx';
import { Visiting } from '../space/Visiting.tsx';
import { Board } from '../tasks/Board.tsx';
import { Badge } from '../ui/Badge.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { ChannelCommands } from './ChannelCommands.tsx';
import { ChannelIcon } from './ChannelIcon.tsx';
import { HistoryList } from './HistoryList.tsx';
import { MemberList } from './MemberList.tsx';
import { ThreadList } from './ThreadList.tsx';

const TABS = { members: MemberList, invitations: InvitationList, history: HistoryList };
const SPACE_TABS = {
  board: Board,
  home: Home,
  resources: ResourceList,
  repository: RepositoryTab,
  connections: ConnectionsTab,
  policies: Policies,
};
const TAB_NAMES: ChannelTab[] = [
  'board',
  'home',
  'resources',
  'repository',
  'connections',
  'members',
  'invitations',
  'history',
  'policies',
];

function isOfSpaces(tab: ChannelTab | undefined): tab is SpaceTab {
  return tab !== undefined && tab in SPACE_TABS;
}

function Content({ channel, tab }: { channel: ChannelSummary; tab: ChannelTab | undefined }): ReactNode {
  if (isOfSpaces(tab)) {
    const SpaceContent = SPACE_TABS[tab];
    return <InSpace slug={channel.space ?? ''}>{(props) => <SpaceContent {...props} />}</InSpace>;
  }
  const Tab = tab ? TABS[tab] : ThreadList;
  return <Tab channel={channel} />;
}

export function ChannelScreen(): ReactNode {
  const parameters = useParams();
  const channels = useChannels();
  const tab = TAB_NAMES.find((name) => name === parameters.tab);
  if (parameters.tab && !tab) return <NotFound what="page" />;
  if (!channels.data) return <NotLoaded what="the channel" query={channels} />;
  const channel = channels.data.find(({ channel_id }) => channel_id === parameters.channel);
  if (channel && !channel.space && isOfSpaces(tab)) return <NotFound what="page" />;
  return channel ? <Channel channel={channel} tab={tab} /> : <NotFound what="channel" />;
}

/** In a narrow window, the tabs scroll sideways. */
function showTab(link: HTMLAnchorElement | null): void {
  link?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

function Channel({ channel, tab }: { channel: ChannelSummary; tab: ChannelTab | undefined }): ReactNode {
  const navigate = useNavigate();
  useCommands({ back: () => navigate(tab ? paths.channel(channel.channel_id) : paths.inbox) });
  const { isTeam } = useDirectory();
  const isShown = (name: ChannelTab): boolean =>
    channel.space ? name !== 'connections' || channel.role !== null : !isOfSpaces(name);
  const making = tab === 'board' ? 'newTask' : tab === 'resources' ? 'newResource' : 'newThread';

  return (
    <>
      <ScreenHeader title={channel.name} before={<ChannelIcon channel={channel} />}>
        {isTeam && channel.space && channel.role && channel.can_post && (
          <CommandButton command="invitePerson" tone="quiet" className="max-lg:hidden" />
        )}
        {channel.role === 'admin' && <CommandButton command="invite" tone="quiet" />}
        {channel.can_post ? <CommandButton command={making} /> : <Badge>read only</Badge>}
        <CommandMenu
          label="Channel actions"
          items={['invitePerson', 'makeSpace', 'publish', 'unlink', 'putAway', 'bringBack']}
        />
      </ScreenHeader>
      <LinkBar channelId={channel.channel_id} />
      {channel.space && <StatusBar slug={channel.space} />}
      {channel.space && !channel.role && <Visiting slug={channel.space} />}
      <nav aria-label="Channel" className="flex shrink-0 gap-1 overflow-x-auto border-b px-3 py-1.5">
        {[undefined, ...TAB_NAMES.filter(isShown)].map((name) => (
          <NavLink
            key={name ?? 'threads'}
            to={paths.channel(channel.channel_id, name)}
            end
            ref={name === tab ? showTab : undefined}
            className="rounded-md px-2 py-1 font-medium text-muted hover:text-ink aria-[current]:bg-pressed aria-[current]:text-ink"
          >
            {commands[name ?? 'threads'].title}
          </NavLink>
        ))}
      </nav>
      <Content channel={channel} tab={tab} />
      <ChannelCommands channel={channel} />
    </>
  );
}
