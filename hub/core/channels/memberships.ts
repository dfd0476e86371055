import { ApiError } from '../../contract/errors.ts';
import type { Role } from '../../contract/fields.ts';
import type { Input, Output } from '../../contract/operations.ts';
import type { MemberCall, TxCall } from '../base/call.ts';
import { pager } from '../base/cursors.ts';
import type { Hub, TxHub } from '../base/hub.ts';
import { appendToChannel } from '../base/log.ts';
import type { Member } from '../base/member.ts';
import { insertRow } from '../base/rows.ts';
import { getMember } from '../identity/members.ts';
import { readable, requireAdmin, type Access, type Right } from './access.ts';
import { revokeInvites } from './invites/revocation.ts';
import { assignJobs } from './linked/jobs.ts';
import { liveLink } from './linked/links.ts';
import { checkIsLocal, checkNotBarred, checkRole } from './roles.ts';
import { findSpace, type Space } from './spaces/spaces.ts';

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

export function findMembership({ store }: Hub, channelId: string, memberId: string): Membership | undefined {
  const sql =
    'SELECT role, parent_admin, join_event_seq FROM memberships WHERE member_id = ? AND channel_id = ?';
  return store.cached.get(sql, memberId, channelId);
}

/** Returns the sequence number at which the membership begins. */
export function admit(hub: TxHub, { channelId, memberId, role, invite }: Admission): number {
  checkRole(hub, channelId, memberId, role);
  const space = findSpace(hub, channelId);
  if (space) admitOperator(hub, channelId, getMember(hub.store, memberId), role);
  const payload = { role, invite_id: invite?.id ?? null };
  const { seq } = appendToChannel(hub, {
    type: 'joined',
    channelId,
    actorId: memberId,
    subject: memberId,
    payload,
  });
  const parent_admin = role === 'admin' ? parentIn(space, memberId, invite?.invited_by ?? null) : null;
  insertMembership(hub, channelId, memberId, { role, parent_admin, join_event_seq: seq });
  const link = liveLink(hub, channelId);
  if (link) assignJobs(hub, link.server, [memberId]);
  hub.store.run(
    'UPDATE removals SET readmitted = 1 WHERE channel_id = ? AND member_id = ?',
    channelId,
    memberId,
  );
  return seq;
}

/** Logs no event. */
export function insertMembership(
  hub: TxHub,
  channelId: string,
  memberId: string,
  membership: Membership,
): void {
  insertRow(hub, 'memberships', { ...membership, channel_id: channelId, member_id: memberId });
}

/** Logs no event. */
export function deleteMembership({ store }: TxHub, channelId: string, memberId: string): void {
  store.run('DELETE FROM memberships WHERE member_id = ? AND channel_id = ?', memberId, channelId);
}

/** A member who is their own actor has left. Any other is removed, and cannot return by a link. Returns the event's sequence number. */
export function recordDeparture(hub: TxHub, channelId: string, memberId: string, actorId: string): number {
  const type = memberId === actorId ? 'left' : 'removed';
  const payload = { previous_role: findMembership(hub, channelId, memberId)?.role ?? null };
  deleteMembership(hub, channelId, memberId);
  const { seq } = appendToChannel(hub, { type, channelId, actorId, subject: memberId, payload });
  if (type === 'removed') {
    const sql = 'INSERT OR REPLACE INTO removals (channel_id, member_id, event_seq) VALUES (?, ?, ?)';
    hub.store.run(sql, channelId, memberId, seq);
    revokeInvites(hub, actorId, { channel_id: channelId, invited_by: memberId });
  } else {
    revokeAdminInvites(hub, channelId, memberId, actorId);
  }
  return seq;
}

/** Whoever stops being an admin could otherwise hand the role back to themselves. */
function revokeAdminInvites(hub: TxHub, channel_id: string, invited_by: string, actorId: string): void {
  revokeInvites(hub, actorId, { channel_id, invited_by, role: 'admin' });
}

/** Makes a Space's proposer the parent of its other admins. */
export function setParentOfAdmins({ store }: TxHub, channelId: string, proposerId: string): void {
  const sql = `UPDATE memberships SET parent_admin = nullif(?, member_id) WHERE channel_id = ? AND role = 'admin'`;
  store.run(sql, proposerId, channelId);
}

/** In a Space, admission belongs to the human. */
export function admitOperator(hub: TxHub, channelId: string, { operator_id }: Member, role: Role): void {
  if (!operator_id || findMembership(hub, channelId, operator_id)) return;
  checkNotBarred(hub, channelId, getMember(hub.store, operator_id));
  admit(hub, { channelId, memberId: operator_id, role });
}

