import { invalid, notAllowed } from '../../../contract/errors.ts';
import type { Input } from '../../../contract/operations.ts';
import type { V0Input } from '../../../contract/v0/operations.ts';
import type { TaskDetail } from '../../../contract/v0/tasks.ts';
import { requireOwnerOrSeat } from '../../agents/seats/seats.ts';
import type { TxCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import { hostedSpace } from '../../channels/spaces/authority.ts';
import { hostRoleOf } from '../../identity/members.ts';
import { enterTask } from './claims.ts';
import { unblock } from './dependencies.ts';
import { finish } from './plans.ts';
import { describeInFull, findTask } from './reading.ts';
import { findTaskRow, isFinished, requireStatus, taskIn, wrongState, type Task } from './tasks.ts';
import { requireAsSeen } from './versions.ts';

export function closeTask(call: TxCall, input: V0Input<'closeTask'>): TaskDetail {
  const space = hostedSpace(call, input.space, 'close a task; others ask for that in its thread');
  return close(call, taskIn(call.hub, space, input.task), input, hostRoleOf(call.hub, call.member) ?? 'host');
}

/** /v0 lets only the Owner or a Host close a task. The Owner's own agents may also take back what they added. */
export function withdrawTask(call: TxCall, input: Input<'withdrawTask'>): TaskDetail {
  const { hub, member } = call;
  requireOwnerOrSeat(call);
  const { task } = enterTask(call, { space: findTask(call, { task: input.task }).space, task: input.task });
  if (task.created_by !== member.id)
    throw notAllowed(`Only whoever added task ${task.id} can withdraw it. Ask for that in its thread.`);
  requireStatus(hub, task, ['open', 'assigned', 'claimed'], 'withdrawn');
  return close(call, task, { ...input, outcome: input.replacement ? 'superseded' : 'abandoned' }, 'author');
}

function close(
  call: TxCall,
  task: Task,
  input: Omit<V0Input<'closeTask'>, 'space'>,
  authority: NonNullable<TaskDetail['closure']>['authority'],
): TaskDetail {
  const { hub, member } = call;
  const { outcome, reason, replacement = null } = input;
  if (isFinished(task)) throw wrongState(`Task ${task.id} is ${task.status} already.`);
  requireAsSeen(call, task, input, ['request', 'holder', 'result']);
  if (!replacement && ['duplicate', 'superseded'].includes(outcome))
    throw invalid('replacement', `is required when the outcome is ${outcome}`);
  if (
    replacement &&
    (replacement === task.id || findTaskRow(hub, replacement)?.channel_id !== task.channel_id)
  ) {
    throw invalid('replacement', 'must be another task on this board');
  }

  const facts = {
    outcome,
    reason,
    replacement,
    previous_status: task.status,
    authority,
  };
  const closure = { ...facts, closed_by: member.id, closed_ts: timestamp(hub.clock) };
  const closed = finish(hub, task, {
    type: 'task_closed',
    actorId: member.id,
    changes: { status: 'closed', closure },
    facts,
    tell: [task.claimed_by, task.offered_by],
  });
  unblock(hub, closed, member.id, replacement);
  return describeInFull(hub, closed);
}
