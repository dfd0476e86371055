// What a person can do to a task. e2e/commons/offered-steps.test.ts holds this to the hub's own rules.

import { mayAccept, mayCall, type AnyOperationName } from '../../hub/contract/companion/device-access.ts';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { awaitsLanding } from '../../hub/contract/v0/awaits-landing.ts';
import { missingProofs, objectionTo } from '../../hub/contract/v0/proofs.ts';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import type { TaskRecord, TaskStatus } from '../../hub/contract/v0/tasks.ts';
import type { CommandId } from '../commands/table.ts';
import { thisDevice } from '../data/device.ts';
import type { Directory } from '../data/directory.ts';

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

/** The person, and where they stand in a task's project. */
export interface Standing {
  viewer: Pick<Directory, 'handle' | 'isHost' | 'profiles' | 'rulesOf'>;
  space: Pick<SpaceRecord, 'status' | 'review_policy'>;
  channel: Pick<ChannelSummary, 'role' | 'can_post'>;
}

/** False only on a paired phone, for a step that the hub refuses it. */
function isPermitted(step: TaskStep, { kind, space }: TaskRecord, { viewer }: Standing): boolean {
  const [device, rules] = [thisDevice.get(), viewer.rulesOf(space)];
  if (!device) return true;
  if (step === 'acceptResult') return mayAccept(device, kind, rules);
  const isPush = step === 'submitTask' && kind === 'repository_change';
  return mayCall(device, isPush ? 'v0.submitChange' : OPERATIONS[step], rules);
}

/** Why the member with this handle may not judge a task's result, if they may not. */
export function objectionAgainst(
  handle: string,
  task: TaskRecord,
  space: Standing['space'],
  profiles: Directory['profiles'],
): string | undefined {
  function humanOf(named: string | null): MemberProfile | undefined {
    const member = [...profiles.values()].find((each) => each.handle === named);
    return profiles.get(member?.operator ?? '') ?? member;
  }
  const human = humanOf(handle);
  if (human?.host_role === 'server-admin') return 'a server admin and their agents judge no work';
  return objectionTo(space, task, {
    isSubmitter: handle === task.claimed_by,
    sharesOperator: human === humanOf(task.claimed_by),
  });
}

/**
 * What the hub would let the person do to a task now. A result that is local commits needs no proof of a merge, and a
 * caller that cannot tell is given the benefit of the doubt.
 */
export function stepsFor(task: TaskRecord, standing: Standing, isLocal = true): TaskStep[] {
  const { kind, status, assignee, claimed_by, created_by, reviewer } = task;
  const { viewer, space, channel } = standing;
  const { handle: me, isHost } = viewer;
  if (space.status !== 'active') return [];

  const writes = channel.can_post;
  const oversees = isHost || channel.role === 'admin';
  const isInReview = status === 'in_review';
  const judges = isInReview && writes && !objectionAgainst(me, task, space, viewer.profiles);
  const isProven = isInReview && missingProofs(task, isLocal).length === 0;
  // A task's record does not say who offered it. That is nearly always its author.
  const inCharge = status === 'assigned' ? [assignee, created_by] : [claimed_by];
  const releases =
    writes && (status === 'claimed' || status === 'assigned') && (oversees || inCharge.includes(me));
  const possible: Record<TaskStep, boolean> = {
    openTask: isHost && status === 'proposed',
    acceptResult: isProven && kind === 'result' && !awaitsLanding(task) && (judges || isHost),
    publishChange: judges && kind === 'repository_change',
    submitTask: writes && status === 'claimed' && claimed_by === me,
    offerTask: writes && status === 'open',
    claimTask: writes && (status === 'open' || assignee === me) && task.blocked_by.length === 0,
    rejectResult: judges,
    askReview: writes && isInReview && (oversees || [claimed_by, created_by, reviewer].includes(me)),
    reassignTask: releases,
    releaseTask: releases,
    editTask: writes && !['in_review', 'done', 'closed'].includes(status) && (oversees || created_by === me),
    closeTask: isHost && status !== 'done' && status !== 'closed',
  };
  return (Object.keys(STEPS) as TaskStep[]).filter(
    (step) => possible[step] && isPermitted(step, task, standing),
  );
}

/** The one of these steps that leads to a status. */
export function stepTo(steps: TaskStep[], status: TaskStatus): TaskStep | undefined {
  return steps.find((step) => STEPS[step] === status);
}
