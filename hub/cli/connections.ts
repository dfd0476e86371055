import { Option, type Command } from 'commander';
import type { Answer } from '../agent/answer.ts';
import { showConnection, showGrant, showTicket } from '../agent/calls.ts';
import { paragraphs } from '../agent/text.ts';
import type { Client } from '../client/client.ts';
import type { ConnectionRecord } from '../contract/v0/connections.ts';
import { METHODS } from '../contract/v0/terms.ts';
import { asOwner } from './actions.ts';
import { readSecret } from './confirm.ts';
import { examples, subcommands, taskId } from './options.ts';
import { addSecretStoreCommands } from './secret-store.ts';

export function addConnectionCommands(program: Command): void {
  const group = program
    .command('connection')
    .description('let agents call an outside API without seeing its key')
    .addHelpText(
      'after',
      examples(
        'belfry connection add shop github api.github.com --ask',
        'belfry connection grant shop github shop-reviewer GET /repos/acme/shop',
      ),
    );
  const command = subcommands(group);

  command('list <project>', 'show connections, grants, and the requests that wait').action(asOwner(list));
  command(
    'add <project> <name> <origin>',
    'add a connection; the secret is asked for, or read from stdin, and sent as a bearer token',
  )
    .addOption(new Option('--header <name>', 'send it in this header instead').conflicts(['query', 'basic']))
    .addOption(new Option('--query <name>', 'or in this query parameter').conflicts('basic'))
    .option('--basic <user>', 'or as this user’s Basic password')
    .option('--ask', 'let members ask for what no grant covers')
    .action(asOwner(add));
  command('rotate <project> <name>', 'replace its secret').action(
    asOwner(async ({ v0 }, space: string, connection: string) =>
      report(await v0.updateConnection({ space, connection, secret: await readSecret('New secret') })),
    ),
  );
  command('disable <project> <name>', 'refuse every request').action(
    asOwner(async ({ v0 }, space: string, connection: string) =>
      report(await v0.updateConnection({ space, connection, status: 'disabled' })),
    ),
  );
  command('enable <project> <name>', 'take requests again')
    .option('--ask', 'let members ask')
    .option('--no-ask', 'granted requests only')
    .action(
      asOwner(async ({ v0 }, space: string, connection: string, { ask }: { ask?: boolean }) =>
        report(await v0.updateConnection({ space, connection, status: 'active', may_ask: ask })),
      ),
    );
  command('remove <project> <name>', 'erase it and its grants').action(
    asOwner(async ({ v0 }, space: string, connection: string) => {
      const value = await v0.deleteConnection({ space, connection });
      return { value, text: `Removed ${value.name}. Revoke its secret with the provider too.` };
    }),
  );
  command('grant <project> <name> <handle> <methods> <path>', 'allow requests at a path and below it')
    .option('--task <n>', 'only while they hold this task', taskId)
    .action(asOwner(grant));
  command('revoke <project> <name> <grant>', 'end a grant').action(
    asOwner(async ({ v0 }, space: string, connection: string, id: string) => ({
      value: await v0.revokeGrant({ space, connection, grant: id }),
      text: 'Revoked.',
    })),
  );
  command('approve <project> <ticket>', 'allow one request that waits').action(
    asOwner(async ({ v0 }, space: string, ticket: string) => ({
      value: await v0.approveTicket({ space, ticket }),
      text: 'Approved, for one use.',
    })),
  );
  command('decline <project> <ticket>', 'refuse one request that waits').action(
    asOwner(async ({ v0 }, space: string, ticket: string) => ({
      value: await v0.declineTicket({ space, ticket }),
      text: 'Declined.',
    })),
  );
  addSecretStoreCommands(group);
}

function report(connection: ConnectionRecord): Answer {
  return { value: connection, text: showConnection(connection) };
}

async function list({ v0 }: Client, space: string): Promise<Answer> {
  const [{ connections }, { tickets }] = await Promise.all([
    v0.listConnections({ space }),
    v0.listTickets({ space }),
  ]);
  const text = paragraphs(...connections.map((each) => showConnection(each)), ...tickets.map(showTicket));
  return { value: connections, text: text || 'No connections.' };
}

async function add(
  { v0 }: Client,
  space: string,
  name: string,
  origin: string,
  options: { header?: string; query?: string; basic?: string; ask?: boolean },
): Promise<Answer> {
  const type = (['header', 'query', 'basic'] as const).find((each) => options[each] !== undefined);
  const attach = type && { type, name: options[type] ?? '' };
  const secret = await readSecret('Secret');
  return report(await v0.createConnection({ space, name, origin, attach, may_ask: options.ask, secret }));
}

async function grant(
  { v0 }: Client,
  space: string,
  connection: string,
  member: string,
  allowed: string,
  path: string,
  { task }: { task?: number },
): Promise<Answer> {
  const methods = /^\s*(\*|all)\s*$/i.test(allowed) ? [...METHODS] : (allowed.match(/[^\s,]+/g) ?? []);
  const value = await v0.createGrant({ space, connection, member, methods, path, task });
  return { value, text: `${value.id}: @${value.member} ${showGrant(value)}` };
}
