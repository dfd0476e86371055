import type { Directory } from '../data/directory.ts';
import {
  Circle,
  CircleArrowRight,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleEllipsis,
  CircleX,
  type LucideIcon,
} from 'lucide-react';
import { awaitsLanding } from '../../hub/contract/v0/awaits-landing.ts';
import type { TaskRecord, TaskStatus } from '../../hub/contract/v0/tasks.ts';
import { mayAccept, mayCall, type AnyOperationName } from '../../hub/contract/companion/device-access.ts';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import { thisDevice } from '../data/device.ts';
import type { CommandId } from '../commands/table.ts';

export const STATUSES: Record<TaskStatus, { title: string; icon: LucideIcon }> = {
  proposed: { title: 'Suggested', icon: CircleDashed },
  open: { title: 'Open', icon: Circle },
  assigned: { title: 'Offered', icon: CircleArrowRight },
  claimed: { title: 'Claimed', icon: CircleDot },
  in_review: { title: 'In review', icon: CircleEllipsis },
  done: { title: 'Done', icon: CircleCheck },
  closed: { title: 'Closed', icon: CircleX },
};

/** What a result needs: by its validation policy, or for a repository task. */
export const NEEDS: Record<TaskRecord['validation_policy'] | 'commit', string> = {
  evidence: 'Any evidence',
  merged: 'Proof of a merge',
  production: 'Merged, deployed and verified',
  commit: 'A push from another computer',
};

export const OUTCOMES: Record<NonNullable<TaskRecord['closure']>['outcome'], string> = {
  abandoned: 'Abandoned',
  invalid: 'Invalid',
  completed_elsewhere: 'Completed elsewhere',
  duplicate: 'Duplicate',
  superseded: 'Superseded',
};

export const PROVENANCES: Record<NonNullable<TaskRecord['completion']>['provenance'], string> = {
  independent_review: 'Independent review',
  same_operator_review: 'Same-operator review',
  self_attested: 'Self-attested',
  administrative_override: 'Accepted by override',
};

/** Each is the command of the same name, with the status that it leads to. The likeliest comes first. */
const STEPS = {
  openTask: 'open',
  acceptResult: 'done',
  publishChange: 'done',
  rejectResult: 'claimed',
  submitTask: 'in_review',
  offerTask: 'assigned',
  claimTask: 'claimed',
  askReview: null,
  reassignTask: null,
  releaseTask: 'open',
  editTask: null,
  closeTask: 'closed',
} as const satisfies Partial<Record<CommandId, TaskStatus | null>>;

export type TaskStep = keyof typeof STEPS;

type Viewer = Pick<Directory, 'handle' | 'isHost'> & Partial<Pick<Directory, 'rulesOf'>>;

const OPERATIONS: Record<Exclude<TaskStep, 'acceptResult'>, AnyOperationName> = {
  openTask: 'v0.openTask',
  publishChange: 'v0.publishChange',
  rejectResult: 'giveVerdict',
  submitTask: 'v0.submitResult',
  offerTask: 'v0.assignTask',
  reassignTask: 'v0.assignTask',
  claimTask: 'v0.claimTask',
  askReview: 'v0.requestReview',
  releaseTask: 'v0.releaseTask',
  editTask: 'v0.updateTask',
  closeTask: 'v0.closeTask',
};

/** False only on a paired phone, for a step that the hub refuses it. */
function isPermitted(step: TaskStep, { kind, space }: TaskRecord, { rulesOf }: Viewer): boolean {
  const [device, rules] = [thisDevice.get(), rulesOf?.(space)];
  if (!device) return true;
  if (step === 'acceptResult') return mayAccept(device, kind, rules);
  const isPush = step === 'submitTask' && kind === 'repository_change';
  return mayCall(device, isPush ? 'v0.submitChange' : OPERATIONS[step], rules);
}

/** What the person could do to a task now. The hub has the last word. */
export function stepsFor(task: TaskRecord, viewer: Viewer): TaskStep[] {
  const { kind, status, assignee, claimed_by, review } = task;
  const { handle: me, isHost } = viewer;
  const possible: Record<TaskStep, boolean> = {
    openTask: isHost && status === 'proposed',
    acceptResult: status === 'in_review' && kind === 'result' && !awaitsLanding({ status, review }),
    publishChange: status === 'in_review' && kind === 'repository_change',
    submitTask: status === 'claimed' && claimed_by === me,
    offerTask: status === 'open',
    claimTask: status === 'open' || (status === 'assigned' && assignee === me),
    rejectResult: status === 'in_review',
    askReview: status === 'in_review',
    reassignTask: status === 'claimed' || status === 'assigned',
    releaseTask: status === 'claimed' || status === 'assigned',
    editTask: !['in_review', 'done', 'closed'].includes(status),
    closeTask: isHost && status !== 'done' && status !== 'closed',
  };
  return (Object.keys(STEPS) as TaskStep[]).filter(
    (step) => possible[step] && isPermitted(step, task, viewer),
  );
}

export function stepTo(task: TaskRecord, me: Viewer, status: TaskStatus): TaskStep | undefined {
  return stepsFor(task, me).find((step) => STEPS[step] === status);
}

/** "12, #14 15" is three tasks. */
export function numbersIn(text: string, label: string): number[] {
  const words = text.match(/[^\s,;#]+/g) ?? [];
  const stray = words.find((word) => !/^\d+$/.test(word));
  if (stray) throw new ExplainedError(`${label} takes task numbers, and “${stray}” is not one.`);
  return words.map(Number);
}
