// The steps of a repository task's review that need no git.

import type { V0Input } from '../../../contract/v0/operations.ts';
import type { TaskDetail } from '../../../contract/v0/tasks.ts';
import type { MemberCall, TxCall } from '../../base/call.ts';
import { requireWriter } from '../../channels/access.ts';
import { participate, readableSpace } from '../../channels/spaces/authority.ts';
import type { Space } from '../../channels/spaces/spaces.ts';
import { enterTask } from '../tasks/claims.ts';
import { describeTask } from '../tasks/reading.ts';
import { askForReview } from '../tasks/results.ts';
import { reject } from '../tasks/review.ts';
import { requireReviewer } from '../tasks/reviewers.ts';
import { taskIn, wrongState, type Task } from '../tasks/tasks.ts';
import { requireAsSeen, type Versioned } from '../tasks/versions.ts';

export type OnTask = V0Input<'getChanges'>;

function requireChange(task: Task): Task {
  if (task.kind === 'repository_change') return task;
  throw wrongState(
    `Task ${task.id} is delivered as a result, not as a commit. Use its result and review operations.`,
  );
}

/** Changes nothing, so it can be asked before a write, and again inside it. */
export function changeIn(call: MemberCall, input: OnTask): { space: Space; task: Task } {
  const access = readableSpace(call, input.space);
  requireWriter(access);
  return { space: access.space, task: requireChange(taskIn(call.hub, access.space, input.task)) };
}

export function requestInspection(call: TxCall, input: V0Input<'requestInspection'>): TaskDetail {
  const { access, task } = enterTask(call, input);
  return askForReview(call, access, requireChange(task), input);
}

/** A task that the caller may judge, and whose submission is the one that they saw. */
export function inspected(
  call: MemberCall,
  input: OnTask & Versioned & { sha?: string },
): { space: Space; task: Task } {
  const { space, task } = changeIn(call, input);
  requireReviewer(call, space, task);
  requireAsSeen(call, task, input, ['result']);
  const submitted = describeTask(call.hub, task).result?.sha;
  if (input.sha && input.sha !== submitted)
    throw wrongState(
      `What is submitted for task ${task.id} is not ${input.sha}. Inspect its submission again.`,
    );
  return { space, task };
}

export function requestChanges(call: TxCall, input: V0Input<'requestChanges'>): TaskDetail {
  const { space, task } = inspected(call, input);
  participate(call, space);
  return reject(call, space, task, input.notes);
}
