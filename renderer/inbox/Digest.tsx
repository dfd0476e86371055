import { useQuery } from '@tanstack/react-query';
import { CircleCheck, GitMerge, X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { shortSha } from '../../hub/contract/companion/landing-text.ts';
import type { Output } from '../../hub/contract/operations.ts';
import { useDirectory } from '../data/directory.ts';
import { keys } from '../data/keys.ts';
import { paths } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import { handleOf } from '../members/Member.logic.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { Time } from '../ui/Time.tsx';
import { count, inProse } from '../ui/words.ts';
import { closeDigest } from './absence.ts';

/** Of the threads, and of the tasks: how many are listed at first, and how many on request. */
const FIRST = 5;
const MOST = 200;

export function Digest({ after }: { after: number }): ReactNode {
  const { profiles } = useDirectory();
  const { data } = useQuery({
    queryKey: keys.digest(after),
    queryFn: () => hub().getDigest({ after, limit: MOST }),
    gcTime: 0,
  });
  const isEmpty = data?.threads.length === 0 && data.tasks_finished === 0;
  useEffect(() => {
    if (isEmpty) closeDigest();
  }, [isEmpty]);
  if (!data?.since || isEmpty) return null;

  const opened = data.threads_opened > 0 ? ` (${data.threads_opened} new)` : '';
  const totals = [
    data.messages > 0 &&
      `${count(data.messages, 'unread message')} in ${count(data.threads_active, 'thread')}${opened}`,
    data.threads_resolved > 0 && `${count(data.threads_resolved, 'thread')} resolved`,
    data.questions_answered > 0 && `${count(data.questions_answered, 'question')} answered`,
    data.new_agents.length > 0 && count(data.new_agents.length, 'new agent'),
  ];
  return (
    <section aria-label="While you were away" className="rounded-lg border bg-sunken py-2 pr-2 pl-4">
      <div className="flex items-center gap-2">
        <h2 className="font-semibold">While you were away</h2>
        <p className="flex-1 text-xs text-muted">
          since <Time at={data.since} as="moment" />
          {data.is_partial && ', leaving out what came earlier'}
        </p>
        <IconButton icon={X} label="Close the digest" onClick={closeDigest} />
      </div>
      {data.tasks_finished > 0 && <Finished {...data} />}
      {data.threads.length > 0 && (
        <p className="text-soft">{inProse(totals.filter((total) => total !== false))}.</p>
      )}
      <Rows total={data.threads_active} noun="thread">
        {data.threads.map(({ thread, channel_id, channel_name, title, messages, authors, resolved }) => (
          <li key={thread} className="flex items-center gap-2">
            <Link
              to={paths.thread(channel_id, thread)}
              className="truncate font-medium hover:underline sm:max-w-1/2 sm:shrink-0"
            >
              <bdi>{title}</bdi>
            </Link>
            <Project name={channel_name} />
            {resolved && <Badge>resolved</Badge>}
            <span className="flex-1 truncate text-right text-xs text-muted max-sm:hidden">
              {messages > 0 && `${messages} from ${someOf(authors.map((id) => handleOf(profiles, id)))}`}
            </span>
          </li>
        ))}
      </Rows>
    </section>
  );
}

function Finished({ tasks_finished, tasks_landed, finished }: Output<'getDigest'>): ReactNode {
  const { profiles } = useDirectory();
  return (
    <div className="has-[+p]:mb-3">
      <p className="text-soft">
        {count(tasks_finished, 'task')} finished
        {tasks_landed === tasks_finished
          ? ' and landed'
          : tasks_landed > 0 && `, of which ${tasks_landed} landed`}
        .
      </p>
      <Rows total={tasks_finished} noun="task">
        {finished.map(({ task, space, channel_name, title, by, landed }) => (
          <li key={task} className="flex items-center gap-2 [&>svg]:size-3.5 [&>svg]:text-accent">
            {landed ? <GitMerge /> : <CircleCheck />}
            <Link
              to={paths.task(space, task)}
              className="truncate font-medium hover:underline sm:max-w-1/2 sm:shrink-0"
            >
              #{task} <bdi>{title}</bdi>
            </Link>
            <Project name={channel_name} />
            <span className="flex-1 truncate text-right text-xs text-muted max-sm:hidden">
              {[
                landed && `${shortSha(landed.sha)}${landed.branch ? ` on ${landed.branch}` : ''}`,
                by && handleOf(profiles, by),
              ]
                .filter(Boolean)
                .join(' · ')}
            </span>
          </li>
        ))}
      </Rows>
    </div>
  );
}

function someOf(names: string[]): string {
  return inProse(names.length > 3 ? [...names.slice(0, 2), 'others'] : names);
}

function Project({ name }: { name: string }): ReactNode {
  return <bdi className="max-w-1/4 shrink-0 truncate text-xs text-muted">{name}</bdi>;
}

/** The first few, and how many are left out. */
function Rows({ total, noun, children }: { total: number; noun: string; children: ReactNode[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const shown = isOpen ? children : children.slice(0, FIRST);
  const rest = count(total - shown.length, `more ${noun}`);
  return (
    <>
      <ul className="mt-2 mb-1 space-y-1 pr-2 empty:hidden">{shown}</ul>
      {children.length > FIRST && (
        <Button
          tone="quiet"
          className="-ml-2.5 pointer-coarse:-ml-3.5"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? 'Show fewer' : `Show ${rest}`}
        </Button>
      )}
      {isOpen && total > shown.length && <span className="text-muted">Not listed: {rest}.</span>}
    </>
  );
}
