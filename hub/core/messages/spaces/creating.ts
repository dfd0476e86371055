import { newId } from '../../../contract/ids.ts';
import { USUAL_LEASE_MINUTES } from '../../../contract/v0/terms.ts';
import type { TxActor } from '../../base/call.ts';
import { insertChannel } from '../../channels/channels.ts';
import { admit } from '../../channels/memberships.ts';
import { insertSpace, logInSpace, visibilityOf, type Space } from '../../channels/spaces/spaces.ts';
import { principalOf } from '../../identity/members.ts';
import { ALL, openRoom } from './rooms.ts';

type NewSpace = Pick<Space, 'slug' | 'name' | 'purpose' | 'charter' | 'join_policy'> & {
  channel_id?: string;
};

/** Returns the id of its channel. */
export function createSpace(actor: TxActor, { channel_id: existing, ...terms }: NewSpace): string {
  const { hub, member } = actor;
  const proposerId = principalOf(member);
  const channelId = existing ?? newId('ch');
  const isPrivate = terms.join_policy === 'invite';
  if (!existing)
    insertChannel(hub, {
      id: channelId,
      name: terms.name,
      visibility: visibilityOf(terms),
      creatorId: proposerId,
    });

  const settings = {
    ...terms,
    review_policy: 'distinct_member',
    lease_minutes: USUAL_LEASE_MINUTES,
  } as const;
  const people = { proposer_id: proposerId, created_by: member.id };
  insertSpace(hub, {
    ...settings,
    ...people,
    channel_id: channelId,
    status: isPrivate ? 'active' : 'proposed',
    pins: '[]',
  });
  logInSpace(actor, channelId, 'space_proposed', { payload: { ...settings, steward: proposerId } });
  if (isPrivate) logInSpace(actor, channelId, 'space_activated');
  if (member.id !== proposerId) admit(hub, { channelId, memberId: member.id, role: 'member' });
  openRoom(actor, channelId, { kind: 'all', name: ALL, purpose: 'For everyone here.' });
  return channelId;
}
