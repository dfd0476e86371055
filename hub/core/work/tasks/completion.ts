// The ways in which a task becomes done.

import { awaitsLanding } from '../../../contract/v0/awaits-landing.ts';
import { missingProofs } from '../../../contract/v0/proofs.ts';
import type { TaskDetail, TaskRecord } from '../../../contract/v0/tasks.ts';
import type { TxActor } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { spaceOf } from '../../channels/spaces/spaces.ts';
import { getMember, principalOf } from '../../identity/members.ts';
import { localResultOf, markLanded } from '../review/local-results.ts';
import { unblock } from './dependencies.ts';
import type { Step } from './events.ts';
import { finish } from './plans.ts';
import { describeInFull, describeTask } from './reading.ts';
import { wrongState, type Task } from './tasks.ts';
import { reviewOf, verdictOf } from './last-review.ts';

type Completion = NonNullable<TaskRecord['completion']>;

/** Whether the acceptance of a task that waits to land was an override. */
function wasOverridden(hub: Hub, task: Task): boolean {
  const sql = `SELECT payload ->> 'overridden' FROM events
               WHERE subject = ? AND channel_id IS NOT NULL AND payload ->> 'awaits_landing' ORDER BY id DESC LIMIT 1`;
  return hub.store.value(sql, `task:${task.id}`) === 1;
}

/** The accepted commits are on the project's branch, whose tip is now `tip`. The review stays its reviewer's. */
export function completeLanded(hub: TxHub, task: Task, tip: string): TaskDetail {
  const [result, review] = [localResultOf(hub, task.id), reviewOf(task)];
  if (!result || !review || !awaitsLanding({ status: task.status, review }))
    throw wrongState(`Task ${task.id} has no accepted commits.`);
  markLanded(hub, result, tip);
  const member = getMember(hub.store, review.reviewed_by);
  if (wasOverridden(hub, task))
    return override({ hub, member }, task, review.notes, {
      facts: { landed: true },
      changes: { review: null },
    });
  const facts = { decision: 'accept', landed: true };
  const step = { type: 'task_reviewed', actorId: member.id, facts, changes: { review } } as const;
  return accept({ hub, member }, task, step, review.notes ?? undefined);
}

export function accept(
  call: TxActor,
  task: Task,
  step: Step,
  notes: string | undefined,
  publication?: Completion['publication'],
): TaskDetail {
  const { hub, member } = call;
  const submitter = getMember(hub.store, task.claimed_by ?? '');
  const provenance =
    member.id === submitter.id
      ? 'self_attested'
      : principalOf(member) === principalOf(submitter)
        ? 'same_operator_review'
        : 'independent_review';
  return complete(
    call,
    task,
    {
      ...step,
      changes: { ...verdictOf(call, 'accept', notes), ...step.changes },
      tell: notes?.trim() ? [submitter.id] : [],
    },
    { provenance, reason: null, publication },
  );
}

export function override(call: TxActor, task: Task, reason: string | null, step: Partial<Step>): TaskDetail {
  return complete(
    call,
    task,
    { ...step, type: 'task_review_overridden', actorId: call.member.id, facts: { reason, ...step.facts } },
    { provenance: 'administrative_override', reason },
  );
}

export function requireProofs(hub: Hub, task: Task): void {
  const missing = missingProofs(describeTask(hub, task), localResultOf(hub, task.id) !== undefined);
  if (missing.length > 0) {
    throw wrongState(
      `A ${task.validation_policy} task cannot be accepted without proof that it is ${missing.join(' and ')}. Reject it, and ask for that.`,
    );
  }
}

function complete(
  { hub, member }: TxActor,
  task: Task,
  step: Step,
  manner: Pick<Completion, 'provenance' | 'reason' | 'publication'>,
): TaskDetail {
  requireProofs(hub, task);
  const completion: Completion = {
    ...manner,
    independent: manner.provenance === 'independent_review',
    review_policy: spaceOf(hub, task.channel_id).review_policy,
    completed_by: member.id,
    completed_ts: timestamp(hub.clock),
  };
  const done = finish(hub, task, { ...step, changes: { ...step.changes, status: 'done', completion } });
  unblock(hub, done, member.id);
  return describeInFull(hub, done);
}
