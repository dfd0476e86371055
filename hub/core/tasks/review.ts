// From a result to the end of a task.

import { invalid, notAllowed } from '../../contract/errors.ts';
import type { V0Input } from '../../contract/v0/operations.ts';
import { missingProofs, objectionTo } from '../../contract/v0/proofs.ts';
import type { TaskDetail, TaskRecord } from '../../contract/v0/tasks.ts';
import type { MemberCall } from '../call.ts';
import { timestamp } from '../clock.ts';
import type { Hub } from '../hub.ts';
import { getMember, handleOf, hostRoleOf, principalOf, type Member } from '../members/members.ts';
import { hostedSpace, isParticipant, isStewardOrHost } from '../spaces/authority.ts';
import { spaceOf, type Space } from '../spaces/spaces.ts';
import { enterTask, workerNamed } from './claims.ts';
import { unblock } from './dependencies.ts';
import { describeInFull, describeTask } from './reading.ts';
import {
  advance,
  findTaskRow,
  isFinished,
  requireStatus,
  taskIn,
  wrongState,
  type Changes,
  type Step,
  type Task,
} from './tasks.ts';

type Completion = NonNullable<TaskRecord['completion']>;

export function whyNotReviewer(hub: Hub, space: Space, task: Task, reviewer: Member): string | undefined {
  const submitter = getMember(hub.store, task.claimed_by ?? '');
  return objectionTo(space, task, {
    isSubmitter: reviewer.id === submitter.id,
    sharesOperator: principalOf(reviewer) === principalOf(submitter),
  });
}

function reviewerNamed(call: MemberCall, space: Space, task: Task, handle: string): string {
  const reviewer = workerNamed(call, space, handle);
  const objection = whyNotReviewer(call.hub, space, task, reviewer);
  if (objection) throw notAllowed(`@${reviewer.handle} cannot review task ${task.id}: ${objection}.`);
  return reviewer.id;
}

/** With none, the review waits for a human. */
function usualReviewer(hub: Hub, space: Space, task: Task): string | null {
  const willDo = (member: Member): boolean =>
    member.id !== task.claimed_by &&
    isParticipant(hub, space, member) &&
    !whyNotReviewer(hub, space, task, member);
  return [task.reviewer, task.created_by].find((id) => id && willDo(getMember(hub.store, id))) ?? null;
}

export function submitResult(call: MemberCall, input: V0Input<'submitResult'>): TaskDetail {
  const { hub, member } = call;
  const {
    access: { space },
    task,
  } = enterTask(call, input);
  requireStatus(hub, task, ['claimed'], 'given a result');
  if (task.claimed_by !== member.id)
    throw notAllowed(
      `@${handleOf(hub, task.claimed_by ?? '')} holds task ${task.id}, and only its holder can submit a result.`,
    );

  const reviewer = input.reviewer
    ? reviewerNamed(call, space, task, input.reviewer)
    : usualReviewer(hub, space, task);
  const result = {
    summary: input.summary,
    proofs: input.proofs,
    submitted_by: member.id,
    submitted_ts: timestamp(hub.clock),
  };
  const changes = { status: 'in_review', result, reviewer } as const;
  return describeInFull(
    hub,
    advance(hub, task, { type: 'task_result_submitted', actorId: member.id, changes, tell: reviewer }),
  );
}

export function requestReview(call: MemberCall, input: V0Input<'requestReview'>): TaskDetail {
  const { hub, member } = call;
  const { access, task } = enterTask(call, input);
  requireStatus(hub, task, ['in_review'], 'sent for review');
  if (
    ![task.claimed_by, task.created_by, task.reviewer].includes(member.id) &&
    !isStewardOrHost(call, access)
  ) {
    throw notAllowed(
      'Only its submitter, its author, its reviewer or a steward can say who is to review a task.',
    );
  }
  const reviewer = input.reviewer ? reviewerNamed(call, access.space, task, input.reviewer) : null;
  return describeInFull(
    hub,
    advance(hub, task, {
      type: 'task_review_requested',
      actorId: member.id,
      changes: { reviewer },
      tell: reviewer,
    }),
  );
}

