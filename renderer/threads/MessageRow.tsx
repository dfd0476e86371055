import { ChevronRight, CornerUpLeft, Ellipsis, Eraser, Link, Reply } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MessageItem } from '../../hub/contract/v1/threads.ts';
import { runCommand } from '../commands/offers.ts';
import { commands } from '../commands/table.ts';
import { useDirectory } from '../data/directory.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { excerpt } from '../markdown/Markdown.logic.ts';
import { Avatar, MemberName } from '../members/Member.tsx';
import { handleOf, mentionLabel, runsOn } from '../members/Member.logic.ts';
import { Badge } from '../ui/Badge.tsx';
import { IconButton } from '../ui/Button.tsx';
import { Time } from '../ui/Time.tsx';
import { AttachmentChips } from './AttachmentChip.tsx';
import { copyLink } from './copy-link.ts';
import { Deliveries } from './Deliveries.tsx';
import { Unreached } from './Unreached.tsx';

interface MessageRowProps {
  item: MessageItem;
  continued: boolean;
  /** The person came here for this message. */
  singledOut: boolean;
  /** The message that it answers, if that is loaded. */
  parent: MessageItem | undefined;
  onShow: (message: string) => void;
  onReply: ((item: MessageItem) => void) | undefined;
}

export function MessageRow({
  item,
  continued,
  singledOut,
  parent,
  onShow,
  onReply,
}: MessageRowProps): ReactNode {
  const { in_reply_to } = item;
  const { isLocalOwner } = useDirectory();
  if (item.superseded_by) return <Superseded item={item} open={singledOut} />;
  return (
    <article
      data-row={item.message}
      tabIndex={-1}
      aria-current={singledOut || undefined}
      className={`group relative -mx-2 flex gap-3 rounded-lg px-2 hover:bg-hover aria-[current]:bg-accent-wash ${continued ? 'py-1' : 'mt-1.5 py-2'}`}
    >
      <div className="w-7 shrink-0 pt-0.5">{!continued && <Avatar id={item.author} />}</div>
      <div className="min-w-0 flex-1">
        <button
          type="button"
          aria-label="Actions for this message"
          className="touch-target float-right mt-1 mr-1 ml-2 hidden text-muted pointer-coarse:block"
          onClick={({ currentTarget }) => currentTarget.closest('article')?.focus()}
        >
          <Ellipsis />
        </button>
        {!continued && <Byline item={item} onShow={onShow} />}
        {in_reply_to && <Quote parent={parent} onShow={() => onShow(in_reply_to)} />}
        <Content item={item} />
        <Unreached item={item} parent={parent} />
        <Deliveries item={item} canAnswer={onReply !== undefined} />
      </div>
      <div className="card absolute -top-4 right-2 flex opacity-0 group-focus-within:opacity-100 group-hover:opacity-100 pointer-coarse:top-0 pointer-coarse:right-10 pointer-coarse:z-1 pointer-coarse:not-group-focus-within:invisible">
        {onReply && <IconButton icon={Reply} label="Reply" onClick={() => onReply(item)} />}
        <IconButton icon={Link} label="Copy link to message" onClick={() => copyLink(item)} />
        {isLocalOwner && (
          <IconButton
            icon={Eraser}
            label={commands.redact.title}
            onClick={({ currentTarget }) => {
              currentTarget.focus();
              runCommand('redact');
            }}
          />
        )}
      </div>
    </article>
  );
}

function Byline({ item, onShow }: Pick<MessageRowProps, 'item' | 'onShow'>): ReactNode {
  const { supersedes } = item;
  const { me, profiles } = useDirectory();
  const labels = [item.author_worker?.job, runsOn(item)].filter(Boolean).join(' · ');
  const others = item.to.filter(({ family }) => family !== me);
  return (
    <p className="mb-0.5 flex flex-wrap items-baseline gap-x-2">
      <MemberName id={item.author} />
      {labels && <bdi className="truncate text-xs text-muted">{labels}</bdi>}
      {others.length > 0 && (
        <bdi className="truncate text-xs text-muted">
          to {others.map((each) => mentionLabel(profiles, each)).join(', ')}
        </bdi>
      )}
      {others.length < item.to.length && <Badge tone="accent">to you</Badge>}
      {supersedes && (
        <button
          type="button"
          title="Show the earlier version"
          className="touch-target cursor-pointer rounded-full"
          onClick={() => onShow(supersedes)}
        >
          <Badge>revised</Badge>
        </button>
      )}
      <span className="flex-1" />
      <Time at={profiles.get(item.author)?.server ? item.created_at : item.received_at} as="moment" />
    </p>
  );
}

function Quote({ parent, onShow }: { parent: MessageItem | undefined; onShow: () => void }): ReactNode {
  const { profiles } = useDirectory();
  return (
    <button
      type="button"
      onClick={onShow}
      className="mb-0.5 flex h-6 pointer-coarse:h-10 max-w-full items-center gap-1.5 text-xs text-muted cursor-pointer hover:text-ink"
    >
      <CornerUpLeft className="size-3.5" />
      <bdi className="truncate">
        {parent
          ? `${handleOf(profiles, parent.author)}: ${excerpt(parent.body, profiles)}`
          : 'In reply to an earlier message'}
      </bdi>
    </button>
  );
}

function Content({ item }: { item: MessageItem }): ReactNode {
  return (
    <>
      <Markdown source={item.body} to={item.to} />
      <AttachmentChips files={item.attachments} />
    </>
  );
}

function Superseded({ item, open }: { item: MessageItem; open: boolean }): ReactNode {
  const { profiles } = useDirectory();
  return (
    <details open={open} className="group mt-1.5 text-muted">
      <summary
        data-row={item.message}
        className="-mx-2 flex cursor-pointer items-center gap-3 rounded-lg px-2 py-1.5 text-xs hover:bg-hover"
      >
        <ChevronRight className="mx-1.5 transition-transform group-open:rotate-90" />
        <span className="flex-1 truncate">
          <bdi>{handleOf(profiles, item.author)}</bdi> replaced this message with a later one
        </span>
        <Time at={item.received_at} as="moment" />
      </summary>
      <div className="ml-3.5 border-l py-1 pl-6.5">
        <Content item={item} />
      </div>
    </details>
  );
}
