// Submitting from the Owner's computer, where a result can be the commits of a branch.

import { dirname } from 'node:path';
import { conflict, invalid } from '../../../contract/errors.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import { awaitsLanding } from '../../../contract/v0/awaits-landing.ts';
import type { Proof } from '../../../contract/v0/tasks.ts';
import { isMissing } from '../../agents/projects/folders.ts';
import { foldersOf, projectOfSpace } from '../../agents/projects/tables.ts';
import type { MemberCall } from '../../base/call.ts';
import type { Hub } from '../../base/hub.ts';
import { commit, replayOf } from '../../base/receipts.ts';
import { requireWriter } from '../../channels/access.ts';
import { participate } from '../../channels/spaces/authority.ts';
import type { Space } from '../../channels/spaces/spaces.ts';
import { findCommit, git, GitMissing, tryGit } from '../repository/git.ts';
import { localRepository } from '../repository/local-git.ts';
import { expireLeases } from '../tasks/expiry.ts';
import { describeTask } from '../tasks/reading.ts';
import { requireHolder, requireResultKind, submit } from '../tasks/results.ts';
import { requireStatus, wrongState, type Task } from '../tasks/tasks.ts';
import { requireAsSeen } from '../tasks/versions.ts';
import { findBase } from './branch-commits.ts';
import { insertLocalResult, type LocalResult } from './local-results.ts';
import { readableTask } from './rounds.ts';
import {
  branchNamed,
  refsOfWorktree,
  requireLocalCaller,
  uncommittedIn,
  worktreeOfBranch,
  worktreeOfCaller,
  type Worktree,
} from './worktree.ts';

type Submission = Input<'submitWork'>;
type Answer = Output<'submitWork'>;

interface Work {
  commits?: Omit<LocalResult, 'event_id' | 'task_id' | 'uncommitted'> & { count: number };
  whyNone?: NonNullable<Answer['why_none']>;
  uncommitted?: string[];
}

function heldTask(call: MemberCall, input: Submission): { space: Space; task: Task } {
  const { access, task } = readableTask(call, input.task);
  requireWriter(access);
  requireStatus(call.hub, requireResultKind(task), ['claimed', 'in_review'], 'given a result');
  requireHolder(call, task);
  if (awaitsLanding(describeTask(call.hub, task)))
    throw wrongState(`Task ${task.id} is accepted, and waits to be landed. For further changes, add a task.`);
  requireAsSeen(call, task, input, ['request']);
  return { space: access.space, task };
}

/** The caller's own worktree comes first, if it is one of the task's project. */
function worktreesFor(hub: Hub, task: Task, own: Worktree | undefined): Worktree[] {
  const project = projectOfSpace(hub, task.channel_id);
  const folders = (project ? foldersOf(hub, project.name) : []).filter((folder) => !isMissing(folder));
  const clones = folders.flatMap(({ root, path }) =>
    root && root !== path ? [{ root, worktree: path }] : [],
  );
  return own && folders.some(({ root }) => root === own.root) ? [own, ...clones] : clones;
}

async function findWork(call: MemberCall, task: Task, { sha: named, folder }: Submission): Promise<Work> {
  const { hub } = call;
  if (named?.toLowerCase() === 'none') return {};
  const own = worktreeOfCaller(call, folder);
  const places = worktreesFor(hub, task, own);
  if (!named && !own) return {};
  if (!named && places[0] !== own) return places.length > 0 ? { whyNone: 'other_repository' } : {};

  for (const place of named ? places : places.slice(0, 1)) {
    const refs = place === own ? refsOfWorktree(hub, place) : localRepository(hub, place.root);
    const head = await findCommit(refs, named ?? 'HEAD');
    if (!head) continue;
    const isHead = place === own && (!named || head === (await findCommit(refs, 'HEAD')));
    const branch =
      (await branchNamed(refs, named ?? 'HEAD')) ?? (isHead ? await branchNamed(refs, 'HEAD') : null);
    const { root } = place;
    const worktree =
      (named && branch && (await worktreeOfBranch(hub, root, branch))) ||
      (isHead ? place.worktree : undefined);
    const isInUsersFolder = worktree === dirname(root);
    const [found, uncommitted] = await Promise.all([
      findBase(hub, task, { root, branch, head, isNamed: !!named, isInUsersFolder }),
      worktree ? uncommittedIn(hub, { root, worktree }) : [],
    ]);
    if (found.base === undefined) return { whyNone: found.why, uncommitted };

    const repository = localRepository(hub, root);
    // The ref keeps the commits through a rebase, a deleted branch and garbage collection.
    const kept = await tryGit(repository, ['update-ref', `refs/belfry/results/${head}`, head]);
    if (!kept.ok) throw conflict(`Nothing was submitted, since git could not write a ref in ${root}.`);
    const count = Number((await git(repository, ['rev-list', '--count', `${found.base}..${head}`])).output);
    return {
      commits: { ...found, root, worktree: worktree ?? place.worktree, branch, head, count },
      uncommitted,
    };
  }
  if (!named || !places.includes(own as Worktree)) return {};
  throw invalid(
    'sha',
    `${named} names no commit of this project, or it names several. Nothing was submitted`,
  );
}

export async function submitWork(call: MemberCall, input: Submission): Promise<Answer> {
  requireLocalCaller(call);
  const receipt = { action: 'submitWork', request: input };
  const earlier = replayOf(call, receipt.action, input);
  if (earlier) return earlier as Answer;
  await expireLeases(call.hub);

  const work = await findWork(call, heldTask(call, input).task, input).catch((error: unknown): Work => {
    if (error instanceof GitMissing) return { whyNone: 'no_git' };
    throw error;
  });
  const { commits, whyNone = null, uncommitted = [] } = work;
  // A commit that is in no repository here is still evidence.
  const isProof = !commits && input.sha && input.sha.toLowerCase() !== 'none';
  const proofs = [...input.proofs, ...(isProof ? [commitProof(input.sha ?? '')] : [])];

  return commit({ ...call, receipt }, (tx) => {
    const { space, task } = heldTask(tx, input);
    participate(tx, space);
    const submitted = submit(tx, space, task, { summary: input.summary, proofs }, input.reviewer, !!commits);
    if (commits) {
      const { count: _, ...row } = commits;
      const key = { event_id: submitted.version, task_id: task.id };
      insertLocalResult(tx.hub, { ...row, ...key, uncommitted: uncommitted.length });
    }
    return {
      task: submitted,
      commits: commits ? { branch: commits.branch, head: commits.head, count: commits.count } : null,
      why_none: whyNone,
      uncommitted: uncommitted.slice(0, 20),
      uncommitted_count: uncommitted.length,
    };
  });
}

function commitProof(revision: string): Proof {
  return { stage: 'evidence', kind: 'commit', url: null, description: null, revision, checked_ts: null };
}
