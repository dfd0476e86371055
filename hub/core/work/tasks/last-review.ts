// The verdict that is stored on a task.

import type { TaskRecord } from '../../../contract/v0/tasks.ts';
import type { Actor } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import { withMembers } from '../event-references.ts';
import type { Changes } from './events.ts';
import type { Task } from './tasks.ts';

/** The latest verdict, which names its reviewer by id. */
export function reviewOf(task: Task): TaskRecord['review'] {
  return withMembers(task.review, (id) => id);
}

/** An acceptance holds only for the commits that it was given to. */
export function withoutAcceptance(task: Task): Changes {
  return reviewOf(task)?.decision === 'accept' ? { review: null } : {};
}

export function verdictOf(
  { hub, member }: Actor,
  decision: 'accept' | 'reject',
  notes: string | undefined,
): Changes {
  const review = {
    decision,
    notes: notes?.trim() ? notes : null,
    reviewed_by: member.id,
    reviewed_ts: timestamp(hub.clock),
  };
  return { review, reviewer: member.id };
}
