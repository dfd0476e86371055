import {
  keepPreviousData,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { updateSeats, type Seats } from '../../hub/client/seats.ts';
import type { Device } from '../../hub/contract/companion/devices.ts';
import { countNeeds } from '../../hub/contract/companion/news.ts';
import type { ProjectRecord } from '../../hub/contract/companion/projects.ts';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { ApiError } from '../../hub/contract/errors.ts';
import { SECOND } from '../../hub/contract/limits.ts';
import type { Output, Request } from '../../hub/contract/operations.ts';
import type { V0Name, V0Output, V0Request } from '../../hub/contract/v0/operations.ts';
import { cache } from './cache.ts';
import { useDirectory, type Profiles } from './directory.ts';
import {
  channelsQuery,
  identityQuery,
  meQuery,
  needsQuery,
  profilesQuery,
  unreadQuery,
} from './first-queries.ts';
import { keys } from './keys.ts';
import { hub } from './session.ts';

/** For an answer that says when time alone will change it. */
export const RECHECKED = {
  refetchIntervalInBackground: true,
  refetchInterval: ({
    state: { data },
  }: {
    state: { data?: { recheck_at: string | null } };
  }): number | false =>
    data?.recheck_at ? Math.max(SECOND, Date.parse(data.recheck_at) - Date.now()) : false,
};

export function useHubIdentity(): UseQueryResult<Output<'identifyHub'>> {
  return useQuery(identityQuery);
}

export function useMe(): UseQueryResult<Output<'getMe'>> {
  return useQuery(meQuery);
}

export function useUnread(): UseQueryResult<Output<'listUnread'>> {
  return useQuery(unreadQuery);
}

export function useNeeds(): UseQueryResult<Output<'listNeeds'>> {
  return useQuery({ ...needsQuery, ...RECHECKED });
}

export function useNeedsCount(): number {
  return countNeeds(useNeeds().data?.needs ?? []);
}

const NO_SEATS: Seats = {
  seats: [],
  total: 0,
  cursor: 0,
  held_threads: [],
  all_paused: false,
  recheck_at: null,
};

export function useSeats(): UseQueryResult<Seats & { askedAt: number }> {
  const { isSupervisor } = useDirectory();
  return useQuery({
    queryKey: keys.seats,
    queryFn: async ({ client, queryKey }) => ({
      askedAt: performance.now(),
      ...(isSupervisor ? await updateSeats(hub(), client.getQueryData(queryKey)) : NO_SEATS),
    }),
    ...RECHECKED,
  });
}

const NO_PROJECTS: ProjectRecord[] = [];

/** The projects whose rules limit this phone, once they are known. Nothing is fetched where none can. */
export function useLimitingProjects(device: Device | null | undefined): ProjectRecord[] | undefined {
  const isLimited = device?.starts_and_lands === false;
  const { data } = useQuery({
    queryKey: keys.projects,
    queryFn: () => hub().listProjects(),
    enabled: isLimited,
  });
  return isLimited ? data?.projects : NO_PROJECTS;
}

export function useSharing(): UseQueryResult<Output<'getSharing'>> {
  return useQuery({
    queryKey: keys.sharing,
    queryFn: () => hub().getSharing(),
    enabled: useDirectory().isLocalOwner,
  });
}

export function useChannels(): UseQueryResult<ChannelSummary[]> {
  return useQuery(channelsQuery);
}

export function useProfiles(): UseQueryResult<Profiles> {
  return useQuery(profilesQuery);
}

/** Anything read through /v0. What is not on screen is dropped, so every change need refresh only what is. */
export function useV0<Name extends V0Name>(
  name: Name,
  request: V0Request<Name>,
): UseQueryResult<V0Output<Name>> {
  const read = hub().v0[name] as (request: unknown) => Promise<V0Output<Name>>;
  return useQuery({
    queryKey: keys.v0(name, request),
    queryFn: () => read(request),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function isNotFound({ error }: { error: Error | null }): boolean {
  return error instanceof ApiError && error.code === 'NOT_FOUND';
}

type SeatChange = Omit<Request<'changeSeat'>, 'agent_id'>;

export function useChangeSeat(agent_id: string): UseMutationResult<unknown, Error, SeatChange> {
  return useMutation({
    mutationFn: (change) => hub().changeSeat({ agent_id, ...change }),
    onSuccess: () => cache.refetchQueries({ queryKey: keys.seats }),
  });
}
