// The folder that a caller works in, as git sees it.

import { existsSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { ApiError } from '../../../contract/errors.ts';
import { seesLocalCode } from '../../agents/commits/event-commits.ts';
import { locate, ownGitFolder, type Location } from '../../agents/projects/repositories.ts';
import { settingsOf } from '../../agents/projects/settings.ts';
import { findFolder } from '../../agents/projects/tables.ts';
import { findSeat } from '../../agents/seats/seats.ts';
import type { MemberCall } from '../../base/call.ts';
import type { Hub } from '../../base/hub.ts';
import { findCommit, git, tryGit, type Repository } from '../repository/git.ts';
import { localRepository } from '../repository/local-git.ts';
import { workingRepository } from '../worktrees/working-git.ts';

export type Worktree = Pick<Location, 'root' | 'worktree'>;

export function requireLocalCaller(call: MemberCall): void {
  if (!seesLocalCode(call))
    throw new ApiError(
      'NOT_A_SEAT',
      'This is for the Owner and the Owner’s own agents, on the hub’s computer.',
    );
}

/** The worktree that holds `folder`, or else the seat's own. Only a project's repository counts. */
export function worktreeOfCaller(
  { hub, member }: MemberCall,
  folder: string | undefined,
): Worktree | undefined {
  return [folder, findSeat(hub, member.id)?.folder]
    .flatMap((each) => (each && isAbsolute(each) && existsSync(each) ? [locate(each)] : []))
    .find(
      ({ root, worktree }) =>
        findFolder(hub, root) && existsSync(join(root, 'HEAD')) && existsSync(join(worktree, '.git')),
    );
}

/** Each worktree has a HEAD of its own. */
export function refsOfWorktree(hub: Hub, { worktree }: Worktree): Repository {
  return localRepository(hub, ownGitFolder(join(worktree, '.git')));
}

export function findInWorktree(hub: Hub, place: Worktree, name: string): Promise<string | undefined> {
  return findCommit(refsOfWorktree(hub, place), name);
}

/** Null if the name is no local branch, nor a HEAD that is on one. */
export async function branchNamed(repository: Repository, name: string): Promise<string | null> {
  const { output } = await tryGit(repository, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--symbolic-full-name',
    name,
  ]);
  return /^refs\/heads\/(.+)\n/.exec(output.toString())?.[1] ?? null;
}

/** The project's branch, or if none is chosen the one that the user has checked out. It chooses nothing. */
export async function findProjectTip(
  hub: Hub,
  channelId: string,
  root: string,
): Promise<{ branch: string | null; tip: string } | undefined> {
  const repository = localRepository(hub, root);
  const branch = settingsOf(hub, channelId).branch ?? (await branchNamed(repository, 'HEAD'));
  const tip = await findCommit(repository, branch ? `refs/heads/${branch}` : 'HEAD');
  return tip ? { branch, tip } : undefined;
}

/** The worktree in which a branch is checked out. */
export async function worktreeOfBranch(hub: Hub, root: string, branch: string): Promise<string | undefined> {
  const format = '--format=%(worktreepath)';
  const { output } = await git(localRepository(hub, root), ['for-each-ref', format, `refs/heads/${branch}`]);
  const path = output.toString().slice(0, -1);
  // Git for Windows writes it with forward slashes.
  return existsSync(path) ? resolve(path) : undefined;
}

/** Changed and untracked files. An untracked folder counts as one. */
export async function uncommittedIn(hub: Hub, { root, worktree }: Worktree): Promise<string[]> {
  const { output } = await tryGit(await workingRepository(hub, worktree, root), [
    '--no-optional-locks',
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=normal',
    '--ignore-submodules=dirty',
  ]);
  return output
    .toString()
    .split('\0')
    .slice(0, -1)
    .map((entry) => entry.slice(3));
}
