import { useRef, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import type { VirtuosoHandle } from 'react-virtuoso';
import { ApiError } from '../../hub/contract/errors.ts';
import type { MessageItem } from '../../hub/contract/v1/threads.ts';
import { draftFor, editDraft } from '../composer/drafts.ts';
import { paths } from '../data/paths.ts';
import { useChannels } from '../data/queries.ts';
import { excerpt } from '../markdown/Markdown.logic.ts';
import { useDirectory } from '../members/directory.ts';
import { NotFound } from '../shell/NotFound.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { focusedRow } from '../ui/rows.ts';
import { useShortcuts } from '../ui/shortcuts.ts';
import { ItemList } from './ItemList.tsx';
import { findMessage, type LoadedThread } from './Thread.logic.ts';
import { ThreadComposer } from './ThreadComposer.tsx';
import { ThreadHeader } from './ThreadHeader.tsx';
import { useThread } from './useThread.ts';

export function ThreadScreen(): ReactNode {
  const { thread = '' } = useParams();
  const query = useThread(thread);
  if (query.error instanceof ApiError && query.error.code === 'NOT_FOUND') return <NotFound what="thread" />;
  return query.data ? <Thread loaded={query.data} /> : <NotLoaded what="the thread" query={query} />;
}

function Thread({ loaded }: { loaded: LoadedThread }): ReactNode {
  const navigate = useNavigate();
  const { profiles } = useDirectory();
  const list = useRef<VirtuosoHandle>(null);
  const input = useRef<HTMLTextAreaElement>(null);
  // The channel list follows changes of role; the thread's own answer dates from when it was opened.
  const channel = useChannels().data?.find(({ channel_id }) => channel_id === loaded.channel_id);
  const canPost = channel?.can_post ?? loaded.can_post;

  function replyTo(item: MessageItem | undefined): void {
    if (item) {
      const { message, author, body } = item;
      editDraft(draftFor(loaded.thread), { replyTo: { message, author, excerpt: excerpt(body, profiles) } });
    }
    input.current?.focus();
  }

  useShortcuts({
    r: canPost ? () => replyTo(findMessage(loaded.items, focusedRow()?.dataset.row)) : undefined,
    c: () => input.current?.focus(),
    Escape: () => void navigate(paths.channel(loaded.channel_id)),
  });

  return (
    <>
      <ThreadHeader loaded={loaded} />
      <ItemList list={list} loaded={loaded} onReply={canPost ? replyTo : undefined} />
      <div className="column pb-3 sm:pb-4">
        {canPost ? (
          <ThreadComposer
            input={input}
            loaded={loaded}
            onPosted={() => list.current?.scrollToIndex({ index: 'LAST', align: 'end' })}
          />
        ) : (
          <p className="rounded-lg border bg-sunken px-4 py-3 text-center text-muted">
            You can read this thread but not post in it, because neither you nor an agent of yours is a member
            of its channel. An admin there can make you one.
          </p>
        )}
      </div>
    </>
  );
}
