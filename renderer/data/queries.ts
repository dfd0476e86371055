import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { pages } from '../../hub/client/pages.ts';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { SECOND } from '../../hub/contract/limits.ts';
import type { Output } from '../../hub/contract/operations.ts';
import { useDirectory } from '../members/directory.ts';
import { keys } from './keys.ts';
import { hub } from './session.ts';

/** Everyone the hub knows, by id, oldest first. */
export type Profiles = ReadonlyMap<string, MemberProfile>;

/** For an answer that says when time alone will change it. */
const RECHECKED = {
  refetchIntervalInBackground: true,
  refetchInterval: ({
    state: { data },
  }: {
    state: { data?: { recheck_at: string | null } };
  }): number | false =>
    data?.recheck_at ? Math.max(SECOND, Date.parse(data.recheck_at) - Date.now()) : false,
};

export function useHubIdentity(): UseQueryResult<Output<'identifyHub'>> {
  return useQuery({ queryKey: keys.hub, queryFn: () => hub().identifyHub() });
}

export function useMe(): UseQueryResult<Output<'getMe'>> {
  return useQuery({ queryKey: keys.me, queryFn: () => hub().getMe() });
}

export function useUnread(): UseQueryResult<Output<'listUnread'>> {
  return useQuery({ queryKey: keys.unread, queryFn: () => hub().listUnread() });
}

export function useNeeds(): UseQueryResult<Output<'listNeeds'>> {
  return useQuery({ queryKey: keys.needs, queryFn: () => hub().listNeeds(), ...RECHECKED });
}

const NO_SEATS: Output<'listSeats'> = { seats: [], held_threads: [], all_paused: false, recheck_at: null };

export function useSeats(): UseQueryResult<Output<'listSeats'>> {
  const { atHome } = useDirectory();
  return useQuery({
    queryKey: keys.seats,
    queryFn: () => (atHome ? hub().listSeats() : NO_SEATS),
    ...RECHECKED,
  });
}

export function useSharing(): UseQueryResult<Output<'getSharing'>> {
  return useQuery({
    queryKey: keys.sharing,
    queryFn: () => hub().getSharing(),
    enabled: useDirectory().atHome,
  });
}

export function useChannels(): UseQueryResult<ChannelSummary[]> {
  return useQuery({ queryKey: keys.channels, queryFn: fetchChannels });
}

export function useProfiles(): UseQueryResult<Profiles> {
  return useQuery({ queryKey: keys.profiles, queryFn: fetchProfiles });
}

async function fetchChannels(): Promise<ChannelSummary[]> {
  const channels: ChannelSummary[] = [];
  for await (const page of pages((cursor) => hub().listChannelSummaries({ cursor }))) {
    channels.push(...page.channels);
  }
  return channels.toSorted((a, b) => a.name.localeCompare(b.name));
}

async function fetchProfiles(): Promise<Profiles> {
  const profiles = new Map<string, MemberProfile>();
  for await (const page of pages((cursor) => hub().listProfiles({ cursor }))) {
    for (const member of page.members) profiles.set(member.agent_id, member);
  }
  return profiles;
}
