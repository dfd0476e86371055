import type { ReactNode } from 'react';
import { NavLink } from 'react-router';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { CommandMenu } from '../commands/CommandControls.tsx';
import { commands, type CommandId } from '../commands/table.ts';
import { useDirectory } from '../data/directory.ts';
import { paths, type ChannelTab } from '../data/paths.ts';
import { TABS, tabsOf } from './Tabs.logic.ts';

const ACTIONS: CommandId[] = [
  'projectSettings',
  'invitePerson',
  'makeSpace',
  'publish',
  'unlink',
  'markChannelRead',
  'putAway',
  'bringBack',
];

/** In a narrow window, the tabs scroll sideways. */
function showTab(link: HTMLAnchorElement | null): void {
  link?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

function titleOf(tab: ChannelTab | undefined): string {
  return commands[tab === 'agents' ? tab : tab ? TABS[tab].command : 'threads'].title;
}

/** A channel's tabs, and one menu with all else that can be done to it. */
export function Tabs({ channel, current }: { channel: ChannelSummary; current?: ChannelTab }): ReactNode {
  const viewer = useDirectory();
  const { shown = [], folded = [] } = Object.groupBy(tabsOf(channel, viewer), (tab) =>
    !viewer.isOnlyHuman || tab === current || TABS[tab].isInUse(channel) ? 'shown' : 'folded',
  );
  return (
    <nav aria-label="Channel" className="flex shrink-0 items-center border-b pr-3">
      <div className="flex gap-1 overflow-x-auto py-1.5 pr-1 pl-3 max-sm:mask-r-from-[calc(100%-1.25rem)] max-sm:pr-4">
        {[undefined, ...shown].map((tab) => (
          <NavLink
            key={tab ?? 'threads'}
            to={paths.channel(channel.channel_id, tab)}
            end
            ref={tab === current ? showTab : undefined}
            className="scroll-mx-8 rounded-md px-2 py-1 font-medium text-muted hover:text-ink aria-[current]:bg-pressed aria-[current]:text-ink pointer-coarse:px-3 pointer-coarse:py-2.5"
          >
            {titleOf(tab)}
          </NavLink>
        ))}
      </div>
      <CommandMenu label="More" showsLabel places={folded.map((tab) => TABS[tab].command)} items={ACTIONS} />
    </nav>
  );
}
