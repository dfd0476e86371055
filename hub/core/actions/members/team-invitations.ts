// How a human is let in: to the hub, and perhaps to one Space. An invitation is deleted when it is used.

import { ApiError, notAllowed, notFound } from '../../../contract/errors.ts';
import type { SpaceEventType } from '../../../contract/events.ts';
import { newId } from '../../../contract/ids.ts';
import { DAY } from '../../../contract/limits.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import type { HumanInvitation } from '../../../contract/v0/invitations.ts';
import type { V0Input, V0Output } from '../../../contract/v0/operations.ts';
import type { Call, MemberCall, TxActor, TxCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import { digest } from '../../base/crypto.ts';
import type { Hub } from '../../base/hub.ts';
import { append } from '../../base/log.ts';
import type { Member } from '../../base/member.ts';
import { admit, findMembership } from '../../channels/memberships.ts';
import { checkNotBarred } from '../../channels/roles.ts';
import { isParticipant, readableSpace } from '../../channels/spaces/authority.ts';
import { spaceOf } from '../../channels/spaces/spaces.ts';
import { getMember, handleOf, statusOf } from '../../identity/members.ts';
import {
  deleteTeamInvitation,
  insertTeamInvitation,
  type TeamInvitation,
} from '../../identity/team/codes.ts';
import { managesPeople, requireTeam } from '../../identity/team/settings.ts';
import { settleRequestsOf } from '../../work/proposals.ts';

const LIFETIME = 7 * DAY;

function describe(
  hub: Hub,
  { id, channel_id, created_by, created_at, expires_at }: TeamInvitation,
): HumanInvitation {
  return {
    id,
    space: channel_id && spaceOf(hub, channel_id).slug,
    created_by: handleOf(hub, created_by),
    created_ts: created_at,
    expires_ts: expires_at,
  };
}

/** An invitation is good only while whoever made it still could. */
function mayInvite(hub: Hub, member: Member, channelId: string | null): boolean {
  if (channelId === null) return statusOf(member) === 'active' && managesPeople({ hub, member });
  const space = spaceOf(hub, channelId);
  return space.status === 'active' && isParticipant(hub, space, member);
}

function invite(call: TxCall, channelId: string | null): V0Output<'inviteToHub'> {
  const { hub, member } = call;
  const origin = requireTeam(hub);
  if (!mayInvite(hub, member, channelId)) {
    throw notAllowed(
      channelId
        ? 'Only a member of an active project can invite to it.'
        : 'Only the Owner, a Host or a server-admin can invite to the hub alone. Invite to a project instead.',
    );
  }
  call.meter.spend('invites_per_agent');
  const row = {
    id: newId('inv'),
    channel_id: channelId,
    created_by: member.id,
    created_at: timestamp(hub.clock),
    expires_at: timestamp(hub.clock, LIFETIME),
  };
  const code = insertTeamInvitation(hub, row);
  log(call, row, 'invitation_created');
  return { ...describe(hub, row), url: `${origin}/app#invitation=${code}` };
}

function log({ hub, member }: TxActor, { id, channel_id }: TeamInvitation, type: SpaceEventType): void {
  append(hub, { type, channelId: channel_id ?? undefined, actorId: member.id, payload: { invitation: id } });
}

export function inviteToSpace(call: TxCall, input: V0Input<'inviteToSpace'>): V0Output<'inviteToSpace'> {
  return invite(call, readableSpace(call, input.space).space.channel_id);
}

export function inviteToHub(call: TxCall): V0Output<'inviteToHub'> {
  return invite(call, null);
}

function revocable(call: MemberCall): TeamInvitation[] {
  const { hub, member } = call;
  return hub.store
    .all<TeamInvitation>(
      `SELECT * FROM team_invitations WHERE expires_at > @now AND (
         created_by IN (SELECT id FROM members WHERE @me IN (id, operator_id)) OR (channel_id IS NULL AND @manages)
         OR channel_id IN (SELECT channel_id FROM memberships WHERE member_id = @me AND role = 'admin')) ORDER BY rowid DESC`,
      { me: member.id, now: timestamp(hub.clock), manages: Number(managesPeople(call)) },
    )
    .filter(({ created_by, channel_id }) => mayInvite(hub, getMember(hub.store, created_by), channel_id));
}

export function listHumanInvitations(call: MemberCall): V0Output<'listHumanInvitations'> {
  return { invitations: revocable(call).map((each) => describe(call.hub, each)) };
}

export function revokeHumanInvitation(
  call: TxCall,
  input: V0Input<'revokeHumanInvitation'>,
): HumanInvitation {
  const invitation = revocable(call).find(({ id }) => id === input.invitation);
  if (!invitation) throw notFound('invitation');
  deleteTeamInvitation(call.hub, invitation.id);
  log(call, invitation, 'invitation_revoked');
  return describe(call.hub, invitation);
}

/** By its id, or by its code or URL. */
export function openInvitation(hub: Hub, by: { id: string } | { code: string }): TeamInvitation {
  requireTeam(hub);
  const [column, value] =
    'id' in by ? ['id', by.id] : ['code_hash', digest(/hi_[\w-]{43}/.exec(by.code)?.[0] ?? '')];
  const sql = `SELECT * FROM team_invitations WHERE ${column} = ? AND expires_at > ?`;
  const found = hub.store.get<TeamInvitation>(sql, value, timestamp(hub.clock));
  if (found && mayInvite(hub, getMember(hub.store, found.created_by), found.channel_id)) return found;
  throw new ApiError(
    'INVITE_UNAVAILABLE',
    'This invitation was used or revoked, or has expired. Ask for a new one.',
  );
}

export function previewHumanInvitation(
  { hub }: Call,
  input: Input<'previewHumanInvitation'>,
): Output<'previewHumanInvitation'> {
  const { created_by, channel_id } = openInvitation(hub, input);
  return { invited_by: handleOf(hub, created_by), space_name: channel_id && spaceOf(hub, channel_id).name };
}

export function useInvitation(actor: TxActor, invitation: TeamInvitation): HumanInvitation {
  const { hub, member } = actor;
  const { id, channel_id: channelId } = invitation;
  if (channelId) checkNotBarred(hub, channelId, member);
  deleteTeamInvitation(hub, id);
  log(actor, invitation, 'invitation_accepted');
  if (channelId && !findMembership(hub, channelId, member.id)) {
    admit(hub, { channelId, memberId: member.id, role: 'member' });
    settleRequestsOf(actor, spaceOf(hub, channelId), member.id);
  }
  return describe(hub, invitation);
}

export function acceptHumanInvitation(
  call: TxCall,
  input: V0Input<'acceptHumanInvitation'>,
): HumanInvitation {
  const { hub, member } = call;
  if (member.kind !== 'human') throw notAllowed('This invitation is for a human.');
  const invitation = openInvitation(hub, input);
  // Someone who is in already, such as its maker, leaves it for whom it was meant.
  const isIn = !invitation.channel_id || findMembership(hub, invitation.channel_id, member.id);
  return isIn ? describe(hub, invitation) : useInvitation(call, invitation);
}
