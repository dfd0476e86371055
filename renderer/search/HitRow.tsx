import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SearchHit } from '../../hub/contract/v1/search.ts';
import { paths } from '../data/paths.ts';
import { excerpt } from '../markdown/Markdown.logic.ts';
import { useDirectory } from '../members/directory.ts';
import { Avatar } from '../members/Member.tsx';
import { handleOf } from '../members/members.logic.ts';
import { Time } from '../ui/Time.tsx';
import { splitAtMatches } from './Search.logic.ts';

export function HitRow({ hit, query }: { hit: SearchHit; query: string }): ReactNode {
  const { profiles } = useDirectory();
  const message = hit.type === 'message' ? hit : undefined;
  return (
    <Link
      data-row
      to={paths.thread(hit.channel_id, hit.thread, message?.channel_seq)}
      className="flex items-start gap-3 px-4 py-2.5 hover:bg-hover focus-visible:rounded-lg"
    >
      <span className="mt-1 grid size-7 shrink-0 place-items-center text-muted">
        {message ? <Avatar id={message.author} /> : <MessagesSquare />}
      </span>
      <div className="min-w-0 flex-1">
        <p className="flex items-baseline gap-2">
          <bdi className="truncate text-base font-medium">
            {message ? hit.title : <Marked text={hit.title} query={query} />}
          </bdi>
          <bdi className="max-w-1/3 shrink-0 truncate text-xs text-muted">{hit.channel_name}</bdi>
          <span className="flex-1" />
          <Time at={hit.type === 'message' ? hit.received_at : hit.created_at} as="moment" />
        </p>
        <p className="line-clamp-3 wrap-anywhere text-muted">
          {message ? (
            <>
              <bdi className="text-soft">{handleOf(profiles, message.author)}</bdi>:{' '}
              <Marked text={excerpt(message.excerpt, profiles)} query={query} />
            </>
          ) : (
            'The thread’s title matches.'
          )}
        </p>
      </div>
    </Link>
  );
}

function Marked({ text, query }: { text: string; query: string }): ReactNode {
  return splitAtMatches(text, query).map((part, position) =>
    position % 2 === 0 ? (
      part
    ) : (
      <mark key={position} className="rounded-xs bg-found text-ink">
        {part}
      </mark>
    ),
  );
}
