import { useState, type ReactNode } from 'react';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { useCommands } from '../commands/offers.ts';
import { hub } from '../data/session.ts';
import { PublishChangeDialog } from '../repository/PublishChangeDialog.tsx';
import { useStanding } from '../space/queries.ts';
import { notifyFailure } from '../ui/Notices.tsx';
import { AcceptDialog, RejectDialog } from './ReviewDialogs.tsx';
import {
  addressOf,
  CloseDialog,
  HandOverDialog,
  ReleaseDialog,
  SubmitDialog,
  type StepProps,
} from './StepDialogs.tsx';
import { TaskDialog } from './TaskDialog.tsx';
import { stepsFor, type TaskStep } from './Tasks.logic.ts';

const DIALOGS: Partial<Record<TaskStep, (props: StepProps) => ReactNode>> = {
  acceptResult: AcceptDialog,
  publishChange: PublishChangeDialog,
  rejectResult: RejectDialog,
  submitTask: SubmitDialog,
  offerTask: HandOverDialog,
  askReview: HandOverDialog,
  releaseTask: ReleaseDialog,
  editTask: TaskDialog,
  closeTask: CloseDialog,
};

interface Steps {
  /** Does it, or opens the dialog that asks for what it needs. */
  start: (step: TaskStep, task: TaskRecord) => void;
  dialog: ReactNode;
}

/** Offers the commands for the task in hand, if the Space takes any. */
export function useSteps(space: SpaceRecord, current: TaskRecord | undefined): Steps {
  const me = useStanding();
  const [open, setOpen] = useState<{ step: TaskStep; task: TaskRecord } | null>(null);

  function start(step: TaskStep, task: TaskRecord): void {
    if (step !== 'openTask' && step !== 'claimTask') return setOpen({ step, task });
    hub().v0[step](addressOf(task)).catch(notifyFailure);
  }

  const offered = current && space.status === 'active' ? stepsFor(current, me) : [];
  useCommands(Object.fromEntries(offered.map((step) => [step, () => current && start(step, current)])));

  const Open = open && DIALOGS[open.step];
  return { start, dialog: Open && <Open space={space} task={open.task} onClose={() => setOpen(null)} /> };
}
