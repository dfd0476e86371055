import { ApiError, invalid } from '../../contract/errors.ts';
import type { Role } from '../../contract/fields.ts';
import type { Hub } from '../base/hub.ts';
import type { Member } from '../base/member.ts';
import { getMember, handleOf, principalOf } from '../identity/members.ts';
import { isRemoved } from './access.ts';
import { liveLink } from './linked/links.ts';
import { findSpace } from './spaces/spaces.ts';

/** The admins of a Space are its human stewards, and that of a linked channel is the human who linked it. */
export function checkRole(hub: Hub, channelId: string, memberId: string | null, role: Role): void {
  if (role !== 'admin' || (memberId && getMember(hub.store, memberId).kind === 'human')) return;
  if (liveLink(hub, channelId)) throw invalid('role', 'in a linked channel, an agent is at most a member');
  if (memberId && findSpace(hub, channelId)) {
    throw invalid('role', 'in a project, an agent is at most a member');
  }
}

/** Who is in a channel upstream is decided there. */
export function checkIsLocal(hub: Hub, memberId: string): void {
  const { server } = getMember(hub.store, memberId);
  if (server) throw invalid('agent_id', `is a remote member, who is managed on ${server}`);
}

/** A human's removal keeps out every agent of theirs, present and future. */
export function checkNotBarred(hub: Hub, channelId: string, member: Member): void {
  const barred = [member.id, principalOf(member)].find((id) => isRemoved(hub, channelId, id));
  if (barred)
    throw new ApiError(
      'REMOVED',
      `@${handleOf(hub, barred)} was removed from this project. An admin must reinstate them first.`,
    );
}
