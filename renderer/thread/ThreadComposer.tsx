import { Reply, X } from 'lucide-react';
import type { ReactNode, RefObject } from 'react';
import { Composer, type Post } from '../composer/Composer.tsx';
import { draftFor, editDraft } from '../composer/drafts.ts';
import { hub } from '../data/session.ts';
import { useStore } from '../data/store.ts';
import { MemberName } from '../members/Member.tsx';
import { IconButton } from '../ui/Button.tsx';
import type { LoadedThread } from './Thread.logic.ts';

interface ThreadComposerProps {
  loaded: LoadedThread;
  input: RefObject<HTMLTextAreaElement | null>;
  onPosted: () => void;
}

export function ThreadComposer({
  loaded: { channel_id, thread, state },
  input,
  onPosted,
}: ThreadComposerProps): ReactNode {
  const store = draftFor(thread);
  const { replyTo } = useStore(store);

  async function post(fields: Post): Promise<void> {
    await hub().reply({ thread, ...fields, in_reply_to: replyTo?.message });
    onPosted();
  }

  return (
    <Composer
      ref={input}
      store={store}
      channelId={channel_id}
      threadId={replyTo?.message ?? thread}
      label="Message"
      placeholder={
        state === 'resolved' ? 'This thread is resolved, but you can still write in it…' : 'Write a message…'
      }
      answering={replyTo ? [replyTo.author] : []}
      post={post}
      header={
        replyTo && (
          <div className="flex items-center gap-2 rounded-t-lg border-b bg-sunken py-0.5 pr-1 pl-3 text-xs text-muted">
            <Reply className="size-3.5" />
            <MemberName id={replyTo.author} />
            <bdi className="flex-1 truncate">{replyTo.excerpt}</bdi>
            <IconButton icon={X} label="Stop replying" onClick={() => editDraft(store, { replyTo: null })} />
          </div>
        )
      }
    />
  );
}
