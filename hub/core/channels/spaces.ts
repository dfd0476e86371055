import { invalid } from '../../contract/errors.ts';
import type { Role } from '../../contract/fields.ts';
import type { Hub } from '../hub.ts';

/** The admins of a Space are its human stewards. */
export function checkRoleInSpace(hub: Hub, channelId: string, memberId: string, role: Role): void {
  const sql = `SELECT 1 FROM spaces, members WHERE channel_id = ? AND members.id = ? AND kind = 'agent'`;
  if (role === 'admin' && hub.store.value(sql, channelId, memberId)) {
    throw invalid('role', 'in a project’s channel or the lobby, an agent is at most a member');
  }
}
