// From a result to the end of a task.

import { invalid, notAllowed } from '../../../contract/errors.ts';
import { awaitsLanding } from '../../../contract/v0/awaits-landing.ts';
import type { V0Input } from '../../../contract/v0/operations.ts';
import { missingProofs, objectionTo } from '../../../contract/v0/proofs.ts';
import type { TaskDetail, TaskRecord } from '../../../contract/v0/tasks.ts';
import { seesLocalCode } from '../../agents/commits/event-commits.ts';
import type { Actor, MemberCall, TxActor, TxCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import type { Member } from '../../base/member.ts';
import {
  hostedSpace,
  isParticipant,
  isStewardOrHost,
  type SpaceAccess,
} from '../../channels/spaces/authority.ts';
import { spaceOf, type Space } from '../../channels/spaces/spaces.ts';
import { getMember, handleOf, principalOf } from '../../identity/members.ts';
import { isServerAdmin } from '../../identity/team/accounts.ts';
import { withMembers } from '../event-references.ts';
import { localResultOf, markLanded } from '../review/local-results.ts';
import { hasStartedReviewers } from '../starts/task-rules.ts';
import { enterTask, workerNamed } from './claims.ts';
import { unblock } from './dependencies.ts';
import { applyTaskEvent, type Changes, type Step } from './events.ts';
import { isOwnerOrSeat } from './other-projects.ts';
import { finish } from './plans.ts';
import { describeInFull, describeTask } from './reading.ts';
import { requireStatus, taskIn, wrongState, type Task } from './tasks.ts';
import { requireAsSeen, type Versioned } from './versions.ts';

type Result = NonNullable<TaskRecord['result']>;
type Completion = NonNullable<TaskRecord['completion']>;

export function whyNotReviewer(hub: Hub, space: Space, task: Task, reviewer: Member): string | undefined {
  if (isServerAdmin(hub, principalOf(reviewer))) return 'a server-admin and their agents judge no work';
  const submitter = getMember(hub.store, task.claimed_by ?? '');
  return objectionTo(space, task, {
    isSubmitter: reviewer.id === submitter.id,
    sharesOperator: principalOf(reviewer) === principalOf(submitter),
  });
}

/** As `whyNotReviewer`. `isLocal` says whether the result is commits in the Owner's own repository. */
function whyNotAsked(
  hub: Hub,
  space: Space,
  task: Task,
  member: Member,
  isLocal: boolean,
): string | undefined {
  if (isLocal && !isOwnerOrSeat({ hub, member })) return 'its commits are on the Owner’s computer alone';
  return whyNotReviewer(hub, space, task, member);
}

function reviewerNamed(call: MemberCall, space: Space, task: Task, handle: string, isLocal: boolean): string {
  const reviewer = workerNamed(call, space, handle);
  const objection = whyNotAsked(call.hub, space, task, reviewer, isLocal);
  if (objection) throw notAllowed(`@${reviewer.handle} cannot review task ${task.id}: ${objection}.`);
  return reviewer.id;
}

/** With none, the review waits for a human. */
function usualReviewer(hub: Hub, space: Space, task: Task, isLocal: boolean): string | null {
  if (hasStartedReviewers(hub, task)) return null;
  const willDo = (member: Member): boolean =>
    member.id !== task.claimed_by &&
    isParticipant(hub, space, member) &&
    !whyNotAsked(hub, space, task, member, isLocal);
  return (
    [task.reviewer ?? reviewOf(task)?.reviewed_by, task.created_by].find(
      (id) => id && willDo(getMember(hub.store, id)),
    ) ?? null
  );
}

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

/** The latest verdict, which names its reviewer by id. */
function reviewOf(task: Task): TaskRecord['review'] {
  return withMembers(task.review, (id) => id);
}

/** An acceptance holds only for the commits that it was given to. */
function withoutAcceptance(task: Task): Changes {
  return reviewOf(task)?.decision === 'accept' ? { review: null } : {};
}

function hasCommitsToLand(hub: Hub, task: Task): boolean {
  return localResultOf(hub, task.id)?.landed === null;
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

export function requireReviewer({ hub, member }: MemberCall, space: Space, task: Task): void {
  requireStatus(hub, task, ['in_review'], 'reviewed');
  const objection = whyNotReviewer(hub, space, task, member);
  if (objection) throw notAllowed(`You cannot review task ${task.id}: ${objection}.`);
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

function override(call: TxActor, task: Task, reason: string | null, step: Partial<Step>): TaskDetail {
  return complete(
    call,
    task,
    { ...step, type: 'task_review_overridden', actorId: call.member.id, facts: { reason, ...step.facts } },
    { provenance: 'administrative_override', reason },
  );
}

function requireProofs(hub: Hub, task: Task): void {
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
