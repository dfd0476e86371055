import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Answer } from '../agent/answer.ts';
import { runGit } from '../agent/git.ts';
import { ownerClient, reachHub } from '../client/local.ts';
import { dataFolder } from '../paths.ts';
import { asHuman, asOwner } from './actions.ts';
import { subcommands } from './options.ts';

export function addRepositoryCommands(program: Command): void {
  const command = subcommands(
    program
      .command('repository')
      .description('fill the hub’s git repository for a project, or fetch from it'),
  );
  command('seed', 'fill the hub’s empty repository with a branch of your own repository')
    .argument('[project]', 'otherwise this folder’s project')
    .argument('[folder]', 'your repository', '.')
    .option('--branch <name>', 'otherwise the one that is checked out')
    .action(
      asOwner(async (owner, space: string | undefined, folder: string, { branch }: { branch?: string }) => {
        const value = await owner.seedRepository({ space, folder: resolve(folder), branch });
        return { value, text: `The hub’s repository for ${value.space} now has main at ${value.main}.` };
      }),
    );
  command('fetch <project>', 'fetch the hub’s main into the repository here, as belfry/main').action(
    asHuman(fetch),
  );
}

/** It adds no remote: one that signed in as the human could be used by any agent in the folder. */
async function fetch(space: string): Promise<Answer> {
  const hub = await reachHub(dataFolder());
  const { url } = await ownerClient(hub).v0.getRepository({ space });
  const credentials = { origin: hub.url, token: hub.token };
  await runGit(['fetch', '--quiet', '--no-tags', url, '+main:refs/remotes/belfry/main'], credentials);
  const main = await runGit(['rev-parse', 'refs/remotes/belfry/main']);
  return { value: { main }, text: `belfry/main is ${main}. To take it in: git merge belfry/main` };
}
