// Who holds a task: claims, offers, and their ends.

import { conflict, invalid, notAllowed } from '../../../contract/errors.ts';
import type { TaskEventType } from '../../../contract/events.ts';
import type { V0Input } from '../../../contract/v0/operations.ts';
import type { TaskDetail } from '../../../contract/v0/tasks.ts';
import { noteSeatCommit } from '../../agents/commits/event-commits.ts';
import { follow } from '../../agents/mail/follows.ts';
import { memberNamed, participantNamed } from '../../agents/mail/names.ts';
import { noteRead } from '../../agents/seats/versions-read.ts';
import type { MemberCall, TxActor, TxCall } from '../../base/call.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import type { Member } from '../../base/member.ts';
import { enterSpace, isStewardOrHost, type SpaceAccess } from '../../channels/spaces/authority.ts';
import type { Space } from '../../channels/spaces/spaces.ts';
import { admitToProject, isOwnerOrSeat } from './other-projects.ts';
import { blockersOf } from './dependencies.ts';
import { applyTaskEvent } from './events.ts';
import { warnOfOverlaps } from './overlaps.ts';
import { describeInFull } from './reading.ts';
import { PRIORITY_RANK, requireStatus, taskIn, versionOf, wrongState, type Task } from './tasks.ts';
import { requireAsSeen } from './versions.ts';

type OnTask = V0Input<'claimTask'>;

export function enterTask(call: TxCall, input: OnTask): { access: SpaceAccess; task: Task } {
  const access = enterSpace(call, input.space);
  return { access, task: taskIn(call.hub, access.space, input.task) };
}

export function claim(call: TxActor, task: Task): TaskDetail {
  const { hub, member } = call;
  const blockers = blockersOf(hub, task.id);
  if (blockers.length > 0) {
    const named = blockers.map(
      ({ id, abandoned }) =>
        `task ${id}${abandoned ? ' (closed undone, so a human must say whether to go ahead)' : ''}`,
    );
    throw wrongState(`Task ${task.id} waits for ${named.join(' and ')}.`);
  }
  const changes = { status: 'claimed', claimed_by: member.id, assignee: null, offered_by: null } as const;
  const claimed = applyTaskEvent(hub, task, { type: 'task_claimed', actorId: member.id, changes });
  noteSeatCommit(hub, claimed.moved, member.id);
  follow(hub, member.id, task.thread_id);
  warnOfOverlaps(hub, claimed);
  noteRead(call, `task:${task.id}`, versionOf(hub, task.id));
  return describeInFull(hub, claimed);
}

export function claimTask(call: TxCall, input: OnTask): TaskDetail {
  const { task } = enterTask(call, input);
  if (task.status === 'assigned' && task.assignee === call.member.id) return acceptAssignment(call, input);
  requireStatus(call.hub, task, ['open'], 'claimed');
  requireAsSeen(call, task, input, ['request']);
  return claim(call, task);
}

export function claimNextTask(call: TxCall, input: V0Input<'claimNextTask'>): TaskDetail {
  const { channel_id, slug } = enterSpace(call, input.space).space;
  const sql = `SELECT * FROM tasks INDEXED BY tasks_ready WHERE channel_id = ? AND status = 'open' AND blockers = 0 ORDER BY ${PRIORITY_RANK}, id`;
  const task = call.hub.store.get<Task>(sql, channel_id);
  if (!task) throw wrongState(`No task is ready in ${slug}: none is open, or each waits for another.`);
  return claim(call, task);
}

/** Whoever did not expect a claim or an offer to end: the one who loses it, or else whoever wanted the work done. */
function concernedBy(hub: Hub, task: Task, actorId: string | null): (string | null)[] {
  if (task.assignee) return [task.offered_by];
  if (actorId) return [actorId === task.claimed_by ? task.created_by : task.claimed_by];
  const sql = `SELECT member_id FROM memberships WHERE channel_id = ? AND role = 'admin'`;
  return [task.claimed_by, ...hub.store.values<string>(sql, task.channel_id)];
}

/** Returns a claimed or offered task to the board. */
export function reopen(hub: TxHub, task: Task, type: TaskEventType, actorId: string | null): Task {
  return applyTaskEvent(hub, task, {
    type,
    actorId,
    changes: { status: 'open', claimed_by: null, assignee: null, offered_by: null },
    facts: task.assignee ? { member: task.assignee } : { holder: task.claimed_by },
    tell: concernedBy(hub, task, actorId),
  });
}

function requireReleaser(call: MemberCall, access: SpaceAccess, task: Task, what: string): void {
  if ((task.offered_by ?? task.claimed_by) === call.member.id || isStewardOrHost(call, access)) return;
  throw notAllowed(
    `Only whoever ${task.offered_by ? 'offered' : 'holds'} task ${task.id}, or an admin, can ${what} it.`,
  );
}

