import type { ReactNode } from 'react';
import { isUnderWay } from '../../hub/contract/companion/start-terms.ts';
import { awaitsLanding } from '../../hub/contract/v0/awaits-landing.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { CommandButton } from '../commands/CommandControls.tsx';
import { useCommands } from '../commands/offers.ts';
import { useSeats } from '../data/queries.ts';
import { ResumeButton } from './AgentRunning.tsx';
import { openDialog } from './dialogs.ts';
import { useCanStart, useProjectOf, useStarts } from './queries.ts';
import { StartRow } from './StartRow.tsx';

/** The agents that Belfry runs for a task, or the button that starts or resumes one. */
export function TaskAgents({ task }: { task: TaskRecord }): ReactNode {
  const project = useProjectOf(task.space);
  const starts = useStarts()?.starts.filter((start) => start.task === task.id) ?? [];
  const holder = useSeats().data?.seats.find(({ handle }) => handle === task.claimed_by);
  const canStart = useCanStart();
  const isFree =
    canStart &&
    project !== undefined &&
    task.kind === 'result' &&
    !starts.some((start) => isUnderWay(start) || start.kind === 'review');
  const isReview = task.status === 'in_review' && !awaitsLanding(task);
  const isReady = task.status === 'open' && task.blocked_by.length === 0;
  const open = (): void =>
    openDialog.set({ kind: 'start', wish: { project: project?.name, task: { id: task.id, isReview } } });
  useCommands({ startOnTask: isFree && isReady && open, startReviewer: isFree && isReview && open });

  return (
    <div className="grid grid-cols-1 justify-items-start gap-2 empty:hidden">
      {starts.map((start) => (
        <div key={start.id} className="card w-full px-3 py-2">
          <StartRow start={start} />
        </div>
      ))}
      {isFree && isReady && <CommandButton command="startOnTask" />}
      {isFree && isReview && <CommandButton command="startReviewer" />}
      {isFree && task.status === 'claimed' && holder?.resumable && <ResumeButton seat={holder} />}
    </div>
  );
}
