import { useMutation } from '@tanstack/react-query';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { excerpt } from '../markdown/Markdown.logic.ts';
import { handleOf } from '../members/Member.logic.ts';
import { Avatar } from '../members/Member.tsx';
import { Badge } from '../ui/Badge.tsx';
import { DecisionButton } from '../ui/DecisionButton.tsx';
import { Problem } from '../ui/Problem.tsx';
import { Time } from '../ui/Time.tsx';
import { Card } from './Card.tsx';
import { dismissCards } from './cards.ts';
import type { NewsMail } from './Inbox.logic.ts';

/** Mail that asks for no answer. It opens its thread, and leaves the inbox once it has been read there. */
export function NewsCard({ news }: { news: NewsMail }): ReactNode {
  const { profiles } = useDirectory();
  const { title, channel_id, channel_name, thread, author, body, since, asks, author_state } = news.latest;
  const dismiss = useMutation({ mutationFn: () => dismissCards([news]) });
  return (
    <Card
      aria-label={title}
      className="relative flex items-center gap-3 py-2.5 pr-2 pl-4 max-sm:pr-0 hover:bg-hover"
    >
      <Avatar id={author} />
      <div className="min-w-0 flex-1">
        <h3 className="flex items-baseline gap-2">
          <Link
            to={paths.thread(channel_id, thread, news.messages[0]?.channel_seq)}
            className="truncate text-base font-semibold after:absolute after:inset-0"
          >
            <bdi>{title}</bdi>
          </Link>
          <bdi className="max-w-1/3 shrink-0 truncate text-xs text-muted">{channel_name}</bdi>
          {news.messages.length > 1 && <Badge>{news.messages.length} to you</Badge>}
          <span className="flex-1" />
          <Time at={since} as="age" />
        </h3>
        <p className="line-clamp-2 wrap-anywhere text-muted">
          <bdi className="text-soft">{handleOf(profiles, author)}</bdi>
          {asks && ` asked, then closed${author_state === 'gone' ? ' for good' : ''}`}:{' '}
          <bdi>{excerpt(body, profiles)}</bdi>
        </p>
        <Problem error={dismiss.error} />
      </div>
      <DecisionButton
        shortcut="x"
        tone="quiet"
        className="relative max-sm:px-0!"
        disabled={dismiss.isPending}
        onClick={() => dismiss.mutate()}
      >
        <X className="sm:hidden" />
        <span className="max-sm:sr-only">Dismiss</span>
      </DecisionButton>
    </Card>
  );
}
