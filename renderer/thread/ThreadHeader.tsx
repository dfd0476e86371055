import { ChevronRight, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../data/paths.ts';
import { ScreenHeader } from '../shell/ScreenHeader.tsx';
import type { LoadedThread } from './Thread.logic.ts';

export function ThreadHeader({ loaded, children }: { loaded: LoadedThread; children: ReactNode }): ReactNode {
  return (
    <ScreenHeader
      title={loaded.title}
      before={
        <>
          <Link
            to={paths.channel(loaded.channel_id)}
            className="max-w-1/4 shrink-0 truncate text-base text-muted hover:text-ink"
          >
            <bdi>{loaded.channel_name}</bdi>
          </Link>
          <ChevronRight className="-mx-1 size-3.5" />
        </>
      }
    >
      {loaded.state === 'resolved' && (
        <span className="flex items-center gap-1.5 pr-2 text-muted">
          <CircleCheck />
          Resolved
        </span>
      )}
      {children}
    </ScreenHeader>
  );
}