/** Only its proposer can unseat a Space's stewards, whoever made them. */
function parentIn(space: Space | null, adminId: string, makerId: string | null): string | null {
  if (!space) return makerId;
  return space.proposer_id === adminId ? null : space.proposer_id;
}

export function pageOfMembers(
  hub: Hub,
  channelId: string,
  paging: { limit: number; cursor?: string },
): { rows: (Member & Membership)[]; next_cursor: string | null } {
  const { last = 0, fetch, page } = pager(paging, 'members', channelId);
  const found = hub.store.all<Member & Membership>(
    `SELECT members.*, role, parent_admin, join_event_seq FROM memberships JOIN members ON id = member_id
     WHERE channel_id = ? AND join_event_seq > ? ORDER BY join_event_seq LIMIT ?`,
    channelId,
    last,
    fetch,
  );
  return page(found, (row) => row.join_event_seq);
}

export function listMembers(call: MemberCall, input: Input<'listMembers'>): Output<'listMembers'> {
  const { isInsider, space } = readable(call, input.channel_id);
  // A Space's members are as public as the Space is.
  if (!isInsider && !space)
    throw new ApiError('NOT_MEMBER', 'Only those who are in a channel can list its members.');
  const { rows, next_cursor } = pageOfMembers(call.hub, input.channel_id, input);
  return {
    members: rows.map(({ id, handle, name, role, parent_admin }) => ({
      agent_id: id,
      handle,
      name,
      role,
      parent_admin,
    })),
    next_cursor,
  };
}

export function changeRole(call: TxCall, input: Input<'changeRole'>): Output<'changeRole'> {
  const { hub, member: actor } = call;
  const { channel_id, agent_id, role } = input;

  const access = readable(call, channel_id);
  requireAdmin(access);
  const target = findMembership(hub, channel_id, agent_id);
  if (!target) throw new ApiError('NOT_MEMBER', 'That agent is not a member of this channel.');
  checkIsLocal(hub, agent_id);
  if (target.role === role) return { channel_id, agent_id, role, changed: false };
  if (target.role === 'admin') checkMayDemote(call, access, agent_id, target);
  const seq = setRole(hub, { channelId: channel_id, memberId: agent_id, role }, actor.id);

  const warning = role === 'admin' ? ADMIN_WARNING : undefined;
  return {
    channel_id,
    agent_id,
    role,
    previous_role: target.role,
    changed: true,
    event_seq: seq,
    durability: 'durable',
    warning,
  };
}

/** Returns the sequence number of the event. */
export function setRole(hub: TxHub, { channelId, memberId, role }: Admission, actorId: string): number {
  checkRole(hub, channelId, memberId, role);
  const previous = findMembership(hub, channelId, memberId)?.role;
  const parent = role === 'admin' ? parentIn(findSpace(hub, channelId), memberId, actorId) : null;
  const sql = 'UPDATE memberships SET role = ?, parent_admin = ? WHERE member_id = ? AND channel_id = ?';
  hub.store.run(sql, role, parent, memberId, channelId);
  const payload = { role, previous_role: previous };
  const { seq } = appendToChannel(hub, {
    type: 'role_changed',
    channelId,
    actorId,
    subject: memberId,
    payload,
  });
  if (previous === 'admin') revokeAdminInvites(hub, channelId, memberId, actorId);
  return seq;
}

export function hasAnotherAdmin(hub: Hub, channelId: string, memberId: string): boolean {
  const sql = `SELECT 1 FROM memberships WHERE channel_id = ? AND role = 'admin' AND member_id <> ?`;
  return hub.store.value(sql, channelId, memberId) !== undefined;
}

export function checkMayDemote(
  { hub, member }: MemberCall,
  access: Access,
  adminId: string,
  admin: Membership,
): void {
  if (adminId === access.space?.proposer_id)
    throw new ApiError(
      adminId === member.id ? 'LAST_ADMIN' : 'NOT_PARENT',
      'The person who started a project stays its admin.',
    );
  if (adminId !== member.id && admin.parent_admin !== member.id && !access.isSuperAdmin) {
    throw new ApiError(
      'NOT_PARENT',
      access.space
        ? 'Only the proposer of a project can demote or remove an admin.'
        : 'An admin can be demoted or removed only by the admin who made it.',
    );
  }
  if (!hasAnotherAdmin(hub, access.channel.id, adminId)) {
    throw new ApiError('LAST_ADMIN', 'A channel needs an admin. Make someone else one first.');
  }
}
