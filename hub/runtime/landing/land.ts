// One landing, from the reviewed commits to the project's branch. Every step can be done again after a kill.

import type { ProjectSettings } from '../../contract/companion/projects.ts';
import { ApiError } from '../../contract/errors.ts';
import { reasonOf } from '../../contract/reasons.ts';
import { settingsOf } from '../../core/agents/projects/settings.ts';
import { fingerprint } from '../../core/base/crypto.ts';
import { transact, type Hub } from '../../core/base/hub.ts';
import { fastForward } from '../../core/work/landing/fast-forward.ts';
import { CannotLand, isAncestor } from '../../core/work/landing/git.ts';
import { isWanted, recordLanded, recordProblem, taskOf } from '../../core/work/landing/queue.ts';
import { rangeToLand, rebase } from '../../core/work/landing/rebasing.ts';
import { endLanding, getLandingRow, updateLanding, type Landing } from '../../core/work/landing/records.ts';
import { findCommit } from '../../core/work/repository/git.ts';
import { createWorktree, discardWorktree } from '../../core/work/worktrees/creating.ts';
import { projectBranch, type ProjectBranch } from '../../core/work/worktrees/project-branch.ts';
import { worktreesWhere } from '../../core/work/worktrees/records.ts';
import { workingRepository } from '../../core/work/worktrees/working-git.ts';
import { runOwnerCommand } from '../owner-command.ts';

/** How often a landing starts again because the user has committed meanwhile. */
const MOST_TRIES = 5;

const SAVE_OUTPUT_EVERY = 300;

/** The shell's exit codes for a program that is missing or cannot be run. */
const NOT_RUN = [126, 127];

interface Run {
  hub: Hub;
  landing: Landing;
  /** Aborts when the landing is cancelled, or the hub stops. */
  signal: AbortSignal;
}

class Interrupted extends Error {}

/** Ends the landing, unless the hub stops first. The next hub then goes on with it. */
export async function land(run: Run): Promise<void> {
  const { hub, landing, signal } = run;
  try {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const tip = await tryToLand(run);
      if (tip) return await transact(hub, (tx) => recordLanded(tx, landing, tip));
    }
    throw new CannotLand({ code: 'branch_keeps_moving' });
  } catch (error) {
    if (error instanceof Interrupted || signal.aborted) return;
    if (!(error instanceof CannotLand || error instanceof ApiError)) hub.report(error);
    const problem =
      error instanceof CannotLand ? error.problem : ({ code: 'failed', message: reasonOf(error) } as const);
    await transact(hub, (tx) => recordProblem(tx, landing, problem));
  } finally {
    await discardScratch(hub, 'task_id = ?', landing.task_id);
  }
}

/** Removes the scratch worktrees that meet a SQL condition. */
export async function discardScratch(hub: Hub, condition: string, ...parameters: number[]): Promise<void> {
  for (const worktree of worktreesWhere(hub, `kind = 'landing' AND ${condition}`, ...parameters))
    await discardWorktree(hub, worktree).catch(hub.report);
}

/** Records that a step begins. Whether the landing is still wanted is decided in the same write. */
async function begin({ hub, landing, signal }: Run, changes: Partial<Landing>): Promise<void> {
  const goesOn =
    !signal.aborted &&
    (await transact(hub, (tx) => {
      if (!isWanted(tx, landing)) endLanding(tx, landing.id, 'cancelled');
      return updateLanding(tx, landing.id, changes);
    }));
  if (!goesOn) throw new Interrupted();
}

/** Returns the branch's new tip, or nothing if the branch has moved meanwhile. */
async function tryToLand(run: Run): Promise<string | undefined> {
  const { hub, landing } = run;
  const task = taskOf(hub, landing);
  const target = await projectBranch(hub, task.channel_id, landing.root);
  const { repository, branch, tip } = target;
  const { tip_hash: earlier, passed_hash: passedWith } = getLandingRow(hub, landing.id);
  if (earlier && (await isAncestor(repository, earlier, tip))) {
    await transact(hub, (tx) => updateLanding(tx, landing.id, { branch }));
    return earlier;
  }

  const settings = settingsOf(hub, task.channel_id);
  const terms = fingerprint([tip, settings.prepare, settings.check]);
  const hasPassed = earlier && passedWith === terms && (await findCommit(repository, earlier));
  const candidate = hasPassed ? earlier : await rebaseAndCheck(run, target, settings);
  await begin(run, { state: 'moving', branch, tip_hash: candidate, passed_hash: terms });
  if (candidate === tip) return tip;
  await fastForward(hub, target, candidate, `belfry: land task ${task.id}`);
  return (await isAncestor(repository, candidate, `refs/heads/${branch}`)) ? candidate : undefined;
}

/** Returns the commit that the branch is to move to, which is its tip if it holds all the changes already. */
async function rebaseAndCheck(run: Run, target: ProjectBranch, settings: ProjectSettings): Promise<string> {
  const { hub, landing } = run;
  const { repository, root, branch, tip } = target;
  await begin(run, { state: 'rebasing', branch, output: '' });
  if (!(await findCommit(repository, landing.head)))
    throw new CannotLand({ code: 'failed', message: `The commits are no longer in ${target.path}.` });
  const range = await rangeToLand(repository, landing, tip);
  if (range.base === range.head) return tip;
  const isOnTip = range.base === tip;
  if (isOnTip && !settings.check) return range.head;

  await discardScratch(hub, 'task_id = ?', landing.task_id);
  const { path } = await createWorktree(hub, target, {
    kind: 'landing',
    name: `landing-${landing.task_id}`,
    task_id: landing.task_id,
    commit: isOnTip ? range.head : tip,
  });
  const candidate = isOnTip
    ? range.head
    : await rebase(await workingRepository(hub, path, root), range, tip, taskOf(hub, landing).title);
  // The prepare command is there for the check's sake.
  if (candidate !== tip && settings.check)
    for (const step of ['prepare', 'check'] as const) await runStep(run, step, settings, path);
  return candidate;
}

async function runStep(
  run: Run,
  step: 'prepare' | 'check',
  settings: ProjectSettings,
  folder: string,
): Promise<void> {
  const { hub, landing, signal } = run;
  const { [step]: command, time_limit_minutes: minutes } = settings;
  if (!command) return;
  await begin(run, { state: step, output: '' });

  const save = (output: string): Promise<unknown> =>
    transact(hub, (tx) => updateLanding(tx, landing.id, { output }));
  let latest = '';
  let timer: NodeJS.Timeout | undefined;
  function onOutput(output: string): void {
    latest = output;
    timer ??= setTimeout(() => {
      timer = undefined;
      save(latest).catch(hub.report);
    }, SAVE_OUTPUT_EVERY);
  }
  const { outcome, exitCode, output } = await runOwnerCommand(hub, {
    command,
    folder,
    minutes,
    onOutput,
    signal,
  });
  clearTimeout(timer);
  await save(output);

  if (outcome === 'cancelled') throw new Interrupted();
  if (outcome === 'timed_out') throw new CannotLand({ code: 'timed_out', step, command, minutes });
  if (NOT_RUN.includes(exitCode ?? 0)) throw new CannotLand({ code: 'command_not_found', step, command });
  if (outcome === 'failed')
    throw new CannotLand({ code: 'command_failed', step, command, exit_code: exitCode });
}
