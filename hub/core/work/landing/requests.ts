import { shortSha } from '../../../contract/companion/landing-text.ts';
import { invalid, notAllowed } from '../../../contract/errors.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import { awaitsLanding } from '../../../contract/v0/awaits-landing.ts';
import { settingsOf } from '../../agents/projects/settings.ts';
import type { MemberCall, TxCall } from '../../base/call.ts';
import { commit } from '../../base/receipts.ts';
import { enterSpace } from '../../channels/spaces/authority.ts';
import { spaceOf } from '../../channels/spaces/spaces.ts';
import { localResultOf, type LocalResult } from '../review/local-results.ts';
import { readableTask } from '../review/rounds.ts';
import { describeTask } from '../tasks/reading.ts';
import { acceptResult } from '../tasks/review.ts';
import { whyNotReviewer } from '../tasks/reviewers.ts';
import { requireStatus, wrongState, type Task } from '../tasks/tasks.ts';
import { projectBranch } from '../worktrees/project-branch.ts';
import { commitsToLand } from './queue.ts';
import { describeLanding, endLanding, getLandingRow, latestLanding, queueLanding } from './records.ts';

export function getLanding(call: MemberCall, input: Input<'getLanding'>): Output<'getLanding'> {
  const { hub } = call;
  const { task } = readableTask(call, input.task);
  const result = localResultOf(hub, task.id);
  const latest = result && latestLanding(hub, result);
  const { branch, check } = settingsOf(hub, task.channel_id);
  return {
    sha: commitsToLand(hub, task)?.head ?? null,
    branch,
    check,
    landing: latest ? describeLanding(hub, latest) : null,
  };
}

/** Refuses unless the task's result is still the commit that the Owner saw. */
function asSeen(call: MemberCall, input: Input<'landTask'>): { task: Task; result: LocalResult } {
  const { task } = readableTask(call, input.task);
  requireStatus(call.hub, task, ['in_review'], 'landed');
  const result = commitsToLand(call.hub, task);
  if (!result)
    throw wrongState(`The result of task ${task.id} has no commits to land. Accept it to finish the task.`);
  const sha = input.sha.trim().toLowerCase();
  if (!/^[\da-f]{4,}$/.test(sha))
    throw invalid('sha', 'must be at least the first 4 characters of a commit’s SHA');
  if (result.head.startsWith(sha)) return { task, result };
  throw wrongState(
    `Nothing was landed, since the result of task ${task.id} is now ${shortSha(result.head)} and not ${shortSha(sha)}. Read it, and try again.`,
  );
}

export async function landTask(call: MemberCall, input: Input<'landTask'>): Promise<Output<'landTask'>> {
  const seen = asSeen(call, input);
  await projectBranch(call.hub, seen.task.channel_id, seen.result.root);
  return commit(call, (tx) => {
    const { hub } = tx;
    const { task, result } = asSeen(tx, input);
    const { space } = enterSpace(tx, spaceOf(hub, task.channel_id).slug);
    if (!awaitsLanding(describeTask(hub, task))) {
      const objection = whyNotReviewer(hub, space, task, tx.member);
      if (objection)
        throw notAllowed(
          `You cannot review task ${task.id}: ${objection}. Accept it by override on its page, or run: belfry task land ${task.id} --sha ${shortSha(result.head)} --override REASON`,
        );
      acceptResult(tx, task, undefined);
    }
    const latest = latestLanding(hub, result);
    return describeLanding(hub, latest && !latest.ended_at ? latest : queueLanding(hub, result, false));
  });
}

export function cancelLanding(call: TxCall, input: Input<'cancelLanding'>): Output<'cancelLanding'> {
  const { hub } = call;
  const { landing } = getLanding(call, input);
  if (!landing || landing.ended_ts) throw wrongState(`Task ${Number(input.task)} is not being landed.`);
  if (landing.state === 'moving')
    throw wrongState(`It is too late to cancel, since ${landing.branch} is being moved.`);
  endLanding(hub, landing.id, 'cancelled');
  return describeLanding(hub, getLandingRow(hub, landing.id));
}
