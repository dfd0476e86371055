// Handing in a task’s result, and asking for its review.

import { notAllowed } from '../../../contract/errors.ts';
import type { V0Input } from '../../../contract/v0/operations.ts';
import type { TaskDetail, TaskRecord } from '../../../contract/v0/tasks.ts';
import type { MemberCall, TxCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import { isStewardOrHost, type SpaceAccess } from '../../channels/spaces/authority.ts';
import type { Space } from '../../channels/spaces/spaces.ts';
import { handleOf } from '../../identity/members.ts';
import { localResultOf } from '../review/local-results.ts';
import { enterTask } from './claims.ts';
import { applyTaskEvent } from './events.ts';
import { describeInFull } from './reading.ts';
import { requireStatus, wrongState, type Task } from './tasks.ts';
import { requireAsSeen, type Versioned } from './versions.ts';
import { withoutAcceptance } from './last-review.ts';
import { reviewerNamed, usualReviewer } from './reviewers.ts';

type Result = NonNullable<TaskRecord['result']>;

/** A repository task is done only once its commit is main. */
export function requireResultKind(task: Task): Task {
  if (task.kind === 'result') return task;
  throw wrongState(
    `Task ${task.id} is a repository change. Its holder submits a commit, and its reviewer publishes that or requests changes.`,
  );
}

export function requireHolder({ hub, member }: MemberCall, task: Task): void {
  if (task.claimed_by !== member.id)
    throw notAllowed(
      `@${handleOf(hub, task.claimed_by ?? '')} holds task ${task.id}, and only its holder can submit.`,
    );
}

export function submitResult(call: TxCall, input: V0Input<'submitResult'>): TaskDetail {
  const { access, task } = enterTask(call, input);
  requireStatus(call.hub, requireResultKind(task), ['claimed'], 'given a result');
  requireHolder(call, task);
  requireAsSeen(call, task, input, ['request']);
  return submit(call, access.space, task, { summary: input.summary, proofs: input.proofs }, input.reviewer);
}

export function submit(
  call: TxCall,
  space: Space,
  task: Task,
  work: Pick<Result, 'summary' | 'proofs' | 'sha'>,
  named: string | undefined,
  isLocal = false,
): TaskDetail {
  const { hub, member } = call;
  const reviewer = named
    ? reviewerNamed(call, space, task, named, isLocal)
    : usualReviewer(hub, space, task, isLocal);
  const result = { ...work, submitted_by: member.id, submitted_ts: timestamp(hub.clock) };
  const changes = { ...withoutAcceptance(task), status: 'in_review', result, reviewer } as const;
  return describeInFull(
    hub,
    applyTaskEvent(hub, task, {
      type: 'task_result_submitted',
      actorId: member.id,
      changes,
      tell: [reviewer],
    }),
  );
}

export function requestReview(call: TxCall, input: V0Input<'requestReview'>): TaskDetail {
  const { access, task } = enterTask(call, input);
  return askForReview(call, access, requireResultKind(task), input);
}

export function askForReview(
  call: TxCall,
  access: SpaceAccess,
  task: Task,
  input: Versioned & { reviewer?: string },
): TaskDetail {
  const { hub, member } = call;
  requireStatus(hub, task, ['in_review'], 'sent for review');
  if (
    ![task.claimed_by, task.created_by, task.reviewer].includes(member.id) &&
    !isStewardOrHost(call, access)
  ) {
    throw notAllowed(
      'Only its submitter, its author, its reviewer or an admin can say who is to review a task.',
    );
  }
  requireAsSeen(call, task, input, ['result']);
  const isLocal = localResultOf(hub, task.id) !== undefined;
  const reviewer = input.reviewer ? reviewerNamed(call, access.space, task, input.reviewer, isLocal) : null;
  return describeInFull(
    hub,
    applyTaskEvent(hub, task, {
      type: 'task_review_requested',
      actorId: member.id,
      changes: { ...withoutAcceptance(task), reviewer },
      tell: [reviewer],
    }),
  );
}
