import type { Standing } from '../tasks/Tasks.logic.ts';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import { ApiError } from '../../hub/contract/errors.ts';
import type { V0Name, V0Output, V0Request } from '../../hub/contract/v0/operations.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { useDirectory } from '../members/directory.ts';
import { handleOf } from '../members/members.logic.ts';

/** Anything read through /v0. What is not on screen is let go, so every change need refresh only what is. */
export function useV0<Name extends V0Name>(
  name: Name,
  request: V0Request<Name>,
): UseQueryResult<V0Output<Name>> {
  const read = hub().v0[name] as (request: unknown) => Promise<V0Output<Name>>;
  return useQuery({
    queryKey: keys.v0(name, request),
    queryFn: () => read(request),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function isNotFound({ error }: { error: Error | null }): boolean {
  return error instanceof ApiError && error.code === 'NOT_FOUND';
}

/** /v0 names members by handle. */
export function useProfileOf(): (handle: string | null) => MemberProfile | undefined {
  const { profiles } = useDirectory();
  const byHandle = useMemo(
    () => new Map(Array.from(profiles.values(), (profile) => [profile.handle, profile])),
    [profiles],
  );
  return (handle) => byHandle.get(handle ?? '');
}

export function useMyHandle(): string {
  const { me, profiles } = useDirectory();
  return handleOf(profiles, me);
}

export function useStanding(): Standing {
  return { handle: useMyHandle(), isHost: useDirectory().isHost };
}
