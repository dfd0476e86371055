import { parseArgs } from 'node:util';
import { Command, CommanderError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { EXIT } from '../contract/exit-codes.ts';
import { fail, Failure } from './output.ts';

const EXAMPLES = `
Examples:
  belfry setup
  belfry open
  belfry needs
  belfry --me post --title "Ship it" --to shop-reviewer "Go ahead."
  belfry --as ci post --title "Build is red" --to shop-reviewer --attach build.log "Please look."
  belfry --as ci wait --timeout 10m

Exit codes:
  0 done   1 refused or failed   2 wrong command or input   3 no hub
  4 no mail came in time         5 another hub has the data folder   6 a call waits for approval`;

const program = new Command('belfry')
  .description(manifest.description)
  .version(manifest.version, '--version')
  .addOption(
    new Option('--as <name>', 'for a script: the name to act under, in this folder’s project').env(
      'BELFRY_AS',
    ),
  )
  .option('--me', 'run an agent’s command as yourself')
  .option('--json', 'print one JSON value')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: () => {} })
  .exitOverride();

/** Loaded in turn until one has the command, since agents run theirs in every turn. */
const GROUPS = [
  () => import('./mail-commands.ts'),
  () => import('./work-commands.ts'),
  () => import('./owner-commands.ts'),
] as const;

async function main(): Promise<void> {
  const { positionals, values } = parseArgs({
    args: process.argv.slice(2),
    options: { as: { type: 'string' } },
    strict: false,
  });
  const [name] = positionals;
  if (name === 'hook') (await import('./hook.ts')).addHookCommand(program);
  if (name === 'crash-guard') (await import('./crash-guard.ts')).addCrashGuard(program);
  if (name === 'serve') (await import('./serve-command.ts')).addServeCommand(program);
  const [mail, work, owner] = GROUPS;
  // The help lists commands in the order in which they were added, and it is a person who reads it.
  const groups = !name || name === 'help' ? [owner, mail, work] : GROUPS;
  for (const load of values.version && !name ? [] : groups) {
    if (program.commands.some((command) => command.name() === name)) break;
    (await load()).addCommands(program);
  }
  program.commandsGroup('Help:').helpCommand(true).addHelpText('after', EXAMPLES);
  // Left to itself, the parser takes a packaged Electron's arguments to start one place earlier.
  await program.parseAsync(process.argv);
}

// Whoever was reading has what they wanted, as with "| head".
process.stdout.on('error', () => {});

main().catch((error: unknown) => {
  const format = { json: process.argv.includes('--json') };
  if (!(error instanceof CommanderError)) fail(format, error);
  else if (error.exitCode !== 0) {
    const message =
      error.code === 'commander.help' ? 'name a command' : error.message.replace(/^error: /, '');
    // To a harness, a hook's code 2 means "wake the model", and on Stop that would never end.
    fail(format, new Failure('USAGE', message, program.args[0] === 'hook' ? EXIT.failed : EXIT.usage));
  }
  // Electron's utility process does not end when it runs out of work.
  if ('parentPort' in process) process.stderr.write('', () => process.exit());
});
