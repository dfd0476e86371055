import type { UseQueryResult } from '@tanstack/react-query';
import { SquareKanban } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { V0Output } from '../../hub/contract/v0/operations.ts';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import type { TaskRecord, TaskStatus } from '../../hub/contract/v0/tasks.ts';
import { TASK_STATUSES } from '../../hub/contract/v0/terms.ts';
import { CommandButton } from '../commands/CommandControls.tsx';
import { isOffered, useCommands } from '../commands/offers.ts';
import { useV0 } from '../data/queries.ts';
import type { SpaceProps } from '../spaces/InSpace.tsx';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { focusedRow } from '../ui/rows.ts';
import { TaskCard } from './TaskCard.tsx';
import { stepTo } from './Steps.logic.ts';
import { STATUSES } from './Tasks.logic.ts';
import { useSteps } from './useSteps.tsx';

export const PAGE = 30;
const MOST = 500;

/** These take room only while they hold something. */
const OCCASIONAL: TaskStatus[] = ['proposed', 'closed'];

/** The statuses that share a column, so that there are always five. */
const LANES: TaskStatus[][] = [
  ['proposed', 'open'],
  ['assigned'],
  ['claimed'],
  ['in_review'],
  ['done', 'closed'],
];

export function Board({ space }: SpaceProps): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const board = useV0('getBoard', { space: space.slug, limit });
  return <Columns board={board} spaces={[space]} limit={limit} onLimit={setLimit} />;
}

interface ColumnsProps {
  board: UseQueryResult<V0Output<'getBoard'>>;
  /** Those that its tasks are in. */
  spaces: SpaceRecord[];
  namesProjects?: boolean;
  limit: number;
  onLimit: (limit: number) => void;
}

/** Columns where there is room for them, and otherwise one list. */
export function Columns({ board, spaces, namesProjects, limit, onLimit }: ColumnsProps): ReactNode {
  const [selected, select] = useState<TaskRecord>();
  const [dragged, setDragged] = useState<TaskRecord>();
  const columns =
    board.data?.columns.filter(({ status, count }) => count > 0 || !OCCASIONAL.includes(status)) ?? [];
  const current = columns.flatMap(({ tasks }) => tasks).find(({ id }) => id === selected?.id);
  const spaceOf = (task?: TaskRecord): SpaceRecord | undefined =>
    spaces.find(({ slug }) => slug === task?.space);
  const { steps, start, dialog } = useSteps(spaceOf(selected), current);

  /** Moves the task to the nearest column on that side which it can go to, if there is one. */
  function shift(task: TaskRecord | undefined, side: 1 | -1): (() => void) | false {
    if (!task) return false;
    const place = TASK_STATUSES.indexOf(task.status);
    const beyond =
      side === 1 ? TASK_STATUSES.slice(place + 1, -1) : TASK_STATUSES.slice(0, place).toReversed();
    const [step] = beyond.flatMap((status) => stepTo(steps, status) ?? []);
    return step !== undefined && (() => start(step, task));
  }

  useCommands({
    left: () => focusColumn(-1),
    right: () => focusColumn(1),
    moveBack: shift(current, -1),
    moveOn: shift(current, 1),
  });

  if (!board.data) return <NotLoaded what="the board" query={board} />;
  if (columns.every(({ count }) => count === 0)) {
    return (
      <EmptyState
        icon={SquareKanban}
        title="No tasks yet"
        action={isOffered('newTask') && <CommandButton command="newTask" />}
      >
        Add one and offer it to an agent, or tell an agent to put its plan on the board.
      </EmptyState>
    );
  }

  function section({ status, count, tasks }: (typeof columns)[number]): ReactNode {
    const { title, icon: Icon } = STATUSES[status];
    const step = dragged && stepTo(steps, status);
    return (
      <section
        key={status}
        aria-label={title}
        className={`shrink-0 rounded-lg ${step ? 'bg-accent-wash' : 'bg-sunken'} ${OCCASIONAL.includes(status) ? '' : 'grow'} ${count === 0 && !dragged ? '@max-3xl:hidden' : ''}`}
        onDragOver={(event) => step && event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          setDragged(undefined);
          if (step) start(step, dragged);
        }}
      >
        <h2 className="sticky top-0 z-1 flex h-9 items-center gap-2 rounded-t-lg bg-inherit px-3 font-medium [&>svg]:text-muted">
          <Icon className="size-3.5" />
          {title} <span className="font-normal text-muted tabular-nums">{count.toLocaleString('en')}</span>
        </h2>
        <div className="relative space-y-1.5 px-1.5 pb-1.5">
          {tasks.map((task) => (
            <TaskCard
              key={task.id}
              task={task}
              project={namesProjects ? (spaceOf(task)?.name ?? task.space) : undefined}
              selected={task.id === selected?.id}
              draggable={spaceOf(task)?.status === 'active'}
              onFocus={() => select(task)}
              onDragStart={() => {
                select(task);
                setDragged(task);
              }}
              onDragEnd={() => setDragged(undefined)}
            />
          ))}
          {count > tasks.length &&
            (limit < MOST ? (
              <Button tone="quiet" className="w-full" onClick={() => onLimit(Math.min(limit * 4, MOST))}>
                Show more
              </Button>
            ) : (
              <p className="p-2 text-xs text-muted">These are the first {MOST}.</p>
            ))}
        </div>
      </section>
    );
  }

  return (
    <div className="@container flex min-h-0 flex-1">
      <div
        role="region"
        aria-label="Board"
        tabIndex={0}
        className="grid min-w-0 flex-1 grid-cols-1 content-start overflow-y-auto px-2 pb-2 -outline-offset-2 @3xl:grid-cols-5 @3xl:grid-rows-1 @3xl:gap-2 @3xl:pt-2"
      >
        {LANES.map((lane) => (
          <div
            key={lane[0]}
            data-column
            className="flex flex-col @max-3xl:*:mt-2 @3xl:gap-2 @3xl:overflow-y-auto @3xl:rounded-lg"
          >
            {columns.filter(({ status }) => lane.includes(status)).map(section)}
          </div>
        ))}
        {dialog}
      </div>
    </div>
  );
}

/** Goes to the card at the same height, or else the last, in the next column that has any. */
function focusColumn(side: 1 | -1): void {
  const columns = [...document.querySelectorAll('[data-column]')]
    .map((column) => [...column.querySelectorAll<HTMLElement>('[data-row]')])
    .filter((cards) => cards.length > 0);
  const card = focusedRow();
  const place = columns.findIndex((cards) => card && cards.includes(card));
  const next = columns[place === -1 ? 0 : place + side];
  (next?.[card ? (columns[place]?.indexOf(card) ?? 0) : 0] ?? next?.at(-1))?.focus();
}
