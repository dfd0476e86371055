import type { MemberProfile } from './companion/members.ts';

/** A human of this hub, as against one in an imported Space's history. */
export function isTeammate({ kind, imported, server }: MemberProfile): boolean {
  return kind === 'human' && !imported && !server;
}