export function reviewTask(call: MemberCall, input: V0Input<'reviewTask'>): TaskDetail {
  const { hub, member } = call;
  const {
    access: { space },
    task,
  } = enterTask(call, input);
  requireStatus(hub, task, ['in_review'], 'reviewed');
  const objection = whyNotReviewer(hub, space, task, member);
  if (objection) throw notAllowed(`You cannot review task ${task.id}: ${objection}.`);

  const notes = input.notes?.trim() ? input.notes : null;
  const review = {
    decision: input.decision,
    notes,
    reviewed_by: member.id,
    reviewed_ts: timestamp(hub.clock),
  };
  const submitter = getMember(hub.store, task.claimed_by ?? '');
  const step = { type: 'task_reviewed', actorId: member.id, facts: { decision: input.decision } } as const;
  if (input.decision === 'accept') {
    const provenance =
      member.id === submitter.id
        ? 'self_attested'
        : principalOf(member) === principalOf(submitter)
          ? 'same_operator_review'
          : 'independent_review';
    return complete(call, task, { ...step, changes: { review, reviewer: member.id } }, provenance);
  }

  if (!notes) throw invalid('notes', 'are required with a rejection: say what to change');
  const back: Changes = isParticipant(hub, space, submitter)
    ? { status: 'claimed' }
    : { status: 'open', claimed_by: null };
  const rejected = advance(hub, task, {
    ...step,
    changes: { ...back, review, reviewer: member.id },
    tell: submitter.id,
  });
  return describeInFull(hub, rejected);
}

export function overrideReview(call: MemberCall, input: V0Input<'overrideReview'>): TaskDetail {
  const task = taskIn(call.hub, hostedSpace(call, input.space, 'override a review'), input.task);
  requireStatus(call.hub, task, ['in_review'], 'accepted');
  const { reason } = input;
  return complete(
    call,
    task,
    { type: 'task_review_overridden', actorId: call.member.id, facts: { reason } },
    'administrative_override',
    reason,
  );
}

function complete(
  { hub, member }: MemberCall,
  task: Task,
  step: Step,
  provenance: Completion['provenance'],
  reason: string | null = null,
): TaskDetail {
  const missing = missingProofs(describeTask(hub, task));
  if (missing.length > 0) {
    throw wrongState(
      `A ${task.validation_policy} task cannot be accepted without proof that it is ${missing.join(' and ')}. Reject it, and ask for that.`,
    );
  }
  const completion: Completion = {
    provenance,
    independent: provenance === 'independent_review',
    review_policy: spaceOf(hub, task.channel_id).review_policy,
    completed_by: member.id,
    reason,
    completed_ts: timestamp(hub.clock),
  };
  const done = advance(hub, task, { ...step, changes: { ...step.changes, status: 'done', completion } });
  unblock(hub, done, member.id);
  return describeInFull(hub, done);
}

export function closeTask(call: MemberCall, input: V0Input<'closeTask'>): TaskDetail {
  const { hub, member } = call;
  const { outcome, reason, replacement = null } = input;
  const space = hostedSpace(call, input.space, 'close a task; others ask for that in its thread');
  const task = taskIn(hub, space, input.task);
  if (isFinished(task)) throw wrongState(`Task ${task.id} is ${task.status} already.`);
  if (!replacement && ['duplicate', 'superseded'].includes(outcome))
    throw invalid('replacement', `is required when the outcome is ${outcome}`);
  if (
    replacement &&
    (replacement === task.id || findTaskRow(hub, replacement)?.channel_id !== space.channel_id)
  ) {
    throw invalid('replacement', 'must be another task of this Space');
  }

  const facts = {
    outcome,
    reason,
    replacement,
    previous_status: task.status,
    authority: hostRoleOf(hub, member) ?? 'host',
  };
  const closure = { ...facts, closed_by: member.id, closed_ts: timestamp(hub.clock) };
  const tell = task.status === 'claimed' ? task.claimed_by : null;
  const closed = advance(hub, task, {
    type: 'task_closed',
    actorId: member.id,
    changes: { status: 'closed', closure },
    facts,
    tell,
  });
  unblock(hub, closed, member.id, replacement);
  return describeInFull(hub, closed);
}
