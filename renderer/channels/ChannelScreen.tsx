import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { CommandButton } from '../commands/CommandControls.tsx';
import { useCommands } from '../commands/offers.ts';
import type { CommandId } from '../commands/table.ts';
import { ConnectionsTab } from '../connections/ConnectionsTab.tsx';
import { may } from '../data/device.ts';
import { useDirectory } from '../data/directory.ts';
import { paths, type ChannelTab, type SpaceTab } from '../data/paths.ts';
import { useChannels } from '../data/queries.ts';
import { InvitationList } from '../invitations/InvitationList.tsx';
import { ChannelIcon } from '../navigation/ChannelIcon.tsx';
import { NotFound } from '../navigation/NotFound.tsx';
import { ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { RepositoryTab } from '../repository/RepositoryTab.tsx';
import { ResourceList } from '../resources/ResourceList.tsx';
import { LinkBar } from '../sharing/LinkBar.tsx';
import { Home } from '../spaces/Home.tsx';
import { InSpace } from '../spaces/InSpace.tsx';
import { JoinBar } from '../spaces/JoinBar.tsx';
import { Policies } from '../spaces/Policies.tsx';
import { StatusBar } from '../spaces/StatusBar.tsx';
import { PlanBar } from '../starting/PlanBar.tsx';
import { useProjectOf } from '../starting/queries.ts';
import { Board } from '../tasks/Board.tsx';
import { ThreadList } from '../threads/ThreadList.tsx';
import { Badge } from '../ui/Badge.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { ChannelAgents } from './ChannelAgents.tsx';
import { HistoryList } from './HistoryList.tsx';
import { MemberList } from './MemberList.tsx';
import { tabsOf } from './Tabs.logic.ts';
import { Tabs } from './Tabs.tsx';

const TABS = {
  agents: ChannelAgents,
  members: MemberList,
  invitations: InvitationList,
  history: HistoryList,
};
const SPACE_TABS = {
  board: Board,
  home: Home,
  resources: ResourceList,
  repository: RepositoryTab,
  connections: ConnectionsTab,
  policies: Policies,
};

/** The header's main button, where it is not New thread. */
const MAKING: Partial<Record<ChannelTab, CommandId>> = {
  board: 'newTask',
  agents: 'startAgent',
  resources: 'newResource',
};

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
  const viewer = useDirectory();
  if (!channels.data) return <NotLoaded what="the channel" query={channels} />;
  const channel = channels.data.find(({ channel_id }) => channel_id === parameters.channel);
  if (!channel) return <NotFound what="channel" />;
  const tab = tabsOf(channel, viewer).find((name) => name === parameters.tab);
  return parameters.tab && !tab ? <NotFound what="page" /> : <Channel channel={channel} tab={tab} />;
}

function Channel({ channel, tab }: { channel: ChannelSummary; tab: ChannelTab | undefined }): ReactNode {
  const navigate = useNavigate();
  useCommands({ back: () => navigate(tab ? paths.channel(channel.channel_id) : paths.inbox) });
  const { isTeam, rulesOf } = useDirectory();
  const project = useProjectOf(channel.space);
  const making = (tab && MAKING[tab]) ?? 'newThread';
  const mayMake =
    making === 'startAgent'
      ? project !== undefined
      : making !== 'newTask' || may('v0.createTask', rulesOf(channel.space));

  return (
    <>
      <ScreenHeader title={channel.name} before={<ChannelIcon channel={channel} />}>
        {isTeam && channel.space && channel.role && channel.can_post && (
          <CommandButton command="invitePerson" tone="quiet" className="max-lg:hidden" />
        )}
        {channel.role === 'admin' && channel.can_post && <CommandButton command="invite" tone="quiet" />}
        {channel.can_post ? mayMake && <CommandButton command={making} /> : <Badge>read only</Badge>}
      </ScreenHeader>
      <LinkBar channelId={channel.channel_id} />
      {channel.space && <StatusBar slug={channel.space} />}
      {channel.space && !channel.role && <JoinBar slug={channel.space} />}
      <Tabs channel={channel} current={tab} />
      {tab === 'board' && channel.space && <PlanBar slug={channel.space} />}
      <Content channel={channel} tab={tab} />
    </>
  );
}
