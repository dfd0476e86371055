import { useMemo } from 'react';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import { useDirectory } from '../members/directory.ts';
import { handleOf } from '../members/members.logic.ts';
import type { Standing } from '../tasks/Tasks.logic.ts';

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
