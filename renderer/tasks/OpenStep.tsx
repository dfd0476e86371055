import { useState, type ReactNode } from 'react';
import { textsOf, type Aspect } from '../../hub/contract/v0/task-aspects.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { useV0 } from '../data/queries.ts';
import { changedLabels, ChangedMeanwhile, ChangeNotice, type Texts } from '../ui/ChangedMeanwhile.tsx';
import { PublishChangeDialog } from './PublishChangeDialog.tsx';
import { AcceptDialog, RejectDialog } from './ReviewDialogs.tsx';
import {
  addressOf,
  CloseDialog,
  HandOverDialog,
  ReleaseDialog,
  SubmitDialog,
  type StepProps,
} from './StepDialogs.tsx';
import { EditTaskDialog } from './TaskDialog.tsx';
import type { TaskStep } from './Steps.logic.ts';
import { STATUSES } from './Tasks.logic.ts';
import { useStepsFor } from './useStepsFor.ts';

export type DialogStep = Exclude<TaskStep, 'openTask' | 'claimTask'>;

/** Each with what it rests on besides the task's status. */
const DECISIONS: Record<Exclude<DialogStep, 'editTask'>, [(props: StepProps) => ReactNode, Aspect[]]> = {
  acceptResult: [AcceptDialog, ['result']],
  publishChange: [PublishChangeDialog, ['result']],
  rejectResult: [RejectDialog, ['result']],
  submitTask: [SubmitDialog, ['request']],
  offerTask: [HandOverDialog, ['request']],
  reassignTask: [HandOverDialog, ['request']],
  askReview: [HandOverDialog, ['result']],
  releaseTask: [ReleaseDialog, ['result']],
  closeTask: [CloseDialog, ['request', 'result']],
};

function shownOf(task: TaskRecord, aspects: Aspect[]): Texts {
  const texts = { ...textsOf(task, ['holder', ...aspects]), status: STATUSES[task.status].title };
  return Object.fromEntries(
    Object.entries(texts).map(([field, text]) => [field.charAt(0).toUpperCase() + field.slice(1), text]),
  );
}

/** The dialog of a step. A decision stays on the task as it was shown, until the person has looked at what changed. */
export function OpenStep({ step, task, ...props }: StepProps & { step: DialogStep }): ReactNode {
  const stepsFor = useStepsFor(props.space);
  const [shown, setShown] = useState(task);
  const { data: fetched } = useV0('getTask', addressOf(task));
  const latest = fetched && fetched.version > shown.version ? fetched : shown;
  if (step === 'editTask') return <EditTaskDialog task={latest} {...props} />;

  const [Dialog, aspects] = DECISIONS[step];
  const [before, after] = [shownOf(shown, aspects), shownOf(latest, aspects)];
  const isPossible = stepsFor(latest).includes(step);
  const notice = changedLabels(before, after).length > 0 && (
    <ChangedMeanwhile
      before={before}
      after={after}
      action={isPossible ? ['Use the new version', () => setShown(latest)] : undefined}
    >
      The task changed while this dialog was open.{' '}
      {isPossible ? 'What you have typed is kept.' : 'This step is no longer possible.'}
    </ChangedMeanwhile>
  );
  return (
    <ChangeNotice value={notice}>
      <Dialog task={shown} {...props} />
    </ChangeNotice>
  );
}
