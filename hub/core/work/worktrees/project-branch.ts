import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { conflict } from '../../../contract/errors.ts';
import { isMissing } from '../../agents/projects/folders.ts';
import { changeSettings, settingsOf } from '../../agents/projects/settings.ts';
import { foldersOf, projectOfSpace, type Project } from '../../agents/projects/tables.ts';
import { transact, type Hub } from '../../base/hub.ts';
import { append } from '../../base/log.ts';
import { findCommit, tryGit, type Repository } from '../repository/git.ts';
import { workingRepository } from './working-git.ts';

/** The user's own clone of a project. */
export interface ProjectRepository {
  project: Project;
  /** Its common git folder. */
  root: string;
  /** The folder that the user works in. */
  path: string;
  repository: Repository;
}

export interface ProjectBranch extends ProjectRepository {
  branch: string;
  /** The commit that the branch is at. */
  tip: string;
}

/** Of several clones, it is the one with that `root`, or else the first that is still there. */
export async function projectRepository(
  hub: Hub,
  channelId: string,
  root?: string,
): Promise<ProjectRepository> {
  const project = projectOfSpace(hub, channelId);
  if (!project) throw conflict('This project has no folder on this computer.');
  const present = foldersOf(hub, project.name).filter((folder) => !isMissing(folder));
  const folder = present.find((each) => each.root === root) ?? present[0];
  if (!folder?.root)
    throw conflict(`The folder of ${project.name} is no longer there. If you moved it, add it again.`);
  if (!existsSync(join(folder.root, 'HEAD')))
    throw conflict(`${folder.path} is not a git repository. Run "git init" there and make a first commit.`);
  return {
    project,
    root: folder.root,
    path: folder.path,
    repository: await workingRepository(hub, folder.root),
  };
}

/** The branch that agents start from and land on. If none is set, the one that the user has checked out becomes it. */
export async function projectBranch(hub: Hub, channelId: string, root?: string): Promise<ProjectBranch> {
  const found = await projectRepository(hub, channelId, root);
  const { path, repository } = found;
  const chosen = settingsOf(hub, channelId).branch;
  const branch = chosen ?? (await checkedOutBranch(repository));
  const advice = 'Choose the project’s branch with "belfry project --branch NAME".';
  if (!branch) throw conflict(`No branch is checked out in ${path}. ${advice}`);
  const tip = await findCommit(repository, `refs/heads/${branch}`);
  if (!tip && chosen) throw conflict(`${path} has no branch ${branch}. ${advice}`);
  if (!tip) throw conflict(`${path} has no commit on ${branch} yet. Make a first commit.`);
  if (!chosen) await chooseBranch(hub, channelId, branch);
  return { ...found, branch, tip };
}

/** For a project whose Owner has chosen none. */
export function chooseBranch(hub: Hub, channelId: string, branch: string): Promise<void> {
  return transact(hub, (tx) => {
    changeSettings(tx, projectOfSpace(tx, channelId)?.channel_id ?? channelId, { branch });
    append(tx, { type: 'project_changed', actorId: null });
  });
}

async function checkedOutBranch(repository: Repository): Promise<string> {
  return (await tryGit(repository, ['branch', '--show-current'])).output.toString().trim();
}
