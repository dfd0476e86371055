import { Command } from 'cmdk';
import { Bot, MessageSquare, Search } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { CommandLabel } from '../commands/CommandControls.tsx';
import { isOffered, runCommand } from '../commands/offers.ts';
import { commandIds, commands } from '../commands/table.ts';
import { useDirectory } from '../data/directory.ts';
import { useIsListed } from '../data/listed.ts';
import { paths } from '../data/paths.ts';
import { useChannels, useUnread } from '../data/queries.ts';
import { isLocalAgent } from '../members/Member.logic.ts';
import { ChannelIcon } from '../navigation/ChannelIcon.tsx';
import { HitLine } from '../search/HitRow.tsx';
import { foundIn, pathOf } from '../search/Search.logic.ts';
import { useFirstHits } from '../search/useSearch.ts';
import { DialogFrame, DialogTitle } from '../ui/Dialog.tsx';
import type { FromSearch } from '../ui/found.tsx';

/** Of each group. Typing narrows a longer one. */
const MOST_SHOWN = 12;

interface Entry {
  id: string;
  group: string;
  /** What the typed words are looked for in. */
  text: string;
  label: ReactNode;
  run: () => unknown;
}

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const groups = Map.groupBy(useEntries(typed.trim()), ({ group }) => group);
  // It runs once focus is back where it was, since some commands act on the row in focus.
  const chosen = useRef<Entry>(null);

  return (
    <DialogFrame className="max-w-xl" onClose={onClose} onClosed={() => chosen.current?.run()}>
      <DialogTitle className="sr-only">{commands.palette.title}</DialogTitle>
      <Command label="Command or place" shouldFilter={false} vimBindings={false} loop>
        <Command.Input
          value={typed}
          maxLength={200}
          onValueChange={setTyped}
          placeholder="Type a command, or search…"
          className="h-12 w-full border-b px-4 text-base outline-none"
        />
        <Command.List className="max-h-[min(24rem,60vh)] scroll-py-8 overflow-y-auto p-1.5">
          {[...groups].map(([group, entries]) => (
            <Command.Group
              key={group}
              heading={<p className="px-2.5 pt-2 pb-1 text-xs font-medium text-muted">{group}</p>}
              value={group}
            >
              {entries.slice(0, MOST_SHOWN).map((entry) => (
                <Command.Item
                  key={entry.id}
                  value={entry.id}
                  className="option"
                  onSelect={() => {
                    chosen.current = entry;
                    onClose();
                  }}
                >
                  {entry.label}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
    </DialogFrame>
  );
}

function useEntries(typed: string): Entry[] {
  const navigate = useNavigate();
  const channels = useChannels().data ?? [];
  const unread = useUnread().data?.threads ?? [];
  const isListed = useIsListed();
  const agents = [...useDirectory().profiles.values()].filter(
    (each) => isLocalAgent(each) && isListed(each.agent_id),
  );
  const hits = useFirstHits(typed);
  const place = (group: string, path: string, icon: ReactNode, text: string): Entry => ({
    id: path,
    group,
    text,
    label: (
      <>
        {icon}
        <bdi className="truncate">{text}</bdi>
      </>
    ),
    run: () => navigate(path),
  });

  const entries = [
    ...commandIds
      .filter((id) => commands[id].icon && isOffered(id))
      .map((id) => ({
        id,
        group: commands[id].group,
        text: commands[id].title,
        label: <CommandLabel command={id} />,
        run: () => runCommand(id),
      })),
    ...channels.map((channel) =>
      place('Channels', paths.channel(channel.channel_id), <ChannelIcon channel={channel} />, channel.name),
    ),
    ...agents.map(({ agent_id, handle }) => place('Agents', paths.agent(agent_id), <Bot />, handle)),
    ...unread.map(({ channel_id, thread, title }) =>
      place('Unread', paths.thread(channel_id, thread), <MessageSquare />, title),
    ),
  ];
  if (!typed) return entries;

  const words = typed.toLowerCase().split(/\s+/);
  return [
    ...entries.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word))),
    place('Search', paths.searchFor(typed), <Search />, `Search for “${typed}”`),
    ...hits.map((hit) => ({
      id: `found ${pathOf(hit)}`,
      group: 'Search',
      text: hit.title,
      label: <HitLine hit={hit} />,
      run: () => navigate(pathOf(hit), { state: { found: foundIn(hit) } satisfies FromSearch }),
    })),
  ];
}
