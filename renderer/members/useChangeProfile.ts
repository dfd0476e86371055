import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import { hub } from '../data/session.ts';

interface ProfileChange {
  mine?: boolean;
  super_admin?: boolean;
}

export function useChangeProfile(agentId: string): UseMutationResult<MemberProfile, Error, ProfileChange> {
  return useMutation({ mutationFn: (change) => hub().changeProfile({ agent_id: agentId, ...change }) });
}
