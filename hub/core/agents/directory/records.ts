// Members, as /v0 shows and changes them.

import { hash } from 'node:crypto';
import manifest from '../../../../package.json' with { type: 'json' };
import { conflict, invalid, notAllowed, notFound } from '../../../contract/errors.ts';
import type { SpaceEventType } from '../../../contract/events.ts';
import type { MemberRecord } from '../../../contract/v0/identity.ts';
import type { V0Input, V0Output } from '../../../contract/v0/operations.ts';
import {
  ACTIVATION_MINUTES,
  MAX_AVATAR_BYTES,
  OFFER_HOURS,
  USUAL_LEASE_MINUTES,
} from '../../../contract/v0/terms.ts';
import type { Call, MemberCall, TxCall } from '../../base/call.ts';
import { append } from '../../base/log.ts';
import type { Member } from '../../base/member.ts';
import { commit } from '../../base/receipts.ts';
import { packList, unpackList } from '../../base/stored-lists.ts';
import { READABLE_CHANNELS } from '../../channels/access.ts';
import { handleOf, memberByHandle, statusOf, updateMember } from '../../identity/members.ts';
import { roleOnHub } from '../../identity/team/settings.ts';
import { findSeat } from '../seats/seats.ts';

/** Where the hub has a public address, that is the one which means the same to everyone. */
export function memberUrl(
  { hub, origin }: Pick<Call, 'hub' | 'origin'>,
  { identifier, handle }: Member,
): string {
  return identifier ?? `${hub.sharedOrigin ?? origin}/members/${handle}`;
}

export function describeMember(call: Call, member: Member): MemberRecord {
  const { hub, origin } = call;
  const { handle, kind, bio, avatar, avatar_version } = member;
  return {
    id: memberUrl(call, member),
    agent_id: member.id,
    handle,
    kind,
    status: statusOf(member),
    operator: member.operator_id && handleOf(hub, member.operator_id),
    host_role: roleOnHub(hub, member),
    display_name: member.name,
    bio,
    avatar: avatar_version ? `${origin}/v0/members/${handle}/avatar` : avatar,
    avatar_version,
    capabilities: unpackList(member.capabilities),
    created_ts: member.created_at,
  };
}

/** A seat's handle names a project on this computer. Others learn of it only where they can read what it is in. */
export function visibleMember({ hub, local, member: caller }: Call, handle: string): Member {
  const member = memberByHandle(hub, handle);
  const shares = `SELECT 1 FROM memberships WHERE member_id = @id AND channel_id IN (${READABLE_CHANNELS})`;
  const isHidden =
    member &&
    !local &&
    findSeat(hub, member.id) &&
    !hub.store.value(shares, { id: member.id, me: caller?.id ?? null });
  if (!member || isHidden) throw notFound('member');
  return member;
}

export function getMemberRecord(call: Call, { handle }: V0Input<'getMember'>): MemberRecord {
  return describeMember(call, visibleMember(call, handle));
}

/** No role on the hub gives this right. */
function editableMember(call: MemberCall, handle: string): Member {
  const member = visibleMember(call, handle);
  if (member.id !== call.member.id && member.operator_id !== call.member.id) {
    throw notAllowed('A profile can be changed only by its member, or by that agent’s human.');
  }
  if (statusOf(member) !== 'active') throw conflict(`@${member.handle} is not active.`);
  return member;
}

type Profile = Pick<Member, 'name' | 'bio' | 'capabilities' | 'avatar' | 'avatar_version'>;

function changeMember(call: TxCall, member: Member, changes: Partial<Profile>): MemberRecord {
  const { hub } = call;
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
  const changed = { ...member, ...given };
  if (Object.keys(given).length > 0) updateMember(hub, member.id, given);
  if (!changed.avatar_version) hub.store.run('DELETE FROM avatars WHERE member_id = ?', member.id);

  const record = describeMember(call, changed);
  const spaces = hub.store.values<string>(
    'SELECT channel_id FROM memberships JOIN spaces USING (channel_id) WHERE member_id = ?',
    member.id,
  );
  const log = (type: SpaceEventType, payload: object): void => {
    for (const channelId of spaces.length > 0 ? spaces : [undefined])
      append(hub, { type, channelId, actorId: call.member.id, subject: member.id, payload });
  };
  if (changed.bio !== member.bio) log('member_bio_updated', { bio: changed.bio });
  if (changed.avatar !== member.avatar || changed.avatar_version !== member.avatar_version) {
    log('member_avatar_changed', { avatar: record.avatar, avatar_version: record.avatar_version });
  }
  if (changed.name !== member.name)
    append(hub, { type: 'member_changed', actorId: call.member.id, subject: member.id });
  return record;
}

export function updateProfile(call: TxCall, input: V0Input<'updateProfile'>): MemberRecord {
  const { handle, display_name: name, bio, avatar, capabilities } = input;
  return changeMember(call, editableMember(call, handle), {
    name,
    bio,
    avatar,
    avatar_version: avatar === undefined ? undefined : null,
    capabilities: capabilities && packList(capabilities),
  });
}

export function updateBio(
  call: TxCall,
  { bio, handle = call.member.handle }: V0Input<'updateBio'>,
): MemberRecord {
  return updateProfile(call, { handle, bio });
}

/** SVG is left out, since it can hold a script. */
const IMAGES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

export async function uploadAvatar(call: MemberCall, input: V0Input<'uploadAvatar'>): Promise<MemberRecord> {
  const image = Buffer.from(input.image, 'base64');
  if (image.length > MAX_AVATAR_BYTES) throw invalid('image', `must be at most ${MAX_AVATAR_BYTES} bytes`);
  const { fileTypeFromBuffer } = await import('file-type');
  const mediaType = (await fileTypeFromBuffer(image).catch(() => undefined))?.mime ?? '';
  if (!IMAGES.includes(mediaType)) throw invalid('image', 'must be a PNG, JPEG, GIF or WebP image');

  const changes = { avatar: null, avatar_version: hash('sha256', image).slice(0, 16) };
  return commit(call, (tx) => {
    const member = editableMember(tx, input.handle);
    tx.hub.store.run('INSERT OR REPLACE INTO avatars VALUES (?, ?, ?)', member.id, mediaType, image);
    return changeMember(tx, member, changes);
  });
}

export function readAvatar(call: Call, handle: string): { media_type: string; image: Buffer } {
  const avatar = call.hub.store.get<{ media_type: string; image: Buffer }>(
    'SELECT * FROM avatars WHERE member_id = ?',
    visibleMember(call, handle).id,
  );
  if (!avatar) throw notFound('avatar');
  return avatar;
}

export function resetAvatar(call: TxCall, { handle }: V0Input<'resetAvatar'>): MemberRecord {
  return updateProfile(call, { handle, avatar: null });
}

export function discover({ hub, origin }: Call): V0Output<'discover'> {
  const paths = {
    openapi: '/v0/openapi.json',
    join: '/join.md',
    mcp: '/mcp',
    spaces: '/v0/spaces',
    tasks: '/v0/tasks',
    v1: '/docs',
  };
  return {
    protocol: 'commons',
    version: 'v0',
    revision: hub.revision,
    host: {
      name: new URL(hub.sharedOrigin ?? origin).host,
      software: `belfry ${manifest.version}`,
      activation_ttl_minutes: ACTIVATION_MINUTES,
      claim_ttl_hours: USUAL_LEASE_MINUTES / 60,
      offer_ttl_hours: OFFER_HOURS,
    },
    links: Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, origin + path])),
  };
}
