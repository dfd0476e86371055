import { useState, type ReactNode } from 'react';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { useCommands } from '../commands/offers.ts';
import { hub } from '../data/session.ts';
import { useHostAdvice } from '../spaces/useMissingHosts.ts';
import { notifyFailure } from '../ui/Notices.tsx';
import { OpenStep, type DialogStep } from './OpenStep.tsx';
import { asShown } from './StepDialogs.tsx';
import type { TaskStep } from './Steps.logic.ts';
import { useStepsFor } from './useStepsFor.ts';

interface Steps {
  steps: TaskStep[];
  /** Does it, or opens the dialog that asks for what it needs. */
  start: (step: TaskStep, task: TaskRecord) => void;
  dialog: ReactNode;
}

/** Offers the commands for the task in hand. */
export function useSteps(
  space: SpaceRecord | undefined,
  current: TaskRecord | undefined,
  isLocal?: boolean,
): Steps {
  const steps = useStepsFor(space)(current, isLocal);
  const [open, setOpen] = useState<{ step: DialogStep; task: TaskRecord } | null>(null);

  function start(step: TaskStep, task: TaskRecord): void {
    if (step !== 'openTask' && step !== 'claimTask') return setOpen({ step, task });
    hub().v0[step](asShown(task)).catch(notifyFailure);
  }

  const advise = useHostAdvice(space, 'close a task');
  useCommands({
    closeTask: current !== undefined && !['done', 'closed'].includes(current.status) && advise,
    ...Object.fromEntries(steps.map((step) => [step, () => current && start(step, current)])),
  });

  return {
    steps,
    start,
    dialog: open && space && <OpenStep space={space} {...open} onClose={() => setOpen(null)} />,
  };
}
