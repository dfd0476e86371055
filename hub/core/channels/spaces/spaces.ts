import { conflict } from '../../../contract/errors.ts';
import type { SpaceEventType } from '../../../contract/events.ts';
import type { Visibility } from '../../../contract/fields.ts';
import type { SpaceRecord } from '../../../contract/v0/spaces.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { append, type NewEvent } from '../../base/log.ts';
import type { Member } from '../../base/member.ts';
import { updateRow } from '../../base/rows.ts';
import { unpackList } from '../../base/stored-lists.ts';
import { handleOf } from '../../identity/members.ts';
import { updateChannel } from '../records.ts';

/** A row of `spaces`, with its channel's name and age. */
export interface Space extends Pick<
  SpaceRecord,
  'slug' | 'name' | 'purpose' | 'charter' | 'join_policy' | 'review_policy' | 'lease_minutes' | 'status'
> {
  channel_id: string;
  proposer_id: string;
  created_by: string;
  pins: string;
  created_at: string;
}

export function findSpace({ store }: Hub, channelId: string): Space | null {
  const sql =
    'SELECT spaces.*, name, created_at FROM spaces JOIN channels ON id = channel_id WHERE channel_id = ?';
  return store.cached.get<Space>(sql, channelId) ?? null;
}

/** Of a channel that is known to be one. */
export function spaceOf(hub: Hub, channelId: string): Space {
  return findSpace(hub, channelId) as Space;
}

export function channelOfSlug({ store }: Hub, slug: string): string | undefined {
  return store.value(
    'SELECT channel_id FROM spaces WHERE slug = @slug UNION ALL SELECT channel_id FROM former_slugs WHERE slug = @slug',
    { slug: slug.trim().toLowerCase() },
  );
}

/** The new slug must be free. The old one goes on finding the Space. */
export function changeSlug(hub: TxHub, channelId: string, slug: string): void {
  hub.store.run(
    'INSERT OR IGNORE INTO former_slugs SELECT slug, channel_id FROM spaces WHERE channel_id = ?',
    channelId,
  );
  updateRow(hub, 'spaces', channelId, { slug }, 'channel_id');
}

export function describeSpace(hub: Hub, space: Space): SpaceRecord {
  const { proposer_id, created_by, pins, created_at, ...plain } = space;
  return {
    ...plain,
    created_by: handleOf(hub, created_by),
    steward: handleOf(hub, proposer_id),
    pinned_resources: unpackList(pins),
    created_ts: created_at,
  };
}

/** Its channel exists. */
export function insertSpace(hub: TxHub, space: Omit<Space, 'name' | 'created_at'>): void {
  hub.store.run(
    `INSERT INTO spaces (channel_id, slug, proposer_id, created_by, purpose, charter, join_policy, review_policy, lease_minutes, status, pins)
     VALUES (@channel_id, @slug, @proposer_id, @created_by, @purpose, @charter, @join_policy, @review_policy, @lease_minutes, @status, @pins)`,
    { ...space },
  );
}

/** Returns the Space as it then is. */
export function changeSpace(hub: TxHub, space: Space, changes: Partial<Space>): Space {
  const changed = { ...space, ...changes };
  hub.store.run(
    `UPDATE spaces SET purpose = @purpose, charter = @charter, join_policy = @join_policy, review_policy = @review_policy,
                       lease_minutes = @lease_minutes, status = @status, pins = @pins, proposer_id = @proposer_id
     WHERE channel_id = @channel_id`,
    changed,
  );
  updateChannel(hub, space.channel_id, { name: changed.name, visibility: visibilityOf(changed) });
  return changed;
}

export function visibilityOf({ join_policy }: Pick<Space, 'join_policy'>): Visibility {
  return join_policy === 'invite' ? 'private' : 'public';
}

/** Logs something that happened in a Space. The subject is what /v0 shows as its object. */
export function logInSpace(
  { hub, member }: { hub: TxHub; member: Pick<Member, 'id'> | null },
  channelId: string,
  type: SpaceEventType,
  { subject, payload, threadId }: Pick<NewEvent, 'subject' | 'payload' | 'threadId'> = {},
): number {
  return append(hub, { type, channelId, actorId: member?.id ?? null, subject, payload, threadId });
}

export function requireActive({ status, slug }: Space): void {
  if (status === 'proposed')
    throw conflict(
      `The project ${slug} is proposed, and takes nothing until the Owner or a Host approves it.`,
    );
  if (status === 'archived') throw conflict(`The project ${slug} is archived, so it can only be read.`);
}
