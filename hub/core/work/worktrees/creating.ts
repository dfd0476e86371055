import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import pLimit from 'p-limit';
import { conflict } from '../../../contract/errors.ts';
import { reasonOf } from '../../../contract/reasons.ts';
import { timestamp } from '../../base/clock.ts';
import { transact, type Hub, type TxHub } from '../../base/hub.ts';
import { numbered } from '../../identity/handles.ts';
import { git, tryGit } from '../repository/git.ts';
import { copyIncludedFiles } from './included-files.ts';
import { workingRepository } from './working-git.ts';
import type { ProjectRepository } from './project-branch.ts';
import { deleteWorktree, insertWorktree, worktreesWhere, type Worktree } from './records.ts';

export const BRANCH_FOLDER = 'belfry';
const BRANCH_PREFIX = `${BRANCH_FOLDER}/`;

/** Windows can have no folder of such a name, and so no such branch. */
const WINDOWS_DEVICE = /^(con|prn|aux|nul|(com|lpt)\d)$/;

export interface NewWorktree extends Pick<Worktree, 'kind' | 'task_id'> {
  /** A slug for its folder, which gets a number if it is taken. An agent's worktree also gets the branch `belfry/NAME`. */
  name: string;
  /** The whole SHA of the commit to check out. */
  commit: string;
  /** Runs in the write that records it, before its folder is made. */
  onRecorded?: (hub: TxHub, worktree: Worktree) => void;
}

/** git reads the records of all worktrees as it adds or removes one, and fails on one that is half written. */
const oneAtATime = pLimit(1);

/** Many builds fail under a path with a space, which the data folder has on macOS. A demo leaves nothing outside its own. */
function worktreesFolder({ home, env, demo }: Hub, project: string): string {
  const top = /\s/.test(home) && !demo ? join(env.HOME ?? homedir(), '.belfry') : home;
  const folder = join(top, 'worktrees', project);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return realpathSync.native(folder);
}

/** Makes a worktree outside the user's folder, with the ignored files that the project lists. A failure leaves nothing. */
export async function createWorktree(
  hub: Hub,
  from: ProjectRepository,
  wanted: NewWorktree,
): Promise<Worktree> {
  const worktree = await recordWorktree(hub, from, wanted);
  const { path, branch, base_hash } = worktree;
  try {
    const head = branch ? ['--no-track', '-b', branch] : ['--detach'];
    await oneAtATime(git, from.repository, ['worktree', 'add', '--no-checkout', ...head, path, base_hash]);
    await git(await workingRepository(hub, path), ['-c', 'checkout.workers=0', 'reset', '--hard', '--quiet']);
    if (existsSync(join(from.path, '.git'))) await copyIncludedFiles(hub, from.path, path);
    return worktree;
  } catch (error) {
    await discardWorktree(hub, worktree);
    throw conflict(`The worktree could not be made. ${reasonOf(error, hub.report)}`);
  }
}

async function recordWorktree(
  hub: Hub,
  { project, root, repository }: ProjectRepository,
  { kind, task_id, name, commit, onRecorded }: NewWorktree,
): Promise<Worktree> {
  const folder = worktreesFolder(hub, project.name);
  const { output } = await git(repository, [
    'for-each-ref',
    '--format=%(refname)',
    `refs/heads/${BRANCH_PREFIX}`,
  ]);
  const branches = new Set(output.toString().split('\n'));
  const isFree = (each: string): boolean =>
    !WINDOWS_DEVICE.test(each) &&
    !branches.has(`refs/heads/${BRANCH_PREFIX}${each}`) &&
    !existsSync(join(folder, each)) &&
    worktreesWhere(hub, 'path = ?', join(folder, each)).length === 0;
  return transact(hub, (tx) => {
    const path = join(folder, numbered(name, isFree));
    const worktree = insertWorktree(tx, {
      channel_id: project.channel_id,
      kind,
      root,
      path,
      branch: kind === 'agent' ? BRANCH_PREFIX + basename(path) : null,
      base_hash: commit,
      task_id,
      seat_id: null,
      created_at: timestamp(tx.clock),
    });
    onRecorded?.(tx, worktree);
    return worktree;
  });
}

/**
 * Deletes the folder, whatever is in it, and the record: the caller must know that it holds no work.
 * Its branch goes only if nothing was committed to it.
 */
export async function discardWorktree(
  hub: Hub,
  { id, root, path, branch, base_hash }: Worktree,
): Promise<void> {
  // On Windows a program that has just been ended, or a virus scanner, holds its files a little longer.
  await rm(path, { recursive: true, force: true, maxRetries: 8 });
  if (existsSync(root)) {
    const repository = await workingRepository(hub, root);
    await oneAtATime(tryGit, repository, ['worktree', 'remove', '--force', '--force', path]);
    if (branch) await tryGit(repository, ['update-ref', '-d', `refs/heads/${branch}`, base_hash]);
  }
  await transact(hub, (tx) => deleteWorktree(tx, id));
}
