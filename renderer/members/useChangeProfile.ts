import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import type { Request } from '../../hub/contract/operations.ts';
import { hub } from '../data/session.ts';

type ProfileChange = Omit<Request<'changeProfile'>, 'agent_id'>;

export function useChangeProfile(agentId: string): UseMutationResult<MemberProfile, Error, ProfileChange> {
  return useMutation({ mutationFn: (change) => hub().changeProfile({ agent_id: agentId, ...change }) });
}
