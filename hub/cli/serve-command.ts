import { Option, type Command } from 'commander';
import { profiles } from '../contract/limits.ts';
import { action } from './actions.ts';
import { wholeNumber } from './options.ts';
import { inOwnersWords } from './owner-errors.ts';
import type { ServeOptions } from './serve.ts';

/** It brings in the whole hub. */
export const withHub = (): Promise<typeof import('./serve.ts')> => import('./serve.ts');

/** Apart from the other commands, so that a hub holds none of them in memory. */
export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .summary('run the hub, Belfry’s server, in the foreground')
    .description('Run the hub in the foreground. Other commands start one in the background if none runs.')
    .option('--port <n>', 'the port, 7411 by default; 0 picks a free one', wholeNumber(0, 65_535))
    .addOption(
      new Option('--limits <profile>', 'the rate limits: generous (local), or as on agentariat.com (pilot)')
        .choices(profiles)
        .default('local'),
    )
    .option('--open', 'also open the app, or only that if a hub is running')
    .addOption(new Option('--background').hideHelp())
    .optionsGroup('To let other computers reach the APIs and the pages:')
    .option('--public-url <url>', 'the address that they use, such as your proxy’s')
    .option('--public-port <n>', 'the port to listen on for them, 7421 by default', wholeNumber(0, 65_535))
    .option('--public-address <ip>', 'the address to listen on; behind a proxy, loopback by default')
    .option('--certificate <file>', 'a PEM certificate chain, to serve https')
    .option('--private-key <file>', 'its key')
    .action(
      action(async function (options: ServeOptions) {
        return (await withHub()).serve(options).catch(inOwnersWords(this));
      }),
    );
}
