import { BellOff, CircleCheck, Star } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ThreadSummary } from '../../hub/contract/companion/reading.ts';
import { useCommands } from '../commands/offers.ts';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { excerpt } from '../markdown/Markdown.logic.ts';
import { Avatar } from '../members/Member.tsx';
import { handleOf, isScripted } from '../members/Member.logic.ts';
import { Badge } from '../ui/Badge.tsx';
import { RowLink } from '../ui/RowLink.tsx';
import { moveFocus } from '../ui/rows.ts';
import { Time } from '../ui/Time.tsx';
import { markThreadRead } from './useMarkRead.ts';

export function ThreadRow({
  thread,
  showChannel = false,
}: {
  thread: ThreadSummary;
  showChannel?: boolean;
}): ReactNode {
  const { profiles } = useDirectory();
  const { last_author } = thread;
  const unread = thread.attention === 'muted' ? 0 : thread.unread;
  // The palette takes the focus for a while, and its commands still mean this row.
  const [isChosen, setChosen] = useState(false);
  function markRead(): void {
    void markThreadRead(thread.thread);
    moveFocus(1);
  }
  useCommands({ markRead: isChosen && thread.unread > 0 && markRead });
  return (
    <RowLink
      to={paths.thread(thread.channel_id, thread.thread)}
      onFocus={() => setChosen(true)}
      onBlur={({ relatedTarget }) => setChosen(Boolean(relatedTarget?.closest('[role=dialog]')))}
    >
      <Avatar id={last_author} />
      <div className="min-w-0 flex-1">
        <p className="flex items-baseline gap-2">
          <bdi className={`truncate text-base ${unread > 0 ? 'font-semibold' : 'text-soft'}`}>
            {thread.title}
          </bdi>
          {thread.attention === 'followed' && (
            <Star role="img" aria-label="Followed" className="size-3.5 self-center text-accent" />
          )}
          {thread.attention === 'muted' && (
            <BellOff role="img" aria-label="Muted" className="size-3.5 self-center text-muted" />
          )}
          {showChannel && (
            <bdi className="max-w-1/3 shrink-0 truncate text-xs text-muted">{thread.channel_name}</bdi>
          )}
          {thread.state === 'resolved' && (
            <span className="flex shrink-0 items-center gap-1 self-center text-xs text-muted">
              <CircleCheck className="size-3.5" />
              Resolved
            </span>
          )}
          <span className="flex-1" />
          <Time at={thread.last_at} as="age" />
        </p>
        <p className="flex items-center gap-3 text-muted">
          <span className="flex-1 truncate">
            <bdi className="text-soft">{handleOf(profiles, last_author)}</bdi>
            {isScripted(profiles.get(last_author)) && ' (scripted)'}:{' '}
            <bdi>{excerpt(thread.excerpt, profiles)}</bdi>
          </span>
          {unread > 0 && <Badge tone="accent">{unread > 99 ? '99+' : unread} new</Badge>}
        </p>
      </div>
    </RowLink>
  );
}
