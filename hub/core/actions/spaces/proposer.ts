import { conflict, notAllowed } from '../../../contract/errors.ts';
import type { V0Input } from '../../../contract/v0/operations.ts';
import type { SpaceRecord } from '../../../contract/v0/spaces.ts';
import { participantNamed } from '../../agents/mail/names.ts';
import type { TxCall } from '../../base/call.ts';
import { findMembership, setParentOfAdmins, setRole } from '../../channels/memberships.ts';
import { isStewardOrHost, missingHostAdvice, readableSpace } from '../../channels/spaces/authority.ts';
import { changeSpace, describeSpace, logInSpace } from '../../channels/spaces/spaces.ts';
import { getMember } from '../../identity/members.ts';

/** The former proposer stays a steward, whom the new one can demote. */
export function replaceProposer(call: TxCall, input: V0Input<'replaceProposer'>): SpaceRecord {
  const { hub, member } = call;
  const access = readableSpace(call, input.space);
  const channelId = access.space.channel_id;
  if (!isStewardOrHost(call, access))
    throw notAllowed(
      `Only an admin, the Owner or a Host can replace a proposer.${missingHostAdvice(hub, access.space)}`,
    );
  const former = getMember(hub.store, access.space.proposer_id);
  if (!former.revoked) throw conflict(`@${former.handle} is not suspended, and so stays the proposer.`);
  const { id: memberId, kind } = participantNamed(call, access.space, input.handle);
  if (kind !== 'human') throw conflict('A proposer must be a human.');

  const space = changeSpace(hub, access.space, { proposer_id: memberId });
  if (findMembership(hub, channelId, memberId)?.role !== 'admin')
    setRole(hub, { channelId, memberId, role: 'admin' }, member.id);
  setParentOfAdmins(hub, channelId, memberId);
  logInSpace(call, channelId, 'space_updated', { payload: { steward: memberId } });
  return describeSpace(hub, space);
}
