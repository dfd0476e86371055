import type { MemberProfile } from '../../../contract/companion/members.ts';
import { invalid, notAllowed } from '../../../contract/errors.ts';
import type { Role } from '../../../contract/fields.ts';
import type { Input } from '../../../contract/operations.ts';
import { slugOf } from '../../../contract/slugs.ts';
import { toProfile } from '../../agents/directory/profiles.ts';
import { renameSeat } from '../../agents/seats/scripts.ts';
import { findSeat } from '../../agents/seats/seats.ts';
import type { TxActor, TxCall } from '../../base/call.ts';
import type { TxHub } from '../../base/hub.ts';
import { append } from '../../base/log.ts';
import { revokeInvites } from '../../channels/invites/revocation.ts';
import { admitOperator } from '../../channels/memberships.ts';
import { checkIsLocal } from '../../channels/roles.ts';
import { markApproval } from '../../identity/approval.ts';
import { revokeCredentials } from '../../identity/credentials.ts';
import { isFreeHandle } from '../../identity/handles.ts';
import { getMember, handleOf, principalOf, updateMember } from '../../identity/members.ts';
import { deleteTeamInvitationsFrom } from '../../identity/team/codes.ts';
import { isLocalOwner } from '../../identity/team/settings.ts';
import { deleteTicketsOf } from '../../work/connections/tickets.ts';

export function changeProfile(call: TxCall, change: Input<'changeProfile'>): MemberProfile {
  const { hub, member: human } = call;
  const member = getMember(hub.store, change.agent_id);
  const { id, kind, identifier, operator_id } = member;
  const isOwn = principalOf(member) === human.id && !findSeat(hub, id);
  const isModest = change.mine === undefined && change.super_admin === undefined && change.revoked !== false;
  if (!isLocalOwner(call) && !(isOwn && isModest))
    throw notAllowed('You can only rename yourself, and rename or revoke an agent of yours.');
  if (identifier) throw invalid('agent_id', 'came with an imported project, and is only part of its history');
  checkIsLocal(hub, id);
  if (change.mine !== undefined) {
    if (kind === 'human') throw invalid('mine', 'only an agent can be yours');
    if ((operator_id ?? human.id) !== human.id)
      throw invalid('mine', `it is operated by @${handleOf(hub, operator_id ?? '')}`);
    if (findSeat(hub, id)) throw invalid('mine', 'a local agent is always yours; you can retire it');
    updateMember(hub, id, { operator_id: change.mine ? human.id : null, awaits_owner: 0 });
    markApproval(hub, member, change.mine);
    const spaces =
      'SELECT channel_id, role FROM memberships JOIN spaces USING (channel_id) WHERE member_id = ?';
    for (const { channel_id, role } of hub.store.all<{ channel_id: string; role: Role }>(spaces, id)) {
      admitOperator(hub, channel_id, getMember(hub.store, id), role);
    }
  }
  if (change.super_admin !== undefined) updateMember(hub, id, { super_admin: change.super_admin ? 1 : 0 });
  if (change.handle !== undefined) rename(hub, id, change.handle);
  if (change.revoked !== undefined) setRevoked(call, id, change.revoked);
  const { agent_id: _, ...payload } = change;
  append(hub, { type: 'member_changed', actorId: human.id, subject: id, payload });
  return toProfile(hub, getMember(hub.store, id));
}

function rename(hub: TxHub, id: string, typed: string): void {
  if (typed === handleOf(hub, id)) return;
  const handle = slugOf(typed, 64);
  if (!handle) throw invalid('handle', 'needs a letter from a to z, or a digit');
  if (handle === handleOf(hub, id)) return;
  if (!isFreeHandle(hub.store, handle)) throw invalid('handle', `@${handle} is taken`);
  const seat = findSeat(hub, id);
  if (seat) renameSeat(hub, seat, handle);
  else updateMember(hub, id, { handle });
}

function setRevoked(call: TxCall, id: string, revoked: boolean): void {
  const { hub } = call;
  const { kind, operator_id } = getMember(hub.store, id);
  if (kind === 'human' || findSeat(hub, id))
    throw invalid('revoked', 'is for an agent with a key of its own; a local agent can be retired');
  if (revoked) return revokeMemberAccess(call, id);
  if (operator_id && getMember(hub.store, operator_id).revoked)
    throw invalid('revoked', 'stays while its human is suspended');
  updateMember(hub, id, { revoked: 0, awaits_owner: 0 });
}

export function revokeMemberAccess({ hub, member: actor }: TxActor, id: string): void {
  updateMember(hub, id, { revoked: 1, awaits_owner: 0 });
  revokeCredentials(hub, 'member_id', id);
  deleteTicketsOf(hub, id);
  deleteTeamInvitationsFrom(hub, id);
  // Or it could come back under a new key, by a link that it had made.
  revokeInvites(hub, actor.id, { invited_by: id });
}
