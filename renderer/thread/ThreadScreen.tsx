import { useRef, type ReactNode } from 'react';
import { useNavigate, useParams, useSearchParams } from 'react-router';
import { ApiError } from '../../hub/contract/errors.ts';
import type { MessageItem } from '../../hub/contract/v1/threads.ts';
import { ChannelCommands } from '../channel/ChannelCommands.tsx';
import { runCommand, useCommands } from '../commands/offers.ts';
import { draftFor, editDraft } from '../composer/drafts.ts';
import { paths } from '../data/paths.ts';
import { useChannels } from '../data/queries.ts';
import { excerpt } from '../markdown/Markdown.logic.ts';
import { useDirectory } from '../members/directory.ts';
import { NotFound } from '../shell/NotFound.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { focusedRow } from '../ui/rows.ts';
import { LoopGuard } from './Deliveries.tsx';
import { ItemList } from './ItemList.tsx';
import { copyLink } from './links.ts';
import { findMessage, readAnchor, type LoadedThread } from './Thread.logic.ts';
import { ThreadActions } from './ThreadActions.tsx';
import { ThreadComposer } from './ThreadComposer.tsx';
import { ThreadHeader } from './ThreadHeader.tsx';
import { useThread } from './useThread.ts';

export function ThreadScreen(): ReactNode {
  const { thread = '' } = useParams();
  const [parameters] = useSearchParams();
  const query = useThread(thread, readAnchor(parameters.get('at')));
  if (query.error instanceof ApiError && query.error.code === 'NOT_FOUND') return <NotFound what="thread" />;
  return query.data ? <Thread loaded={query.data} /> : <NotLoaded what="the thread" query={query} />;
}

function Thread({ loaded }: { loaded: LoadedThread }): ReactNode {
  const navigate = useNavigate();
  const { profiles } = useDirectory();
  const input = useRef<HTMLTextAreaElement>(null);
  // The channel list follows changes of role; the thread's own answer dates from when it was opened.
  const channel = useChannels().data?.find(({ channel_id }) => channel_id === loaded.channel_id);
  const canPost = channel?.can_post ?? loaded.can_post;
  const focusedMessage = (): MessageItem | undefined => findMessage(loaded.items, focusedRow()?.dataset.row);

  function replyTo(item: MessageItem | undefined): void {
    if (item) {
      const { message, author, body } = item;
      editDraft(draftFor(loaded.thread), { replyTo: { message, author, excerpt: excerpt(body, profiles) } });
    }
    input.current?.focus();
  }

  useCommands({
    reply: canPost && (() => replyTo(focusedMessage())),
    copyLink: () => copyLink(focusedMessage() ?? loaded),
    back: () => navigate(paths.channel(loaded.channel_id)),
  });

  return (
    <div data-drop-zone className="flex min-h-0 flex-1 flex-col">
      <ThreadHeader loaded={loaded}>
        <ThreadActions loaded={loaded} canPost={canPost} />
      </ThreadHeader>
      <ItemList key={loaded.anchor} loaded={loaded} onReply={canPost ? replyTo : undefined} />
      <div className="column pb-3 sm:pb-4">
        <LoopGuard thread={loaded.thread} />
        {canPost ? (
          <ThreadComposer input={input} loaded={loaded} onPosted={() => runCommand('latest')} />
        ) : (
          <p className="rounded-lg border bg-sunken px-4 py-3 text-center text-muted">
            You can read this thread but not post in it, because{' '}
            {channel?.role === 'guest'
              ? 'you or your agent is only a guest in its channel'
              : 'neither you nor an agent of yours is a member of its channel'}
            . An admin there can change that.
          </p>
        )}
      </div>
      {channel && <ChannelCommands channel={channel} />}
    </div>
  );
}
