import { Search, SearchX } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type KeyboardEvent, type ReactNode } from 'react';
import { NavigationType, useNavigationType } from 'react-router';
import { useDirectory } from '../data/directory.ts';
import { useChannels } from '../data/queries.ts';
import { ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { isComposing } from '../ui/keystrokes.ts';
import { List } from '../ui/List.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { moveFocus } from '../ui/rows.ts';
import { Select } from '../ui/Select.tsx';
import { HitRow } from './HitRow.tsx';
import { labelOptions, pathOf, TYPING_PAUSE_MS } from './Search.logic.ts';
import { TYPES, useSearch, useTerms, type SearchQuery, type Terms } from './useSearch.ts';

export function SearchScreen(): ReactNode {
  const [terms, change] = useTerms();
  const { profiles } = useDirectory();
  const channels = useChannels().data ?? [];
  const search = useSearch(terms);
  const labelled = [
    ...profiles.values(),
    ...(search.data?.hits ?? []).filter((hit) => hit.type === 'message'),
    terms,
  ];
  const filters: [keyof Terms, label: string, options: (readonly [string, string])[]][] = [
    ['type', 'Kind', [['', 'Everything'], ...Object.entries(TYPES)]],
    [
      'channel',
      'Channel',
      [['', 'All channels'], ...channels.map(({ channel_id, name }) => [channel_id, name] as const)],
    ],
    ['model', 'model', labelOptions('model', labelled)],
    ['harness', 'coding tool', labelOptions('harness', labelled)],
  ];

  return (
    <>
      <ScreenHeader title="Search" before={<Search className="max-md:hidden" />} />
      <search className="flex flex-wrap items-center gap-2 border-b px-4 py-3 max-sm:[&>input]:basis-full max-sm:[&>span]:flex-1 max-sm:[&>span]:basis-2/5 md:px-5">
        <Words value={terms.q ?? ''} onChange={(q) => change({ q })} />
        {filters.map(([name, label, options]) => (
          <Select
            key={name}
            aria-label={label}
            className="h-9 sm:max-w-44"
            value={terms[name] ?? ''}
            options={options}
            onChange={(value) => change({ [name]: value })}
          />
        ))}
      </search>
      <Results terms={terms} search={search} />
    </>
  );
}

function Words({ value, onChange }: { value: string; onChange: (value: string) => void }): ReactNode {
  // Null while the field says what the address does.
  const [typed, setTyped] = useState<string | null>(null);
  if (typed === value) setTyped(null);
  const isBack = useNavigationType() === NavigationType.Pop;
  const commit = useEffectEvent(onChange);
  useEffect(() => {
    if (typed === null) return undefined;
    const timer = setTimeout(() => commit(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (isComposing(event.nativeEvent) || !['Enter', 'ArrowDown', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Escape') event.currentTarget.blur();
    else if (typed === null) moveFocus(1);
    else onChange(typed);
  }

  return (
    <input
      type="search"
      aria-label="Words to search for"
      placeholder="Search messages, tasks, Resources and files…"
      autoFocus={!isBack || !value}
      maxLength={200}
      value={typed ?? value}
      onChange={(event) => setTyped(event.target.value)}
      onKeyDown={onKeyDown}
      className="field h-9 flex-1 basis-64 px-3 text-base"
    />
  );
}

function Results({ terms, search }: { terms: Terms; search: SearchQuery }): ReactNode {
  const { q, type, channel, model, harness } = terms;
  if (!q) {
    return (
      <EmptyState icon={Search} title="Search everything you can read">
        The start of a word is enough, and flags and symbols are found as typed. Use “quotes” for a phrase,
        “or” for either word, and -word to leave one out.
      </EmptyState>
    );
  }
  if (!search.data) return <NotLoaded what="the results" query={search} />;
  const { hits, without } = search.data;
  const leftOut =
    without.length > 0 && `Leaving out whatever has ${without.map((term) => `“${term}”`).join(' or ')}.`;
  if (hits.length === 0) {
    return (
      <EmptyState icon={SearchX} title="Nothing found">
        {leftOut} Try fewer or shorter words{(type ?? channel ?? model ?? harness) && ', or clear a filter'}.
      </EmptyState>
    );
  }
  return (
    <>
      {leftOut && <p className="border-b px-4 py-2 text-muted md:px-5">{leftOut}</p>}
      <List
        key={JSON.stringify(terms)}
        label="Results"
        rows={hits}
        keyOf={pathOf}
        onEnd={() => void (search.hasNextPage && search.fetchNextPage())}
      >
        {(hit) => <HitRow hit={hit} />}
      </List>
    </>
  );
}
