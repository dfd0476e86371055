import { Reply, X } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { Composer } from '../composer/Composer.tsx';
import { draftFor, editDraft, type Draft } from '../composer/drafts.ts';
import { hub } from '../data/session.ts';
import { useStore } from '../data/store.ts';
import { MemberName } from '../members/Member.tsx';
import { IconButton } from '../ui/Button.tsx';
import type { LoadedThread } from './Thread.logic.ts';

interface ThreadComposerProps {
  loaded: LoadedThread;
  input: Ref<HTMLTextAreaElement>;
  onPosted: () => void;
}

export function ThreadComposer({
  loaded: { thread, state },
  input,
  onPosted,
}: ThreadComposerProps): ReactNode {
  const store = draftFor(thread);
  const { replyTo } = useStore(store);

  async function post({ message, body }: Draft, to: string[]): Promise<void> {
    await hub().reply({ thread, message, body, to, in_reply_to: replyTo?.message });
    onPosted();
  }

  return (
    <Composer
      ref={input}
      store={store}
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
