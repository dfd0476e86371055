import type { OptionalPart } from '../../hub/contract/companion/optional-parts.ts';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { isPermitted } from '../commands/on-device.ts';
import type { CommandId } from '../commands/table.ts';
import type { Directory } from '../data/directory.ts';
import type { ChannelTab } from '../data/paths.ts';

type Channel = Pick<ChannelSummary, 'space' | 'role' | 'in_use' | 'is_linked'>;
type Viewer = Pick<Directory, 'isOnlyHuman' | 'isSupervisor'>;

interface Tab {
  command: CommandId;
  /** Whether the channel has it, for this person. */
  exists: (channel: Channel, viewer: Viewer) => boolean;
  /** Whether a hub's only human sees it without opening the menu. */
  isInUse: (channel: Channel) => boolean;
}

const always = (): boolean => true;
const never = (): boolean => false;
const inSpace = ({ space }: Channel): boolean => space !== null;

function uses(part: OptionalPart): Tab['isInUse'] {
  return ({ in_use }) => in_use.includes(part);
}

/** In the order in which they follow Threads. */
export const TABS: Record<ChannelTab, Tab> = {
  board: { command: 'board', exists: inSpace, isInUse: always },
  agents: {
    command: 'channelAgents',
    exists: (channel, { isSupervisor }) => inSpace(channel) && channel.role !== null && isSupervisor,
    isInUse: always,
  },
  home: { command: 'home', exists: inSpace, isInUse: uses('pins') },
  resources: { command: 'resources', exists: inSpace, isInUse: uses('resources') },
  repository: { command: 'repository', exists: inSpace, isInUse: uses('repository') },
  connections: {
    command: 'connections',
    exists: (channel) => inSpace(channel) && channel.role !== null,
    isInUse: uses('connections'),
  },
  members: {
    command: 'members',
    exists: (channel) => inSpace(channel) || channel.role !== null,
    isInUse: (channel) => !inSpace(channel) || channel.is_linked,
  },
  invitations: {
    command: 'invitations',
    exists: ({ role }) => role === 'admin',
    isInUse: uses('invitations'),
  },
  history: { command: 'history', exists: always, isInUse: never },
  policies: { command: 'policies', exists: inSpace, isInUse: never },
};

export function tabsOf(channel: Channel, viewer: Viewer): ChannelTab[] {
  return (Object.keys(TABS) as ChannelTab[]).filter(
    (tab) => TABS[tab].exists(channel, viewer) && isPermitted(TABS[tab].command),
  );
}
