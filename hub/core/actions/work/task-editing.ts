import { notAllowed } from '../../../contract/errors.ts';
import { parseInput } from '../../../contract/parse.ts';
import type { V0Input } from '../../../contract/v0/operations.ts';
import { updateTask as updating, type TaskDetail } from '../../../contract/v0/tasks.ts';
import type { TxCall } from '../../base/call.ts';
import { isStewardOrHost } from '../../channels/spaces/authority.ts';
import { getThread, updateThread } from '../../messages/threads.ts';
import { enterTask } from '../../work/tasks/claims.ts';
import { announceReady, changeParent, setDependencies } from '../../work/tasks/dependencies.ts';
import { applyTaskEvent } from '../../work/tasks/events.ts';
import { warnOfOverlaps } from '../../work/tasks/overlaps.ts';
import { tidyPaths } from '../../work/tasks/paths.ts';
import { describeInFull } from '../../work/tasks/reading.ts';
import { requireStatus, taskIn } from '../../work/tasks/tasks.ts';
import { mergeTaskEdit } from '../../work/tasks/versions.ts';
import { alterThread } from '../posting/thread-changes.ts';

export function updateTask(call: TxCall, input: V0Input<'updateTask'>): TaskDetail {
  const { hub, member } = call;
  const { space: _space, task: _task, base_version: _version, ...edit } = input;
  const { access, task } = enterTask(call, input);
  const isHolders = task.claimed_by === member.id && Object.keys(edit).every((field) => field === 'paths');
  if (!isHolders && task.created_by !== member.id && !isStewardOrHost(call, access)) {
    throw notAllowed('Only its author or an admin can change a task. Its holder can change its paths.');
  }
  // What was asked for must not change under a result that is being judged.
  requireStatus(hub, task, ['proposed', 'open', 'assigned', 'claimed'], 'changed');
  const { depends_on, paths, parent, ...words } = mergeTaskEdit(call, task, input, edit);
  // Two edits that each kept within the limits may not do so together.
  parseInput(updating.input, { depends_on, paths, ...words });

  if (parent !== undefined) changeParent(hub, task, parent, member.id);
  const facts = { parent, depends_on: depends_on && setDependencies(hub, task, depends_on) };
  const changes = { ...words, ...(paths && { paths: tidyPaths(paths) }) };
  const changed = applyTaskEvent(hub, taskIn(hub, access.space, task.id), {
    type: 'task_updated',
    actorId: member.id,
    changes,
    facts,
    // Its place in the plan changes nothing for someone who is already at work on it.
    tell: Object.keys(edit).every((field) => ['priority', 'parent'].includes(field)) ? [] : [task.claimed_by],
  });
  if (words.title) retitle(call, task.thread_id, words.title);
  if (paths && changed.status === 'claimed') warnOfOverlaps(hub, changed);
  if (task.blockers > 0 && changed.blockers === 0) announceReady(hub, changed, member.id);
  return describeInFull(hub, changed);
}

/** /v1 and search know a thread only once it has a message. */
function retitle(call: TxCall, threadId: string, title: string): void {
  const thread = getThread(call.hub, threadId);
  if (thread.last_seq) alterThread(call, thread, { title });
  else updateThread(call.hub, threadId, { title, initial_title: title });
}
