// What the shell and the inbox show.

import { queryOptions } from '@tanstack/react-query';
import { allPages } from '../../hub/client/pages.ts';
import { cache } from './cache.ts';
import { noteDevice } from './device.ts';
import type { Profiles } from './directory.ts';
import { keys } from './keys.ts';
import { hub } from './session.ts';

export const identityQuery = queryOptions({
  queryKey: keys.hub,
  async queryFn() {
    const identity = await hub().identifyHub();
    noteDevice(identity.device);
    return identity;
  },
});

export const meQuery = queryOptions({ queryKey: keys.me, queryFn: () => hub().getMe() });

export const profilesQuery = queryOptions({
  queryKey: keys.profiles,
  async queryFn(): Promise<Profiles> {
    const members = await allPages('members', (cursor) => hub().listProfiles({ cursor }));
    return new Map(members.map((member) => [member.agent_id, member]));
  },
});

export const needsQuery = queryOptions({ queryKey: keys.needs, queryFn: () => hub().listNeeds() });

export const unreadQuery = queryOptions({ queryKey: keys.unread, queryFn: () => hub().listUnread() });

export const channelsQuery = queryOptions({
  queryKey: keys.channels,
  async queryFn() {
    const channels = await allPages('channels', (cursor) => hub().listChannelSummaries({ cursor }));
    return channels.toSorted((a, b) => a.name.localeCompare(b.name));
  },
});

/** A failure stays in the cache, and the screen that needs the data shows it. */
export function prefetchFirstScreen(): void {
  void Promise.allSettled([
    cache.query(needsQuery),
    cache.query(unreadQuery),
    cache.query(profilesQuery),
    cache.query(meQuery),
    cache.query(identityQuery),
    cache.query(channelsQuery),
  ]);
}
