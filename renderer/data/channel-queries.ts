import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { allPages } from '../../hub/client/pages.ts';
import type { Output } from '../../hub/contract/operations.ts';
import { keys } from './keys.ts';
import { hub } from './session.ts';

export type Membership = Output<'listMembers'>['members'][number];
export type ChannelEvent = Output<'listEvents'>['events'][number];
type ListedInvite = Output<'listInvites'>['invites'][number];

export function useMembers(channel_id: string, enabled = true): UseQueryResult<Membership[]> {
  return useQuery({
    queryKey: keys.members(channel_id),
    queryFn: () => allPages('members', (cursor) => hub().listMembers({ channel_id, cursor, limit: 200 })),
    enabled,
  });
}

export type Worker = Output<'listWorkers'>['workers'][number];

/** The agents on laptops that have linked the channel. */
export function useWorkers(channel_id: string): Worker[] {
  const queryKey = [...keys.channel(channel_id), 'workers'];
  return useQuery({ queryKey, queryFn: () => hub().listWorkers({ channel_id }) }).data?.workers ?? [];
}

export function useInvites(channel_id: string): UseQueryResult<ListedInvite[]> {
  return useQuery({
    queryKey: keys.invites(channel_id),
    queryFn: () => allPages('invites', (cursor) => hub().listInvites({ channel_id, cursor, limit: 200 })),
    // Expiry is no event, so a list from earlier could hold dead ones.
    gcTime: 0,
  });
}

/** The events after `since`, oldest first. Only new ones are fetched when there is a change. */
export function useChannelEvents(channel_id: string, since = 0): UseQueryResult<ChannelEvent[]> {
  return useQuery({
    queryKey: keys.events(channel_id, since),
    queryFn: async ({ client, queryKey }) => {
      const events = [...(client.getQueryData<ChannelEvent[]>(queryKey) ?? [])];
      for (;;) {
        const after = events.at(-1)?.channel_seq ?? since;
        const page = await hub().listEvents({ channel_id, after, limit: 200 });
        events.push(...page.events);
        if (page.next_after === null) return events;
      }
    },
    gcTime: 0,
    structuralSharing: false,
  });
}

export interface ChannelDialogProps {
  channel: ChannelSummary;
  onClose: () => void;
}
