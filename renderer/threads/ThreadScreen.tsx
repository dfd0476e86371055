import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Navigate, useLocation, useParams, useSearchParams } from 'react-router';
import { useCommands } from '../commands/offers.ts';
import { paths } from '../data/paths.ts';
import { isNotFound, useChannels } from '../data/queries.ts';
import { NotFound } from '../navigation/NotFound.tsx';
import { Breadcrumb, ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { useGoUp } from '../ui/found.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { Conversation } from './Conversation.tsx';
import { readAnchor, type LoadedThread } from './Thread.logic.ts';
import { ThreadActions } from './ThreadActions.tsx';
import { useThread } from './useThread.ts';

export function ThreadScreen(): ReactNode {
  const { thread = '' } = useParams();
  const [parameters] = useSearchParams();
  const { state } = useLocation();
  const query = useThread(thread, readAnchor(parameters.get('at')));
  if (isNotFound(query)) return <NotFound what="thread" />;
  const task = query.data?.task;
  if (task) return <Navigate replace state={state} to={`${paths.task(task.space, task.id)}?${parameters}`} />;
  return query.data ? <Thread loaded={query.data} /> : <NotLoaded what="the thread" query={query} />;
}

function Thread({ loaded }: { loaded: LoadedThread }): ReactNode {
  const channel = useChannels().data?.find(({ channel_id }) => channel_id === loaded.channel_id);
  useCommands({ back: useGoUp(paths.channel(loaded.channel_id)) });

  return (
    <div data-drop-zone className="flex min-h-0 flex-1 flex-col">
      <ScreenHeader
        title={loaded.title}
        before={<Breadcrumb to={paths.channel(loaded.channel_id)} name={loaded.channel_name} />}
      >
        {loaded.state === 'resolved' && (
          <span className="flex items-center gap-1.5 pr-2 text-muted">
            <CircleCheck />
            Resolved
          </span>
        )}
        <ThreadActions loaded={loaded} canPost={channel?.can_post ?? loaded.can_post} />
      </ScreenHeader>
      <Conversation loaded={loaded} channel={channel} />
    </div>
  );
}
