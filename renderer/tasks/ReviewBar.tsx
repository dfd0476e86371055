import type { ReactNode } from 'react';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { CommandButton } from '../commands/CommandControls.tsx';
import { isTouchScreen } from '../ui/touch.ts';
import { count } from '../ui/words.ts';
import { useDraftComments } from './comment-drafts.ts';
import { LandCommand } from './Landing.tsx';
import type { TaskStep } from './Steps.logic.ts';

export const VERDICTS: TaskStep[] = ['rejectResult', 'acceptResult', 'publishChange'];

/** Under a diff, so that comments are never left unsent unseen, and a phone has the verdicts at hand. */
export function ReviewBar({
  space,
  task,
  steps,
}: {
  space: SpaceRecord;
  task: TaskRecord;
  steps: TaskStep[];
}): ReactNode {
  const { length } = useDraftComments(task);
  const offered = VERDICTS.filter((step) => steps.includes(step));
  if (offered.length === 0) return null;
  return (
    <div
      role="group"
      aria-label="Your review"
      className="flex flex-wrap items-center justify-end gap-2 border-t px-3 py-2 in-data-keyboard:hidden max-sm:[&>button]:grow sm:px-6"
    >
      <p
        className={`min-w-0 flex-1 basis-full sm:basis-40 ${length > 0 ? 'font-medium' : 'text-xs text-muted'}`}
      >
        {length > 0
          ? `${count(length, 'comment')} to send`
          : `${isTouchScreen() ? 'Tap a line' : 'Press a line’s number'} to comment.`}
      </p>
      {offered.map((step) => (
        <CommandButton key={step} command={step} />
      ))}
      <LandCommand space={space} task={task} />
    </div>
  );
}
