// The human's commands for a Space's connections.

import { showConnection, showGrant, showTicket } from '../agent/calls.ts';
import { paragraphs } from '../agent/text.ts';
import type { V0Client } from '../client/client.ts';
import { METHODS } from '../contract/v0/terms.ts';
import { readSecret } from './confirm.ts';
import { print, type Format } from './output.ts';
import { asOwner } from './owner.ts';

interface AddOptions extends Format {
  header?: string;
  query?: string;
  basic?: string;
  ask?: boolean;
}

async function steward(): Promise<V0Client> {
  return (await asOwner('connection')).v0;
}

export async function list(space: string, format: Format): Promise<void> {
  const v0 = await steward();
  const [{ connections }, { tickets }] = await Promise.all([
    v0.listConnections({ space }),
    v0.listTickets({ space }),
  ]);
  print(
    format,
    connections,
    paragraphs(...connections.map((each) => showConnection(each)), ...tickets.map(showTicket)) ||
      'No connections.',
  );
}

export async function add(space: string, name: string, origin: string, options: AddOptions): Promise<void> {
  const v0 = await steward();
  const type = (['header', 'query', 'basic'] as const).find((each) => options[each] !== undefined);
  const attach = type && { type, name: options[type] ?? '' };
  const made = await v0.createConnection({
    space,
    name,
    origin,
    attach,
    may_ask: options.ask,
    secret: await readSecret('Secret'),
  });
  print(options, made, showConnection(made));
}

async function change(
  space: string,
  connection: string,
  format: Format,
  changes: () => Promise<object> | object,
): Promise<void> {
  const changed = await (await steward()).updateConnection({ space, connection, ...(await changes()) });
  print(format, changed, showConnection(changed));
}

export function rotate(space: string, name: string, format: Format): Promise<void> {
  return change(space, name, format, async () => ({ secret: await readSecret('New secret') }));
}

export function disable(space: string, name: string, format: Format): Promise<void> {
  return change(space, name, format, () => ({ status: 'disabled' }));
}

export function enable(space: string, name: string, options: Format & { ask?: boolean }): Promise<void> {
  return change(space, name, options, () => ({ status: 'active', may_ask: options.ask }));
}

export async function remove(space: string, connection: string, format: Format): Promise<void> {
  const removed = await (await steward()).deleteConnection({ space, connection });
  print(format, removed, `Removed ${removed.name}. Revoke its secret with the provider too.`);
}

export async function grant(
  space: string,
  connection: string,
  member: string,
  methods: string,
  path: string,
  options: Format & { task?: number },
): Promise<void> {
  const made = await (
    await steward()
  ).createGrant({
    space,
    connection,
    member,
    methods: /^\s*(\*|all)\s*$/i.test(methods) ? [...METHODS] : (methods.match(/[^\s,]+/g) ?? []),
    path,
    task: options.task,
  });
  print(options, made, `${made.id}: @${made.member} ${showGrant(made)}`);
}

export async function revoke(space: string, connection: string, id: string, format: Format): Promise<void> {
  print(format, await (await steward()).revokeGrant({ space, connection, grant: id }), 'Revoked.');
}

export async function approve(space: string, ticket: string, format: Format): Promise<void> {
  print(format, await (await steward()).approveTicket({ space, ticket }), 'Approved, for one use.');
}

export async function decline(space: string, ticket: string, format: Format): Promise<void> {
  print(format, await (await steward()).declineTicket({ space, ticket }), 'Declined.');
}
