import { createContext, use } from 'react';
import type { Profiles } from '../data/queries.ts';

export interface Directory {
  /** The id of the person using the app. */
  me: string;
  profiles: Profiles;
}

/** The shell loads this before it shows any screen, so names never flash in as ids. */
export const DirectoryContext = createContext<Directory>({ me: '', profiles: new Map() });

export function useDirectory(): Directory {
  return use(DirectoryContext);
}
