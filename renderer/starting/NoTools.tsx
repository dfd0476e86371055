import type { ReactNode } from 'react';
import type { Output } from '../../hub/contract/operations.ts';
import { Note } from '../ui/Note.tsx';

export type Tool = Output<'listStarts'>['tools'][number];

export function NoTools({ tools }: { tools: Tool[] }): ReactNode {
  return (
    tools.length === 0 && (
      <Note caution>
        No coding tool that Belfry can start is connected. Connect one in Settings, under Coding tools.
      </Note>
    )
  );
}
