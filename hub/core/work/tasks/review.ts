// Accepting or rejecting a task’s result.

import { invalid, notAllowed } from '../../../contract/errors.ts';
import type { V0Input } from '../../../contract/v0/operations.ts';
import type { TaskDetail } from '../../../contract/v0/tasks.ts';
import { seesLocalCode } from '../../agents/commits/event-commits.ts';
import type { TxActor, TxCall } from '../../base/call.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { hostedSpace, isParticipant } from '../../channels/spaces/authority.ts';
import type { Space } from '../../channels/spaces/spaces.ts';
import { getMember } from '../../identity/members.ts';
import { localResultOf } from '../review/local-results.ts';
import { enterTask } from './claims.ts';
import { applyTaskEvent, type Changes, type Step } from './events.ts';
import { describeInFull } from './reading.ts';
import { requireStatus, taskIn, wrongState, type Task } from './tasks.ts';
import { requireAsSeen } from './versions.ts';
import { accept, override, requireProofs } from './completion.ts';
import { withoutAcceptance, verdictOf } from './last-review.ts';
import { requireResultKind } from './results.ts';
import { requireReviewer } from './reviewers.ts';

function hasCommitsToLand(hub: Hub, task: Task): boolean {
  return localResultOf(hub, task.id)?.landed === null;
}

export function reviewTask(call: TxCall, input: V0Input<'reviewTask'>): TaskDetail {
  const { access, task } = enterTask(call, input);
  requireReviewer(call, access.space, requireResultKind(task));
  requireAsSeen(call, task, input, ['result']);
  if (input.decision === 'reject') return reject(call, access.space, task, input.notes);
  if (hasCommitsToLand(call.hub, task)) {
    throw wrongState(
      `The result of task ${task.id} is commits on the Owner’s computer, and it is done once they have landed. Accept it there, in the app or with "belfry task review".`,
    );
  }
  return acceptResult(call, task, input.notes);
}

/** The task is done, unless it has commits to land. Then it stays in review, and waits for a human. */
export function acceptResult(call: TxActor, task: Task, notes: string | undefined): TaskDetail {
  const { hub, member } = call;
  const step = { type: 'task_reviewed', actorId: member.id, facts: { decision: 'accept' } } as const;
  return hasCommitsToLand(hub, task) ? awaitLanding(call, task, notes) : accept(call, task, step, notes);
}

function awaitLanding(
  call: TxActor,
  task: Task,
  notes: string | undefined,
  facts?: { overridden: true },
): TaskDetail {
  const { hub, member } = call;
  requireProofs(hub, task);
  return describeInFull(
    hub,
    applyTaskEvent(hub, task, {
      type: 'task_review_requested',
      actorId: member.id,
      facts: { awaits_landing: true, ...facts },
      changes: { ...verdictOf(call, 'accept', notes), reviewer: null },
    }),
  );
}

export function reject(call: TxCall, space: Space, task: Task, notes: string | undefined): TaskDetail {
  if (!notes?.trim()) throw invalid('notes', 'are required with a rejection: say what to change');
  const step = { type: 'task_reviewed', actorId: call.member.id, facts: { decision: 'reject' } } as const;
  return describeInFull(
    call.hub,
    sendBack(call.hub, space, task, { ...step, changes: verdictOf(call, 'reject', notes) }),
  );
}

/** To its holder, with a new lease, or to the board if they have gone. */
export function sendBack(hub: TxHub, space: Space, task: Task, step: Step): Task {
  const submitter = getMember(hub.store, task.claimed_by ?? '');
  const back: Changes = isParticipant(hub, space, submitter)
    ? { status: 'claimed' }
    : { status: 'open', claimed_by: null };
  return applyTaskEvent(hub, task, {
    ...step,
    changes: { ...withoutAcceptance(task), ...back, ...step.changes },
    tell: [submitter.id],
  });
}

export function overrideReview(call: TxCall, input: V0Input<'overrideReview'>): TaskDetail {
  const task = taskIn(call.hub, hostedSpace(call, input.space, 'override a review'), input.task);
  requireStatus(call.hub, requireResultKind(task), ['in_review'], 'accepted');
  requireAsSeen(call, task, input, ['result']);
  if (!hasCommitsToLand(call.hub, task))
    return override(call, task, input.reason, { tell: [task.claimed_by] });
  if (!seesLocalCode(call))
    throw notAllowed(
      `The result of task ${task.id} is commits on the Owner’s computer, so it is accepted only there.`,
    );
  return awaitLanding(call, task, input.reason, { overridden: true });
}
