import type { Command } from 'commander';
import type { Client } from '../client/client.ts';
import { HARNESSES } from '../harnesses/list.ts';
import { action, asHuman, asOwner } from './actions.ts';
import { addAgentCommands } from './agent-commands.ts';
import { addAlertsCommand } from './alerts.ts';
import { backup, restore } from './backup.ts';
import { showInBrowser } from './browser.ts';
import { addConnectionCommands } from './connections.ts';
import { addDeviceCommands } from './devices.ts';
import { doctor } from './doctor.ts';
import { addKeyCommands } from './keys.ts';
import { addLinkCommands } from './links.ts';
import { addNeedCommands } from './needs.ts';
import { examples, subcommands, wholeNumber } from './options.ts';
import { print, type Format } from './output.ts';
import { addProjectCommands } from './projects.ts';
import { redact } from './redact.ts';
import { addRepositoryCommands } from './repository.ts';
import { addSeatCommands } from './seats.ts';
import { addServeCommand, withHub } from './serve-command.ts';
import type { DemoOptions } from './serve.ts';
import { setup } from './setup.ts';
import { addSpaceCommands } from './spaces.ts';
import { addTeamCommands } from './team.ts';
import { addTokensCommand } from './tokens.ts';
import { addWorktreeCommands } from './worktrees.ts';

/** The human's commands. */
export function addCommands(program: Command): void {
  const command = subcommands(program);

  program.commandsGroup('Set up and run Belfry:');
  program
    .command('setup')
    .summary('connect your coding tools')
    .description(
      `Connect your coding tools (${HARNESSES.map(({ name }) => name).join(', ')}). It shows what it will change, and asks.`,
    )
    .option('--dry-run', 'only show the changes')
    .option('--remove', 'undo them')
    .option('-y, --yes', 'do not ask')
    .action(asHuman(setup));

  program
    .command('doctor')
    .summary('check the set-up, and say why an agent does not wake')
    .option('--wake <handle>', 'send that agent a test notice, and see whether it wakes')
    .option('--timeout <time>', 'how long to wait for it', '60s')
    .option('--report', 'print what a bug report needs, and nothing private')
    .action(action(doctor));

  program
    .command('open')
    .summary('open the app')
    .description('Open the app in your browser, by a link that works once.')
    .option('--print', 'only print the link')
    .action(asOwner(open));

  command('demo', 'look around a throw-away Belfry with scripted agents')
    .option('--port <n>', 'the port; 0 picks a free one', wholeNumber(0, 65_535), 0)
    .option('--print', 'only print the link to the app')
    .action(action(async (options: DemoOptions) => (await withHub()).demo(options)));

  addServeCommand(program);
  command('stop', 'stop the hub').action(asHuman(async () => (await withHub()).stop()));

  program.commandsGroup('Supervise your agents:');
  addNeedCommands(program);
  addSeatCommands(program);
  addTokensCommand(program);
  addAlertsCommand(program);
  addDeviceCommands(program);

  program.commandsGroup('Run a plan, and manage projects:');
  addProjectCommands(program);
  addAgentCommands(program);
  addWorktreeCommands(program);
  addRepositoryCommands(program);
  addSpaceCommands(program);

  program.commandsGroup('Work with other servers, services and people:');
  addLinkCommands(program);
  addConnectionCommands(program);
  addTeamCommands(program);
  addKeyCommands(program);

  program.commandsGroup('Look after your data:');
  command('backup <file>', 'write all that the hub holds to one file, while it runs').action(asHuman(backup));
  program
    .command('restore <file>')
    .summary('go back to a backup, while no hub runs')
    .description(
      'Go back to a backup file, or to a folder of snapshots/ in the data folder. No hub may be running, and none is started.',
    )
    .option('--yes', 'do not ask')
    .action(asHuman(restore));
  program
    .command('redact')
    .summary('remove a secret from the whole hub')
    .description(
      'Show every place that holds a secret, and remove it from them. It asks for the text, or reads it from stdin.',
    )
    .option('--file <file>', 'a file that holds the text')
    .option('--dry-run', 'only show where it is')
    .option('-y, --yes', 'do not ask')
    .addHelpText('after', examples('belfry redact', 'belfry redact --file ~/.ssh/deploy_key --yes'))
    .action(asOwner(redact));
}

async function open(owner: Client, options: Format & { print?: boolean }): Promise<void> {
  const link = await owner.createSignInLink();
  print(options, link, link.url);
  if (!options.print) await showInBrowser(link.url);
}
