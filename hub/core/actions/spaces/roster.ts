// A Space's members, in /v0's words. The memberships and their rules are those of any channel.

import { conflict, notAllowed } from '../../../contract/errors.ts';
import type { MemberRecord } from '../../../contract/v0/identity.ts';
import type { V0Input, V0Output } from '../../../contract/v0/operations.ts';
import type { SpaceMember } from '../../../contract/v0/spaces.ts';
import { describeMember } from '../../agents/directory/records.ts';
import { memberNamed } from '../../agents/mail/names.ts';
import { findSeat } from '../../agents/seats/seats.ts';
import type { Call, TxCall } from '../../base/call.ts';
import type { Member } from '../../base/member.ts';
import { isRemoved, requireWriter } from '../../channels/access.ts';
import {
  admit,
  changeRole,
  findMembership,
  pageOfMembers,
  type Membership,
} from '../../channels/memberships.ts';
import { checkNotBarred } from '../../channels/roles.ts';
import { participate, readableSpace, requireSteward } from '../../channels/spaces/authority.ts';
import { requireActive, type Space } from '../../channels/spaces/spaces.ts';
import { statusOf } from '../../identity/members.ts';
import { requestAdmission, settleRequestsOf } from '../../work/proposals.ts';
import { removeMember as removeFromChannel } from '../members/leaving.ts';

function describeSpaceMember(call: Call, space: Space, member: Member): SpaceMember {
  const { role } = findMembership(call.hub, space.channel_id, member.id) as Membership;
  return {
    ...describeMember(call, member),
    role: member.id === space.proposer_id ? 'proposer' : role === 'admin' ? 'steward' : role,
  };
}

export function listMembers(call: Call, input: V0Input<'listMembers'>): V0Output<'listMembers'> {
  const { space } = readableSpace(call, input.space);
  const { rows, next_cursor } = pageOfMembers(call.hub, space.channel_id, input);
  return { members: rows.map((member) => describeSpaceMember(call, space, member)), next_cursor };
}

export function joinSpace(call: TxCall, input: V0Input<'joinSpace'>): V0Output<'joinSpace'> {
  const { hub, member } = call;
  const { space, right } = readableSpace(call, input.space);
  requireActive(space);
  checkNotBarred(hub, space.channel_id, member);
  if (!right && space.join_policy === 'request')
    return { status: 'pending', request: requestAdmission(call, space, input.rationale) };
  if (!right) participate(call, space);
  return { status: 'member', request: null };
}

export function addMember(call: TxCall, input: V0Input<'addMember'>): SpaceMember {
  const { hub } = call;
  const access = readableSpace(call, input.space);
  const channelId = access.space.channel_id;
  const member = memberNamed(call, input.handle);
  requireWriter(access);
  if (isRemoved(hub, channelId, member.id)) requireSteward(access, 'reinstate someone who was removed');
  else if (member.operator_id !== call.member.id)
    throw notAllowed(`Only an agent’s own human can add it. Invite @${member.handle} instead.`);
  if (statusOf(member) !== 'active' || findSeat(hub, member.id)?.presence === 'retired')
    throw conflict(`@${member.handle} is not active.`);

  if (!findMembership(hub, channelId, member.id))
    admit(hub, { channelId, memberId: member.id, role: 'member' });
  settleRequestsOf(call, access.space, member.id);
  return describeSpaceMember(call, access.space, member);
}

export function setMemberRole(call: TxCall, input: V0Input<'setMemberRole'>): SpaceMember {
  const { space } = readableSpace(call, input.space);
  const member = memberNamed(call, input.handle);
  changeRole(call, {
    channel_id: space.channel_id,
    agent_id: member.id,
    role: input.role === 'steward' ? 'admin' : 'member',
  });
  return describeSpaceMember(call, space, member);
}

export function removeMember(call: TxCall, input: V0Input<'removeMember'>): MemberRecord {
  const { space } = readableSpace(call, input.space);
  const member = memberNamed(call, input.handle);
  removeFromChannel(call, { channel_id: space.channel_id, agent_id: member.id });
  return describeMember(call, member);
}
