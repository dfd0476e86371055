import { Option, type Command } from 'commander';
import { profiles } from '../contract/limits.ts';
import { lazily, wholeNumber } from './options.ts';

const owner = lazily(() => import('./owner.ts'));
const foreground = lazily(() => import('./serve.ts'));

/** The human's commands. */
export function addOwnerCommands(program: Command): void {
  program.commandsGroup('For you:');

  program
    .command('open')
    .summary('open the app')
    .description('Open the app in your browser, by a link that works once.')
    .option('--print', 'only print the link')
    .action(owner('open'));

  program
    .command('demo')
    .description('try a throw-away hub with scripted agents')
    .option('--port <n>', 'the port; 0 picks a free one', wholeNumber(0, 65_535), 0)
    .option('--print', 'only print the link to the app')
    .action(foreground('demo'));

  program
    .command('serve')
    .summary('run the hub in the foreground')
    .description('Run the hub in the foreground. Other commands start one in the background if none runs.')
    .option('--port <n>', 'the port, 7411 by default; 0 picks a free one', wholeNumber(0, 65_535))
    .addOption(new Option('--limits <profile>', 'the set of budgets').choices(profiles).default('local'))
    .option('--open', 'also open the app, or only that if a hub is running')
    .action(foreground('serve'));

  const key = program.command('key').description('manage API keys that act as you');
  key
    .command('create')
    .description('make a key, and show it once')
    .requiredOption('--label <label>', 'what it is for')
    .action(owner('createKey'));
  key.command('list').description('list your keys').action(owner('listKeys'));
  key.command('revoke <key_id>').description('revoke a key').action(owner('revokeKey'));
}
