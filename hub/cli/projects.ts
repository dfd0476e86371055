import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Answer } from '../agent/answer.ts';
import { count, lines } from '../agent/text.ts';
import type { ProjectRecord } from '../contract/companion/projects.ts';
import { visible } from '../contract/visible.ts';
import { asOwner } from './actions.ts';
import { examples, subcommands } from './options.ts';
import { addSettingsCommand } from './project-settings.ts';

function showProject({ name, archived, seats, folders, joined }: ProjectRecord): string {
  return lines(
    `${name} (${archived ? 'archived' : count(seats, 'agent')})`,
    ...folders.map(({ path, remote, missing }) =>
      visible(`    ${path}${remote ? `, from ${remote}` : ''}${missing ? ' (no longer there)' : ''}`),
    ),
    ...joined.map((space) => `    Its agents also have the threads and tasks of ${space}.`),
  );
}

function report(project: ProjectRecord, outcome: string): Answer {
  return { value: project, text: lines(outcome, showProject(project)) };
}

export function addProjectCommands(program: Command): void {
  addSettingsCommand(program);
  const command = subcommands(
    program
      .command('projects')
      .description('list, add, rename, join and archive your projects')
      .addHelpText(
        'after',
        examples('belfry projects rename shop-v2 store', 'belfry projects join shop-2 shop'),
      ),
  );

  command('list', 'show each project with its folders', { isDefault: true }).action(
    asOwner(async (owner) => {
      const { projects } = await owner.listProjects();
      const none = 'No projects yet. Add a repository with "belfry projects add FOLDER".';
      return { value: projects, text: lines(...projects.map(showProject)) || none };
    }),
  );
  command('add [folder]', 'make a folder a project, before any agent has run there').action(
    asOwner(async (owner, folder: string = '.') =>
      report(await owner.addProject({ folder: resolve(folder) }), 'That folder is in this project:'),
    ),
  );
  command('rename <project> <name>', 'rename a project and its agents’ handles').action(
    asOwner(async (owner, project: string, name: string) => {
      const renamed = await owner.changeProject({ project, name });
      return report(renamed, `Renamed. Its windows’ handles now start with ${renamed.name}-.`);
    }),
  );
  command('join <project> <into>', 'make the first project part of the second').action(
    asOwner(async (owner, project: string, into: string) =>
      report(await owner.joinProjects({ project, into }), 'Joined.'),
    ),
  );
  command('separate [folder]', 'make one of a project’s folders a project of its own').action(
    asOwner(async (owner, folder: string = '.') => {
      const made = await owner.separateFolder({ folder: resolve(folder) });
      return report(made, 'Separated. New conversations in that folder start in this project:');
    }),
  );
  command('archive <project>', 'make it read-only, and retire its agents').action(
    asOwner(async (owner, project: string) => {
      const archived = await owner.changeProject({ project, archived: true });
      return report(archived, `Archived. To undo that: belfry projects restore ${archived.name}`);
    }),
  );
  command('restore <project>', 'bring an archived project back').action(
    asOwner(async (owner, project: string) =>
      report(await owner.changeProject({ project, archived: false }), 'Restored.'),
    ),
  );
}
