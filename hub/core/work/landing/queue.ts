// What may land, and what a landing's end does to its task.

import { isForAuthor } from '../../../contract/companion/landing-text.ts';
import type { LandingProblem } from '../../../contract/companion/landing.ts';
import { awaitsLanding } from '../../../contract/v0/awaits-landing.ts';
import { settingsOf } from '../../agents/projects/settings.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { spaceOf } from '../../channels/spaces/spaces.ts';
import { localResultOf, markLanded, type LocalResult } from '../review/local-results.ts';
import { isOwnersTask } from '../starts/task-rules.ts';
import { describeTask } from '../tasks/reading.ts';
import { completeLanded } from '../tasks/completion.ts';
import { sendBack } from '../tasks/review.ts';
import { findTaskRow, type Task } from '../tasks/tasks.ts';
import { endLanding, latestLanding, updateLanding, type Landing } from './records.ts';

/** The commits of a task in review that are not on the project's branch. */
export function commitsToLand(hub: Hub, task: Task): LocalResult | undefined {
  const result = task.status === 'in_review' ? localResultOf(hub, task.id) : undefined;
  return result?.landed === null ? result : undefined;
}

function acceptedCommits(hub: Hub, task: Task): LocalResult | undefined {
  return awaitsLanding(describeTask(hub, task)) ? commitsToLand(hub, task) : undefined;
}

/** A teammate's or a visitor's task never has code run on this computer without the Owner. */
function landsByItself(hub: Hub, task: Task): boolean {
  const { channel_id } = task;
  return (
    settingsOf(hub, channel_id).auto_land &&
    isOwnersTask(hub, task) &&
    spaceOf(hub, channel_id).status === 'active'
  );
}

/** The rule tries each result once. After that it is for the Owner to land again. */
export function dueAutomatically(hub: Hub, task: Task): LocalResult | undefined {
  const result = landsByItself(hub, task) ? acceptedCommits(hub, task) : undefined;
  return result && !latestLanding(hub, result) ? result : undefined;
}

export function allDueAutomatically(hub: Hub): LocalResult[] {
  return hub.store
    .all<Task>(
      `SELECT tasks.* FROM task_counts c CROSS JOIN tasks USING (channel_id, status)
       WHERE EXISTS (SELECT 1 FROM project_settings WHERE auto_land) AND c.status = 'in_review' AND review ->> 'decision' = 'accept'
       ORDER BY updated_at, id`,
    )
    .flatMap((task) => dueAutomatically(hub, task) ?? []);
}

export function taskOf(hub: Hub, { task_id }: Landing): Task {
  return findTaskRow(hub, task_id) as Task;
}

function isAccepted(hub: Hub, landing: Landing): boolean {
  return acceptedCommits(hub, taskOf(hub, landing))?.event_id === landing.result_id;
}

/** False once its task has moved on, or the rule that asked for it is switched off. */
export function isWanted(hub: Hub, landing: Landing): boolean {
  const task = taskOf(hub, landing);
  const isAllowed = landing.automatic
    ? landsByItself(hub, task)
    : spaceOf(hub, task.channel_id).status === 'active';
  return isAllowed && isAccepted(hub, landing);
}

/** The branch holds the commits. Only now is the task done, so whatever waited for it starts from `tip`. */
export function recordLanded(hub: TxHub, landing: Landing, tip: string): void {
  updateLanding(hub, landing.id, { tip_hash: tip });
  endLanding(hub, landing.id, 'landed');
  if (isAccepted(hub, landing)) return void completeLanded(hub, taskOf(hub, landing), tip);
  const result = localResultOf(hub, landing.task_id);
  if (result?.event_id === landing.result_id) markLanded(hub, result, tip);
}

export function recordProblem(hub: TxHub, landing: Landing, problem: LandingProblem): void {
  if (!isWanted(hub, landing)) return void endLanding(hub, landing.id, 'cancelled');
  if (!isForAuthor(problem)) return void endLanding(hub, landing.id, 'stopped', problem);
  if (!endLanding(hub, landing.id, 'sent_back', problem)) return;
  const task = taskOf(hub, landing);
  // The log reaches teammates and webhooks, so the files and the output stay out of it.
  const reason =
    problem.code === 'conflict'
      ? 'It conflicts with the project’s branch.'
      : 'It did not pass the project’s check.';
  sendBack(hub, spaceOf(hub, task.channel_id), task, {
    type: 'task_landing_failed',
    actorId: null,
    facts: { reason },
  });
}
