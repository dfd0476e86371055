import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../contract/limits.ts';
import { ExplainedError, reasonOf } from '../../contract/reasons.ts';
import { slugOf } from '../../contract/slugs.ts';
import { shortNameOf } from '../../core/agents/projects/projects.ts';
import { locate } from '../../core/agents/projects/repositories.ts';
import { settingsOf } from '../../core/agents/projects/settings.ts';
import { presenceOf } from '../../core/agents/seats/session.ts';
import { transact, type Hub } from '../../core/base/hub.ts';
import type { StartJob } from '../../core/base/state/starts.ts';
import { localResultOf } from '../../core/work/review/local-results.ts';
import { firstPrompt } from '../../core/work/starts/first-prompts.ts';
import { getStartRow, startsWhere, updateStart, type Start } from '../../core/work/starts/records.ts';
import { isOvertaken, refuseIfOvertaken, seatOfStart, taskOf } from '../../core/work/starts/seating.ts';
import { createWorktree } from '../../core/work/worktrees/creating.ts';
import { projectBranch, type ProjectBranch } from '../../core/work/worktrees/project-branch.ts';
import { runOwnerCommand } from '../owner-command.ts';
import { runJob } from './jobs.ts';
import { failStart, recordEnd, stopStart } from './stopping.ts';
import { agentOf, findTool } from './tools.ts';

export interface Wishes {
  /** The Owner's own words. */
  prompt?: string;
  /** A resumed conversation is sent nothing. */
  idle?: boolean;
  /** The clone and the commit to start from, if they have just been looked up. */
  from?: ProjectBranch;
}

/** Watching an agent means asking its tool, which would slow the agent while it is still starting up. */
const START_UP = 2 * SECOND;

/** Takes a new start as far as it goes. One whose job is aborted is left for the next job, or the next hub, to undo. */
export function launch(hub: Hub, id: number, wishes: Wishes = {}): void {
  runJob(hub, id, async (start, job) => {
    const { signal } = job.controller;
    try {
      await prepareAndLaunch(hub, start, job, wishes);
    } catch (error) {
      if (signal.aborted) return;
      if (start.automatic && isOvertaken(hub, start))
        return void stopStart(hub, id, 'finished').catch(hub.report);
      return failStart(hub, start, reasonOf(error, hub.report));
    }
    await sleep(START_UP, undefined, { signal }).catch(() => {});
    await watch(hub, start, signal);
  }).catch(hub.report);
}

async function prepareAndLaunch(hub: Hub, start: Start, job: StartJob, wishes: Wishes): Promise<void> {
  const { signal } = job.controller;
  const making = start.folder ?? makeWorktree(hub, start, wishes);
  const finding = findTool(hub, start.harness);
  const checking = finding.then((tool) => tool.starter.checkLogin?.(tool));
  // Asking takes as long as making a worktree. A tool that worked last time is launched while it is asked, unless
  // there is a prepare command, which could run for minutes in vain.
  const needNotWait = workedLastTime(hub, start) && !settingsOf(hub, start.channel_id).prepare;
  const ready = needNotWait ? finding : checking.then(() => finding);
  checking.catch(() => {});
  // Both end before a failure of either is undone.
  await Promise.allSettled([ready, making]);
  const [tool, folder] = [await ready, await making];
  if (start.kind === 'work' && !start.resumed) await prepare(hub, start, folder, job);
  signal.throwIfAborted();
  refuseIfOvertaken(hub, start);

  await transact(hub, (tx) => updateStart(tx, start, { status: 'launching' }));
  const { path: checkout, names } = locate(folder);
  const prompt = wishes.idle ? null : firstPrompt(start, wishes.prompt);
  await tool.starter
    .launch(agentOf(hub, start, tool), {
      name: `${names[0]} ${basename(folder)}`,
      checkout,
      model: start.model,
      prompt,
    })
    .catch((error: Error) => {
      // The worktree is about to be removed, and what the tool asks the user to do there works in their checkout.
      throw start.resumed
        ? error
        : new ExplainedError(reasonOf(error, hub.report).replaceAll(folder, checkout));
    })
    .finally(() => checking);
  await transact(hub, (tx) => updateStart(tx, start, { status: 'running' }));
}

function workedLastTime(hub: Hub, { id, harness }: Start): boolean {
  const latest = 'id = (SELECT max(id) FROM starts WHERE harness = ? AND id < ?)';
  return startsWhere(hub, latest, harness, id).some(
    ({ status, conversation }) => status !== 'failed' && conversation !== null,
  );
}

/**
 * It holds the tip of the project's branch, even for a reviewer. A coding tool obeys the settings, hooks and instructions
 * in its folder, and those of a submitted commit are an agent's.
 */
async function makeWorktree(hub: Hub, start: Start, wishes: Wishes): Promise<string> {
  const task = taskOf(hub, start);
  const result = task && start.kind === 'review' ? localResultOf(hub, task.id) : undefined;
  const from =
    wishes.from && !result
      ? wishes.from
      : await projectBranch(hub, start.channel_id, result?.root ?? wishes.from?.root);
  const label = task
    ? `${start.kind === 'review' ? 'review' : 'task'} ${task.id} ${task.title}`
    : (wishes.prompt ?? '');
  const { path: folder } = await createWorktree(hub, from, {
    kind: start.kind === 'review' ? 'review' : 'agent',
    name: shortName(label) || shortNameOf(hub, start.harness),
    commit: from.tip,
    task_id: start.task_id,
    onRecorded: (tx, { path }) => updateStart(tx, start, { folder: path }),
  });
  return folder;
}

const LONGEST_NAME = 32;

/** It ends with a whole word, unless the first is too long. */
function shortName(label: string): string {
  const slug = slugOf(label, LONGEST_NAME + 2);
  const end = slug.length > LONGEST_NAME ? slug.lastIndexOf('-', LONGEST_NAME) : -1;
  return slug.slice(0, end > 0 ? end : LONGEST_NAME);
}

async function prepare(hub: Hub, start: Start, folder: string, job: StartJob): Promise<void> {
  const { prepare: command, time_limit_minutes: minutes } = settingsOf(hub, start.channel_id);
  if (!command) return;
  const { outcome, exitCode, output } = await runOwnerCommand(hub, {
    command,
    folder,
    minutes,
    signal: job.controller.signal,
    onOutput: (text) => (job.output = text),
  });
  if (outcome === 'passed') return;
  const how =
    outcome === 'timed_out'
      ? `ran past its limit of ${minutes} min`
      : `failed${exitCode ? ` with exit code ${exitCode}` : ''}`;
  throw new ExplainedError(`The prepare command ${how}:\n$ ${command}\n${output}`);
}

const RETRY = 30 * SECOND;

/** Follows a running agent until it ends. A tool that cannot be asked has ended if its window has closed too. */
export async function watch(hub: Hub, start: Start, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      const tool = await findTool(hub, start.harness);
      await tool.starter.watch(agentOf(hub, start, tool), signal);
      break;
    } catch (error) {
      if (signal.aborted) return;
      hub.report(error);
      const seat = seatOfStart(hub, start);
      if (!seat || presenceOf(hub, seat) !== 'open') break;
      await sleep(RETRY, undefined, { signal }).catch(() => {});
    }
  }
  if (!signal.aborted)
    await recordEnd(hub, getStartRow(hub, start.id), { status: 'stopped', stop_reason: 'ended' });
}
