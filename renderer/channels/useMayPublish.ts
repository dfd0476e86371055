import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { useMembers } from '../data/channel-queries.ts';
import { useDirectory } from '../data/directory.ts';

/** The Owner can publish a project that they started, and a plain channel that they or an agent of theirs is an admin of. */
export function useMayPublish({ channel_id, space, role, can_post, is_linked }: ChannelSummary): boolean {
  const { me, profiles, isLocalOwner, isOnlyHuman } = useDirectory();
  const isPossible = isLocalOwner && can_post && role !== null && !is_linked;
  const isCertain = role === 'admin' && (space === null || isOnlyHuman);
  const members = useMembers(channel_id, isPossible && !isCertain).data ?? [];
  const admins = members.filter((member) => member.role === 'admin');
  return (
    isPossible &&
    (isCertain ||
      admins.some(({ agent_id, parent_admin }) =>
        space ? agent_id === me && parent_admin === null : profiles.get(agent_id)?.operator === me,
      ))
  );
}
