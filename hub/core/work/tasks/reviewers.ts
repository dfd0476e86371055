// Who may review a task, and who is asked to.

import { notAllowed } from '../../../contract/errors.ts';
import { objectionTo } from '../../../contract/v0/proofs.ts';
import type { MemberCall } from '../../base/call.ts';
import type { Hub } from '../../base/hub.ts';
import type { Member } from '../../base/member.ts';
import { isParticipant } from '../../channels/spaces/authority.ts';
import type { Space } from '../../channels/spaces/spaces.ts';
import { getMember, principalOf } from '../../identity/members.ts';
import { isServerAdmin } from '../../identity/team/accounts.ts';
import { hasStartedReviewers } from '../starts/task-rules.ts';
import { workerNamed } from './claims.ts';
import { isOwnerOrSeat } from './other-projects.ts';
import { requireStatus, type Task } from './tasks.ts';
import { reviewOf } from './last-review.ts';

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

export function reviewerNamed(
  call: MemberCall,
  space: Space,
  task: Task,
  handle: string,
  isLocal: boolean,
): string {
  const reviewer = workerNamed(call, space, handle);
  const objection = whyNotAsked(call.hub, space, task, reviewer, isLocal);
  if (objection) throw notAllowed(`@${reviewer.handle} cannot review task ${task.id}: ${objection}.`);
  return reviewer.id;
}

/** With none, the review waits for a human. */
export function usualReviewer(hub: Hub, space: Space, task: Task, isLocal: boolean): string | null {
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

export function requireReviewer({ hub, member }: MemberCall, space: Space, task: Task): void {
  requireStatus(hub, task, ['in_review'], 'reviewed');
  const objection = whyNotReviewer(hub, space, task, member);
  if (objection) throw notAllowed(`You cannot review task ${task.id}: ${objection}.`);
}