export function releaseTask(call: TxCall, input: OnTask): TaskDetail {
  const { hub, member } = call;
  const { access, task } = enterTask(call, input);
  if (task.assignee === member.id) return declineAssignment(call, input);
  requireStatus(hub, task, ['claimed', 'assigned'], 'released');
  requireReleaser(call, access, task, 'release');
  requireAsSeen(call, task, input, ['holder', 'result']);
  return describeInFull(hub, reopen(hub, task, 'task_released', member.id));
}

/** An agent with no operator could never answer, and nor could one on another server. */
export function workerNamed(call: MemberCall, space: Space, handle: string): Member {
  const member = participantNamed(call, space, handle);
  if (member.server || (member.kind === 'agent' && !member.operator_id)) {
    throw conflict(`@${member.handle} is not the agent of anyone on this hub, so it cannot work on tasks.`);
  }
  return member;
}

/** The Owner and their agents can give a project's task to one of those agents in any other project. */
function assigneeNamed(call: TxCall, space: Space, handle: string): Member {
  if (isOwnerOrSeat(call)) admitToProject(call.hub, space.channel_id, memberNamed(call, handle).id);
  return workerNamed(call, space, handle);
}

/** Offers an open task. Callers who name themselves claim it, or have it kept for them until it is ready. */
export function giveTo(call: TxCall, space: Space, task: Task, handle: string): TaskDetail {
  const { id } = assigneeNamed(call, space, handle);
  if (id === call.member.id && task.blockers === 0) return claim(call, task);
  return describeInFull(call.hub, offer(call, task, id));
}

function offer({ hub, member }: TxCall, task: Task, id: string): Task {
  const changes = { status: 'assigned', assignee: id, offered_by: member.id } as const;
  // Of one that still waits for another, the assignee hears when it is ready.
  return applyTaskEvent(hub, task, {
    type: 'task_assigned',
    actorId: member.id,
    changes,
    tell: task.blockers === 0 ? [id] : [],
  });
}

export function assignTask(call: TxCall, input: V0Input<'assignTask'>): TaskDetail {
  const { access, task } = enterTask(call, input);
  if (input.reassign) return reassign(call, access, task, input);
  requireAsSeen(call, task, input, ['request']);
  requireStatus(call.hub, task, ['open'], 'offered');
  if (memberNamed(call, input.assignee).id === call.member.id)
    throw invalid('assignee', 'must be someone else. To take the task yourself, claim it');
  return giveTo(call, access.space, task, input.assignee);
}

/** Besides those who could release it, one of the Owner's agents may do this with a task that it added. */
function reassign(call: TxCall, access: SpaceAccess, task: Task, input: V0Input<'assignTask'>): TaskDetail {
  const { hub, member } = call;
  requireStatus(hub, task, ['open', 'assigned', 'claimed'], 'reassigned');
  requireAsSeen(call, task, input, ['request', 'holder']);
  if (task.status === 'open') return giveTo(call, access.space, task, input.assignee);

  const { id } = memberNamed(call, input.assignee);
  if (id === task.assignee && id === member.id && task.blockers === 0) return acceptAssignment(call, input);
  if (id === (task.assignee ?? task.claimed_by)) return describeInFull(hub, task);
  const isOwnPlan = task.created_by === member.id && isOwnerOrSeat(call);
  if (!isOwnPlan && task.assignee !== member.id) requireReleaser(call, access, task, 'reassign');
  return giveTo(call, access.space, reopen(hub, task, 'task_released', member.id), input.assignee);
}

function offeredTask(call: TxCall, input: OnTask): Task {
  const { task } = enterTask(call, input);
  requireStatus(call.hub, task, ['assigned'], 'accepted or declined');
  if (task.assignee !== call.member.id)
    throw notAllowed(`Task ${task.id} is offered to someone else, and only they can answer.`);
  requireAsSeen(call, task, input, ['request']);
  return task;
}

export function acceptAssignment(call: TxCall, input: OnTask): TaskDetail {
  const task = offeredTask(call, input);
  applyTaskEvent(call.hub, task, { type: 'task_assignment_accepted', actorId: call.member.id });
  return claim(call, task);
}

export function declineAssignment(call: TxCall, input: OnTask): TaskDetail {
  return describeInFull(
    call.hub,
    reopen(call.hub, offeredTask(call, input), 'task_assignment_declined', call.member.id),
  );
}

/** Frees the tasks of a member who has gone, or of everyone. */
export function endAttempts(
  hub: TxHub,
  channelId: string,
  actorId: string,
  memberId: string | null = null,
): void {
  const tasks = hub.store.all<Task>(
    `SELECT * FROM tasks WHERE channel_id = @channelId AND status IN ('assigned', 'claimed', 'in_review')
       AND (@memberId IS NULL OR @memberId = iif(status = 'in_review', reviewer, coalesce(assignee, claimed_by)))`,
    { channelId, memberId },
  );
  for (const task of tasks) {
    // An archived Space ends a repository task's attempt even after its submission.
    if (task.status !== 'in_review' || (task.kind === 'repository_change' && !memberId))
      reopen(hub, task, 'task_released', actorId);
    else if (task.reviewer)
      applyTaskEvent(hub, task, { type: 'task_review_requested', actorId, changes: { reviewer: null } });
  }
}
