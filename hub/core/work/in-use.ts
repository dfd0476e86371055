import { OPTIONAL_PARTS, type OptionalPart } from '../../contract/companion/optional-parts.ts';
import type { Input, Output } from '../../contract/operations.ts';
import type { MemberCall } from '../base/call.ts';
import { timestamp } from '../base/clock.ts';
import type { Hub } from '../base/hub.ts';
import { LIVE } from '../channels/invites/records.ts';
import { summariseChannels } from '../messages/reading/summaries.ts';
import { FIRST_SHA } from './repository/records.ts';

/** For each part, SQL that finds a row while the channel `@id` uses it. Each reads only an index. */
const SIGNS: Record<OptionalPart, string> = {
  pins: `SELECT 1 FROM spaces WHERE channel_id = @id AND pins <> '[]'`,
  resources: 'SELECT 1 FROM resources WHERE channel_id = @id',
  repository: `SELECT 1 FROM repositories WHERE channel_id = @id AND main <> '${FIRST_SHA}'
     UNION ALL SELECT 1 FROM candidates WHERE channel_id = @id
     UNION ALL SELECT 1 FROM tasks WHERE channel_id = @id AND kind = 'repository_change' AND status IN ('open', 'assigned', 'claimed')`,
  connections: 'SELECT 1 FROM connections WHERE channel_id = @id',
  invitations: `SELECT 1 FROM invites WHERE channel_id = @id AND ${LIVE}`,
};

const IN_USE = `SELECT ${OPTIONAL_PARTS.map((part) => `EXISTS (${SIGNS[part]}) AS ${part}`).join(', ')}`;

export function partsInUse({ store, clock }: Hub, channelId: string): OptionalPart[] {
  const found = store.get<Record<OptionalPart, number>>(IN_USE, { id: channelId, now: timestamp(clock) });
  return OPTIONAL_PARTS.filter((part) => found?.[part]);
}

export function listChannelSummaries(
  call: MemberCall,
  paging: Input<'listChannelSummaries'>,
): Output<'listChannelSummaries'> {
  const { channels, next_cursor } = summariseChannels(call, paging);
  return {
    channels: channels.map((channel) => ({
      ...channel,
      in_use: partsInUse(call.hub, channel.channel_id).filter((part) => mayKnowOf(part, channel.role)),
    })),
    next_cursor,
  };
}

function mayKnowOf(part: OptionalPart, role: string | null): boolean {
  return part === 'invitations' ? role === 'admin' : part !== 'connections' || role !== null;
}
