import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { EXIT } from '../contract/exit-codes.ts';
import { fail, Failure } from './output.ts';
import { addOwnerCommands } from './owner-commands.ts';

const program = new Command('belfry')
  .description(manifest.description)
  .version(manifest.version)
  .option('--json', 'print one JSON value')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: () => {} })
  .exitOverride();

addOwnerCommands(program);

// Whoever was reading has what they wanted, as with "| head".
process.stdout.on('error', () => {});

program.parseAsync().catch((error: unknown) => {
  const format = { json: process.argv.includes('--json') };
  if (!(error instanceof CommanderError)) fail(format, error);
  else if (error.code === 'commander.help') process.exitCode = error.exitCode && EXIT.usage;
  else if (error.exitCode !== 0) {
    fail(format, new Failure('USAGE', error.message.replace(/^error: /, ''), EXIT.usage));
  }
});
