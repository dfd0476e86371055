import { GitBranch } from 'lucide-react';
import { useEffect, useRef, type ComponentProps, type ReactNode } from 'react';
import { Link } from 'react-router';
import { awaitsLanding } from '../../hub/contract/v0/awaits-landing.ts';
import { PROVENANCES } from '../../hub/contract/v0/provenance-text.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { Badge } from '../ui/Badge.tsx';
import { TimeLeft } from '../ui/Countdown.tsx';
import { count } from '../ui/words.ts';
import { PriorityMark } from './Priority.tsx';
import { OUTCOMES } from './Tasks.logic.ts';

interface TaskCardProps extends Omit<ComponentProps<typeof Link>, 'to'> {
  task: TaskRecord;
  /** Its name, on a board of several. */
  project?: string;
  selected: boolean;
}

export function TaskCard({ task, project, selected, ...props }: TaskCardProps): ReactNode {
  const { id, title, status, blocked_by, reviewer, completion, closure, parent, subtasks } = task;
  const isFinished = !!(closure ?? completion);
  const waitsFor = blocked_by.filter((other) => !subtasks.includes(other));
  const subtasksLeft = blocked_by.length - waitsFor.length;
  const card = useRef<HTMLAnchorElement>(null);
  const handle = task.assignee ?? task.claimed_by;
  const until = task.lease_expires_ts ?? task.offer_expires_ts;
  const { handle: me, isTeam } = useDirectory();

  // A card that moves is a new element in its new column, and the keyboard goes with it.
  useEffect(() => {
    if (selected && document.activeElement === document.body) card.current?.focus();
  }, [selected]);

  return (
    <Link
      ref={card}
      data-row
      to={paths.task(task.space, id)}
      className="card block scroll-mt-10 px-2.5 py-2 hover:border-line-strong"
      {...props}
    >
      <p className="line-clamp-3 font-medium wrap-anywhere">
        <bdi>{title}</bdi>
      </p>
      <div className="mt-1 flex flex-wrap items-center gap-x-2.5 gap-y-1.5 text-xs text-muted">
        <p className="flex min-w-0 gap-1.5 @3xl:basis-full">
          {project && <bdi className="max-w-24 shrink-0 truncate text-soft">{project}</bdi>}
          <span className="tabular-nums">#{id}</span>
          {task.kind === 'repository_change' && (
            <GitBranch role="img" aria-label="Repository change" className="mt-px size-3.5" />
          )}
          <bdi className="truncate">{handle}</bdi>
        </p>
        <p className="flex min-w-0 flex-wrap items-center gap-1.5 empty:hidden">
          {!isFinished && <PriorityMark priority={task.priority} />}
          {waitsFor.length > 0 && !isFinished && (
            <Badge tone="caution">
              waits for #{waitsFor[0]}
              {waitsFor.length > 1 && ` +${waitsFor.length - 1}`}
            </Badge>
          )}
          {subtasks.length > 0 && (
            <Badge>
              {subtasks.length - subtasksLeft} of {count(subtasks.length, 'subtask')}
            </Badge>
          )}
          {parent && <Badge>part of #{parent}</Badge>}
          {status === 'claimed' && task.result?.submitted_by === handle && (
            <Badge tone="caution">sent back</Badge>
          )}
          {until && <TimeLeft until={until} />}
          {awaitsLanding(task) && <Badge tone="accent">accepted, to land</Badge>}
          {status === 'in_review' &&
            !awaitsLanding(task) &&
            ((reviewer ?? me) === me ? (
              <Badge tone="accent">needs {reviewer || !isTeam ? 'you' : 'a human'}</Badge>
            ) : (
              <bdi className="truncate">Reviewer: {reviewer}</bdi>
            ))}
          {completion && PROVENANCES[completion.provenance]}
          {closure && OUTCOMES[closure.outcome]}
        </p>
      </div>
    </Link>
  );
}
