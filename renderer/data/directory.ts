import { createContext, use } from 'react';
import type { ProjectRules } from '../../hub/contract/companion/device-access.ts';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';

export interface Directory {
  /** The id of the person using the app. */
  me: string;
  /** That person's handle, by which /v0 names them. */
  handle: string;
  profiles: Profiles;
  /** Whether that is the Owner, on the hub's own computer or a paired phone. Nobody else sees its agents at work. */
  isSupervisor: boolean;
  /** Whether that is the Owner, on the hub's own computer. Nobody else has its set-up, links or backups. */
  isLocalOwner: boolean;
  /** The Owner or a Host. */
  isHost: boolean;
  isTeam: boolean;
  /** Whether no other human can sign in. Roles and policies that tell humans apart are then kept out of the way. */
  isOnlyHuman: boolean;
  /** For `may`: what a Space's project starts or lands by itself. */
  rulesOf: (space: string | null) => ProjectRules | undefined;
}

/** The shell loads this before it shows any screen, so names never flash in as ids. */
export const DirectoryContext = createContext<Directory>({
  me: '',
  handle: '',
  profiles: new Map(),
  isSupervisor: false,
  isLocalOwner: false,
  isHost: false,
  isTeam: false,
  isOnlyHuman: true,
  rulesOf: () => undefined,
});

export function useDirectory(): Directory {
  return use(DirectoryContext);
}

/** Everyone the hub knows, by id, oldest first. */
export type Profiles = ReadonlyMap<string, MemberProfile>;
