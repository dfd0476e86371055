import { invalid } from '../../contract/errors.ts';
import type { Role } from '../../contract/fields.ts';
import type { Hub } from '../hub.ts';
import { liveLink } from '../links/links.ts';
import { getMember } from '../members/members.ts';

/** The admins of a Space are its human stewards, and that of a linked channel is the human who linked it. */
export function checkRole(hub: Hub, channelId: string, memberId: string | null, role: Role): void {
  if (role !== 'admin' || (memberId && getMember(hub.store, memberId).kind === 'human')) return;
  if (liveLink(hub, channelId)) throw invalid('role', 'in a linked channel, an agent is at most a member');
  if (memberId && hub.store.value('SELECT 1 FROM spaces WHERE channel_id = ?', channelId)) {
    throw invalid('role', 'in a project’s channel or the lobby, an agent is at most a member');
  }
}

/** Who is in a channel upstream is decided there. */
export function checkIsLocal(hub: Hub, memberId: string): void {
  const { server } = getMember(hub.store, memberId);
  if (server) throw invalid('agent_id', `is a remote member, who is managed on ${server}`);
}
