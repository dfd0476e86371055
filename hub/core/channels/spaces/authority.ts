// Who may do what in a Space. Reading is decided as for any channel, so no role on the hub opens a private one.

import { notAllowed } from '../../../contract/errors.ts';
import { whomToInvite } from '../../../contract/host-advice.ts';
import type { V0Input, V0Output } from '../../../contract/v0/operations.ts';
import type { Actor, Call, MemberCall, TxCall } from '../../base/call.ts';
import type { Hub } from '../../base/hub.ts';
import type { Member } from '../../base/member.ts';
import { hostRoleOf, statusOf } from '../../identity/members.ts';
import { readable, requireWriter, rightOf, type Access } from '../access.ts';
import { admit, findMembership } from '../memberships.ts';
import { channelOfSlug, requireActive, type Space } from './spaces.ts';

export type SpaceAccess = Access & { space: Space };

export function readableSpace(call: Call, slug: string): SpaceAccess {
  return readable(call, channelOfSlug(call.hub, slug) ?? '', 'project') as SpaceAccess;
}

/** The handles of the Owner and the active Hosts, by whether they can read the Space. */
function hostsOf(hub: Hub, { channel_id, join_policy }: Space): V0Output<'listHosts'> {
  const sql =
    'SELECT * FROM members WHERE (id = @owner OR is_host) AND NOT revoked ORDER BY id = @owner DESC, handle';
  const hosts: V0Output<'listHosts'> = { present: [], absent: [] };
  for (const { id, handle } of hub.store.all<Member>(sql, { owner: hub.ownerId }))
    hosts[join_policy !== 'invite' || rightOf(hub, id, channel_id) ? 'present' : 'absent'].push(handle);
  return hosts;
}

export function listHosts(call: MemberCall, input: V0Input<'listHosts'>): V0Output<'listHosts'> {
  return hostsOf(call.hub, readableSpace(call, input.space).space);
}

/** A sentence to end a refusal with, if no Host can read the Space. */
export function missingHostAdvice(hub: Hub, space: Space): string {
  const { present, absent } = hostsOf(hub, space);
  return present.length > 0 ? '' : ` ${whomToInvite(absent)}`;
}

export function requireHost({ hub, member }: Actor, what: string, space?: Space): void {
  if (!hostRoleOf(hub, member))
    throw notAllowed(`Only the Owner or a Host can ${what}.${space ? missingHostAdvice(hub, space) : ''}`);
}

export function requireSteward({ isAdmin }: Access, what: string): void {
  if (!isAdmin) throw notAllowed(`Only an admin of this project can ${what}.`);
}

export function isStewardOrHost({ hub, member }: Actor, { isAdmin }: Access): boolean {
  return isAdmin || hostRoleOf(hub, member) !== null;
}

/** An active Space, for the Owner or a Host to act in. They need not be members of a public one. */
export function hostedSpace(call: MemberCall, slug: string, what: string): Space {
  const { space } = readableSpace(call, slug);
  requireHost(call, what, space);
  requireActive(space);
  return space;
}

/** A Space for the caller to act in. Acting in an open one makes them a member. */
export function enterSpace(call: TxCall, slug: string): SpaceAccess {
  const access = readableSpace(call, slug);
  requireWriter(access);
  participate(call, access.space);
  return access;
}

/** Counts a write in a Space, by either API, and makes the caller a member. The caller must be allowed to write there. */
export function participate({ hub, member, meter }: TxCall, { channel_id: channelId }: Space): void {
  meter.spendOnce('space_writes_per_operator');
  if (!findMembership(hub, channelId, member.id))
    admit(hub, { channelId, memberId: member.id, role: 'member' });
}

/** Whether they could act in the Space now: so whether work or a direct message may go to them. */
export function isParticipant(hub: Hub, { channel_id }: Space, member: Member): boolean {
  const role = findMembership(hub, channel_id, member.id)?.role;
  return role !== undefined && role !== 'guest' && statusOf(member) === 'active';
}
