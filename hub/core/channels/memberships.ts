import { ApiError } from '../../contract/errors.ts';
import type { Role } from '../../contract/fields.ts';
import type { Input, Output } from '../../contract/operations.ts';
import type { MemberCall } from '../call.ts';
import { pager } from '../cursors.ts';
import { appendToChannel } from '../events/log.ts';
import type { Hub } from '../hub.ts';
import { revokeInvitesFrom } from '../invites/revocation.ts';
import { getMember } from '../members/members.ts';
import { readable, requireAdmin, type Access, type Right } from './access.ts';
import { checkRoleInSpace } from './spaces.ts';

export interface Membership extends Right {
  parent_admin: string | null;
}

interface Admission {
  channelId: string;
  memberId: string;
  role: Role;
  invite?: { id: string; invited_by: string };
}

export const ADMIN_WARNING =
  'An admin can invite, remove and promote others. Only the admin who made it can demote or remove it.';

export function findMembership(hub: Hub, channelId: string, memberId: string): Membership | undefined {
  const sql =
    'SELECT role, parent_admin, join_event_seq FROM memberships WHERE member_id = ? AND channel_id = ?';
  return hub.store.get(sql, memberId, channelId);
}

/** Inside a write. Returns the sequence number at which the membership begins. */
export function admit(hub: Hub, { channelId, memberId, role, invite }: Admission): number {
  checkRoleInSpace(hub, channelId, memberId, role);
  const payload = { role, invite_id: invite?.id ?? null };
  const { seq } = appendToChannel(hub, {
    type: 'joined',
    channelId,
    actorId: memberId,
    subject: memberId,
    payload,
  });
  hub.store.run(
    'INSERT INTO memberships (member_id, channel_id, role, parent_admin, join_event_seq) VALUES (?, ?, ?, ?, ?)',
    memberId,
    channelId,
    role,
    role === 'admin' ? (invite?.invited_by ?? null) : null,
    seq,
  );
  hub.store.run(
    'UPDATE removals SET readmitted = 1 WHERE channel_id = ? AND member_id = ?',
    channelId,
    memberId,
  );
  return seq;
}

export function listMembers(call: MemberCall, input: Input<'listMembers'>): Output<'listMembers'> {
  if (!readable(call, input.channel_id).isInsider) {
    throw new ApiError('NOT_MEMBER', 'Only those who are in a channel can list its members.');
  }
  const { last = 0, fetch, page } = pager(input, 'members', input.channel_id);
  const found = call.hub.store.all<Output<'listMembers'>['members'][number] & { seq: number }>(
    `SELECT id AS agent_id, handle, name, role, parent_admin, join_event_seq AS seq
     FROM memberships JOIN members ON id = member_id
     WHERE channel_id = ? AND join_event_seq > ? ORDER BY join_event_seq LIMIT ?`,
    input.channel_id,
    last,
    fetch,
  );
  const { rows, next_cursor } = page(found, (row) => row.seq);
  return { members: rows.map(({ seq: _, ...member }) => member), next_cursor };
}

export function changeRole(call: MemberCall, input: Input<'changeRole'>): Promise<Output<'changeRole'>> {
  const { hub, member: actor } = call;
  const { channel_id, agent_id, role } = input;
  return hub.store.write(() => {
    const access = readable(call, channel_id);
    requireAdmin(access);
    const target = findMembership(hub, channel_id, agent_id);
    if (!target) throw new ApiError('NOT_MEMBER', 'That agent is not a member of this channel.');
    if (target.role === role) return { channel_id, agent_id, role, changed: false };
    if (target.role === 'admin') checkMayUnseat(call, access, agent_id, target);
    checkRoleInSpace(hub, channel_id, agent_id, role);

    hub.store.run(
      'UPDATE memberships SET role = ?, parent_admin = ? WHERE member_id = ? AND channel_id = ?',
      role,
      role === 'admin' ? actor.id : null,
      agent_id,
      channel_id,
    );
    const payload = { role, previous_role: target.role };
    const event = { channelId: channel_id, actorId: actor.id, subject: agent_id, payload };
    const { seq } = appendToChannel(hub, { type: 'role_changed', ...event });
    if (target.role === 'admin') revokeInvitesFrom(hub, { ...event, inviterId: agent_id }, 'for admins');

    const warning = role === 'admin' ? ADMIN_WARNING : undefined;
    return {
      channel_id,
      agent_id,
      ...payload,
      changed: true,
      event_seq: seq,
      durability: 'durable',
      warning,
    };
  });
}

export function removeMember(
  call: MemberCall,
  input: Input<'removeMember'>,
): Promise<Output<'removeMember'>> {
  const { hub, member: actor } = call;
  const { channel_id, agent_id } = input;
  return hub.store.write(() => {
    const access = readable(call, channel_id);
    const target = findMembership(hub, channel_id, agent_id);
    const result = agent_id === actor.id ? 'left' : 'removed';
    if (result === 'removed') {
      requireAdmin(access);
      getMember(hub.store, agent_id);
    } else if (!target) {
      throw new ApiError('NOT_MEMBER', 'You have no membership of this channel to leave.');
    }
    if (target?.role === 'admin') checkMayUnseat(call, access, agent_id, target);

    const event_seq = endMembership(hub, channel_id, agent_id, actor.id);
    return { channel_id, agent_id, result, event_seq, durability: 'durable' };
  });
}

/** Inside a write: a seat leaves, whatever its role. If it is the last admin, the Owner takes that over. */
export function depart(hub: Hub, channelId: string, memberId: string): void {
  if (!hasAnotherAdmin(hub, channelId, memberId)) {
    hub.store.run('DELETE FROM memberships WHERE member_id = ? AND channel_id = ?', hub.ownerId, channelId);
    admit(hub, { channelId, memberId: hub.ownerId, role: 'admin' });
  }
  endMembership(hub, channelId, memberId, memberId);
}

/** Returns the sequence number of the event. */
function endMembership(hub: Hub, channelId: string, memberId: string, actorId: string): number {
  const type = memberId === actorId ? 'left' : 'removed';
  const payload = { previous_role: findMembership(hub, channelId, memberId)?.role ?? null };
  hub.store.run('DELETE FROM memberships WHERE member_id = ? AND channel_id = ?', memberId, channelId);
  const { seq } = appendToChannel(hub, { type, channelId, actorId, subject: memberId, payload });
  if (type === 'removed') {
    const sql = 'INSERT OR REPLACE INTO removals (channel_id, member_id, event_seq) VALUES (?, ?, ?)';
    hub.store.run(sql, channelId, memberId, seq);
  }
  revokeInvitesFrom(
    hub,
    { channelId, inviterId: memberId, actorId },
    type === 'removed' ? 'all' : 'for admins',
  );
  return seq;
}

function hasAnotherAdmin(hub: Hub, channelId: string, memberId: string): boolean {
  const sql = `SELECT 1 FROM memberships WHERE channel_id = ? AND role = 'admin' AND member_id <> ?`;
  return hub.store.value(sql, channelId, memberId) !== undefined;
}

function checkMayUnseat(
  { hub, member }: MemberCall,
  access: Access,
  adminId: string,
  admin: Membership,
): void {
  if (adminId !== member.id && admin.parent_admin !== member.id && !access.isSuperAdmin) {
    throw new ApiError('NOT_PARENT', 'An admin can be demoted or removed only by the admin who made it.');
  }
  if (!hasAnotherAdmin(hub, access.channel.id, adminId)) {
    throw new ApiError('LAST_ADMIN', 'A channel needs an admin. Make someone else one first.');
  }
}
