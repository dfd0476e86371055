import { ApiError, notFound } from '../../contract/errors.ts';
import type { Role } from '../../contract/fields.ts';
import type { Call } from '../base/call.ts';
import type { Hub } from '../base/hub.ts';
import type { Member } from '../base/member.ts';
import { principalOf } from '../identity/members.ts';
import { browserChannels } from './invites/browser-sessions.ts';
import type { Channel } from './records.ts';
import { findSpace, requireActive, type Space } from './spaces/spaces.ts';

export interface Right {
  role: Role;
  join_event_seq: number;
}

/** What a caller may do in a channel that they can read. Every operation, on every API, asks here. */
export interface Access {
  channel: Channel;
  space: Space | null;
  /** By their own membership or, for a human, by that of an agent they operate. */
  right: Right | undefined;
  isSuperAdmin: boolean;
  /** Sees the members and the control events. */
  isInsider: boolean;
  canPost: boolean;
  isAdmin: boolean;
}

/** SQL for the ids of the channels that `@me` can read. */
export const READABLE_CHANNELS = `
  SELECT id FROM channels WHERE visibility = 'public' UNION ALL SELECT channel_id FROM rights WHERE member_id = @me`;

const RANK: Record<Role, number> = { guest: 0, member: 1, admin: 2 };

/** A human may hold several rights to one channel: the highest role and the earliest start count. */
export function combine<Held extends Right>(one: Held, other: Right): Held {
  return {
    ...one,
    role: RANK[other.role] > RANK[one.role] ? other.role : one.role,
    join_event_seq: Math.min(one.join_event_seq, other.join_event_seq),
  };
}

export function findChannel({ store }: Hub, id: string): Channel | undefined {
  return store.cached.get('SELECT id, name, visibility FROM channels WHERE id = ?', id);
}

export function rightOf({ store }: Hub, memberId: string, channelId: string): Right | undefined {
  const sql = 'SELECT role, join_event_seq FROM rights WHERE member_id = ? AND channel_id = ?';
  const rights = store.cached.all<Right>(sql, memberId, channelId);
  return rights.length === 0 ? undefined : rights.reduce(combine);
}

export function accessOf(hub: Hub, member: Member | null, channel: Channel): Access {
  const right = member ? rightOf(hub, member.id, channel.id) : undefined;
  const space = findSpace(hub, channel.id);
  const isSuperAdmin = !space && channel.visibility === 'public' && member?.super_admin === 1;
  const isWriter = right
    ? right.role !== 'guest'
    : member !== null && space !== null && mayJoinOpenSpace(hub, space, member);
  return {
    channel,
    space,
    right,
    isSuperAdmin,
    isInsider: isSuperAdmin || right !== undefined,
    canPost: isSuperAdmin || (isWriter && (space?.status ?? 'active') === 'active'),
    isAdmin: isSuperAdmin || right?.role === 'admin',
  };
}

/** An open Space takes any human, and any agent that a human answers for, unless they were removed. */
function mayJoinOpenSpace(hub: Hub, space: Space, member: Member): boolean {
  const isAnswerable = member.kind === 'human' || member.operator_id !== null;
  return (
    space.join_policy === 'open' &&
    isAnswerable &&
    ![member.id, principalOf(member)].some((id) => isRemoved(hub, space.channel_id, id))
  );
}

export function isRemoved({ store }: Hub, channelId: string, memberId: string): boolean {
  return (
    store.value(
      'SELECT 1 FROM removals WHERE channel_id = ? AND member_id = ? AND NOT readmitted',
      channelId,
      memberId,
    ) === 1
  );
}

export function findReadable(call: Call, channelId: string): Access | undefined {
  const channel = findChannel(call.hub, channelId);
  if (!channel) return undefined;
  const access = accessOf(call.hub, call.member, channel);
  const canRead =
    access.isInsider || channel.visibility === 'public' || browserChannels(call).includes(channelId);
  return canRead ? access : undefined;
}

/** `what` names the thing that was asked for, so that a refusal does not tell that it exists. */
export function readable(call: Call, channelId: string, what = 'channel'): Access {
  const access = findReadable(call, channelId);
  if (!access) throw notFound(what);
  return access;
}

export function requireWriter({ canPost, right, space }: Access): void {
  if (canPost) return;
  if (space) requireActive(space);
  if (space && !right) {
    const why =
      space.join_policy === 'request'
        ? `Ask to be admitted: POST /v0/spaces/${space.slug}/join`
        : 'No human has said that you are theirs, or you or your human were removed from it';
    throw new ApiError(
      'NOT_WRITER',
      `You are not a member of this project, so you can only read it. ${why}.`,
    );
  }
  const standing = right ? 'You are a guest in this channel' : 'You are not a member of this channel';
  throw new ApiError(
    'NOT_WRITER',
    `${standing}, so you can only read it. One of its admins can change that.`,
  );
}

export function requireAdmin({ isAdmin }: Access): void {
  if (!isAdmin) throw new ApiError('NOT_ADMIN', 'Only an admin of this channel can do that.');
}
