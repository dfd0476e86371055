import { CircleDot, FileText, MessageSquare, MessagesSquare, Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Found, Marks } from '../../hub/contract/companion/search.ts';
import { useDirectory } from '../data/directory.ts';
import { Avatar } from '../members/Member.tsx';
import { handleOf } from '../members/Member.logic.ts';
import { STATUSES } from '../tasks/Tasks.logic.ts';
import { withMarks, type FromSearch } from '../ui/found.tsx';
import { RowLink } from '../ui/RowLink.tsx';
import { Time } from '../ui/Time.tsx';
import { foundIn, pathOf, plainExcerpt } from './Search.logic.ts';

const ICONS = { message: MessageSquare, thread: MessagesSquare, task: CircleDot, resource: FileText };

export function HitRow({ hit }: { hit: Found }): ReactNode {
  const { profiles } = useDirectory();
  const Icon = ICONS[hit.type];
  const { source, at } = factsOf(hit, (id) => handleOf(profiles, id));
  return (
    <RowLink
      to={pathOf(hit)}
      state={{ found: foundIn(hit) } satisfies FromSearch}
      className="items-start gap-3"
    >
      <span className="mt-1 grid size-7 shrink-0 place-items-center text-muted">
        {hit.type === 'message' ? <Avatar id={hit.author} /> : <Icon />}
      </span>
      <div className="min-w-0 flex-1">
        <p className="flex items-baseline gap-2">
          <Marked className="truncate text-base font-medium" text={hit.title} marks={hit.title_marks} />
          <bdi className="max-w-1/3 shrink-0 truncate text-xs text-muted">{hit.channel_name}</bdi>
          <span className="flex-1" />
          <Time at={at} as="moment" />
        </p>
        <p className="line-clamp-3 wrap-anywhere text-muted">
          <bdi className="text-soft">{source}</bdi>
          {hit.excerpt && ': '}
          <Marked {...plainExcerpt(hit)} />
        </p>
        {hit.type === 'message' &&
          hit.files.map(({ attachment_id, name, marks }) => (
            <p key={attachment_id} className="mt-0.5 flex items-center gap-1.5 text-soft">
              <Paperclip aria-label="File" className="text-muted" />
              <Marked className="truncate" text={name} marks={marks} />
            </p>
          ))}
      </div>
    </RowLink>
  );
}

/** A result on one line, for the palette. */
export function HitLine({ hit }: { hit: Found }): ReactNode {
  const Icon = ICONS[hit.type];
  const file = hit.type === 'message' && hit.excerpt_marks.length === 0 ? hit.files[0] : undefined;
  return (
    <>
      <Icon />
      <Marked className="max-w-2/5 shrink-0 truncate" text={hit.title} marks={hit.title_marks} />
      <Marked
        className="truncate text-muted"
        {...(file ? { text: file.name, marks: file.marks } : plainExcerpt(hit))}
      />
    </>
  );
}

function factsOf(hit: Found, handle: (id: string) => string): { source: string; at: string } {
  switch (hit.type) {
    case 'message':
      return { source: handle(hit.author), at: hit.received_at };
    case 'thread':
      return { source: 'Thread', at: hit.created_at };
    case 'task':
      return { source: `Task ${hit.task}, ${STATUSES[hit.status].title.toLowerCase()}`, at: hit.updated_at };
    case 'resource':
      return { source: 'Resource', at: hit.updated_at };
  }
}

function Marked({ text, marks, className }: { text: string; marks: Marks; className?: string }): ReactNode {
  return <bdi className={className}>{withMarks(text, marks)}</bdi>;
}
