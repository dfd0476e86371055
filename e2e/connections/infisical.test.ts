import { expect } from 'vitest';
import { openDesk } from '../agents/desk.ts';
import { test } from '../commons/support.ts';
import { filesHolding } from '../support/bytes.ts';
import { SECRET_KEY } from '../support/hub.ts';
import { startInfisical } from './infisical.ts';
import { SECRET, startProvider } from './provider.ts';

const space = 'lab';
const OUTAGE = () => [503, {}] as [number, object];

async function setUp(hub) {
  const [infisical, provider] = [await startInfisical(), await startProvider()];
  const { owner } = hub;
  const { v0 } = owner;
  async function add(name, secret) {
    await v0.createConnection({ space, name, origin: provider.origin, secret });
    await v0.createGrant({ space, connection: name, member: 'owner', methods: ['GET'], path: '/' });
  }
  const ticketFor = async (connection) =>
    (await v0.requestTicket({ space, connection, method: 'GET', path: '/' })).id;
  /** The secret that the provider is sent. Its echo must not come back. */
  async function sent(connection, ticket?) {
    const { body } = await v0.executeTicket({ space, ticket: ticket ?? (await ticketFor(connection)) });
    expect(JSON.parse(body).headers.authorization).toBe('Bearer [secret removed]');
    return provider.received.at(-1)?.headers.authorization?.replace('Bearer ', '');
  }
  const moveIn = (changes = {}) => owner.moveSecrets({ infisical: { ...infisical.settings, ...changes } });
  const held = () => [...infisical.secrets.values()].toSorted();
  await add('api', SECRET);
  return { infisical, provider, owner, v0, add, ticketFor, sent, moveIn, held };
}

test('secrets move to Infisical, between its folders and back, and only those in use are there', async ({
  hub,
  lab,
}) => {
  const { infisical, owner, v0, add, sent, moveIn, held } = await setUp(hub);
  await expect(lab.ada.client.getSecretStore()).rejects.toMatchObject({ status: 403 });
  expect(await moveIn({ folder: 'belfry/', environment: ' Prod' })).toMatchObject({
    infisical: { folder: '/belfry' },
    secrets: 1,
  });
  expect([held(), await sent('api')]).toEqual([[SECRET], SECRET]);

  await add('other', 'first-other-secret');
  await expect(add('other', 'refused-secret')).rejects.toThrow('already a connection named other');
  await v0.updateConnection({ space, connection: 'other', secret: 'second-other-secret' });
  await add('gone', 'removed-secret');
  await v0.deleteConnection({ space, connection: 'gone' });
  await expect.poll(held).toEqual(['second-other-secret', SECRET]);
  expect(infisical.tokens.size).toBe(1);
  for (const secret of ['second-other-secret', infisical.clientSecret])
    expect(filesHolding(hub, secret)).toEqual([]);

  await moveIn({ folder: '/', client_secret: undefined });
  expect([...infisical.secrets.keys()]).toEqual(Array(2).fill(expect.stringMatching(/^\/ BELFRY_CON_/)));
  expect(await owner.moveSecrets({ infisical: null })).toEqual({
    infisical: null,
    secrets: 2,
    abandoned: 0,
    left_behind: [],
  });
  infisical.interfere = OUTAGE;
  expect([held(), await sent('api'), await sent('other')]).toEqual([[], SECRET, 'second-other-secret']);
});

test('a value edited in Infisical is used and scrubbed, and a reference to another secret is not followed', async ({
  hub,
  lab: _,
}) => {
  const { infisical, add, sent, moveIn } = await setUp(hub);
  await moveIn();
  const [key = ''] = infisical.secrets.keys();
  infisical.secrets.set(key, 'edited-in-infisical\n');
  infisical.tokens.clear();
  expect(await sent('api')).toBe('edited-in-infisical');
  infisical.secrets.set(key, 'x');
  await expect(sent('api')).rejects.toThrow('must be 8 to 4,096');
  infisical.secrets.set('/belfry DATABASE', 'the-company-database');
  await add('curious', '${DATABASE}');
  expect(await sent('curious')).toBe('${DATABASE}');
});

test('an outage is named, spends no ticket, loses no secret and does not stop a removal', async ({
  hub,
  lab: _,
}) => {
  const { infisical, provider, owner, v0, add, ticketFor, sent, moveIn, held } = await setUp(hub);
  await add('gone', 'removed-secret');
  await moveIn();
  const ticket = await ticketFor('api');
  infisical.interfere = OUTAGE;
  const outage = /Infisical at .* is not available \(it answered 503\)/;
  await expect(sent('api', ticket)).rejects.toThrow(outage);
  await expect(v0.updateConnection({ space, connection: 'api', secret: 'never-stored' })).rejects.toThrow(
    outage,
  );
  await expect(owner.moveSecrets({ infisical: null })).rejects.toThrow(outage);
  await v0.deleteConnection({ space, connection: 'gone' });
  expect(provider.received).toEqual([]);

  infisical.interfere = undefined;
  expect(await sent('api', ticket)).toBe(SECRET);
  await expect.poll(async () => (await sent('api'), held())).toEqual([SECRET]);

  infisical.clientSecret = 'a-new-identity-secret';
  infisical.tokens.clear();
  await expect(sent('api')).rejects.toThrow('does not accept the hub’s client id and secret');
  await moveIn({ client_secret: infisical.clientSecret });
  expect(await sent('api')).toBe(SECRET);
});

test('a move that fails at any request changes nothing', async ({ hub, lab: _ }) => {
  const { infisical, owner, add, sent, moveIn, held } = await setUp(hub);
  await add('other', 'the-other-secret');
  await expect(moveIn({ client_secret: 'wrong' })).rejects.toThrow('does not accept');
  await expect(moveIn({ environment: 'staging' })).rejects.toThrow(
    'Check the project id, the environment and the folder',
  );
  await expect(moveIn({ url: 'ftp://127.0.0.1' })).rejects.toThrow('must be https');
  infisical.interfere = (method) => (method === 'DELETE' ? [200, { approval: { id: 'a' } }] : undefined);
  await expect(moveIn()).rejects.toThrow('for approval');

  // Signing in, three for the test secret, and two for each connection.
  for (let failing = 1; failing <= 8; failing++) {
    let count = 0;
    infisical.secrets.clear();
    infisical.interfere = () => (++count === failing ? OUTAGE() : undefined);
    await expect(moveIn()).rejects.toThrow('is not available');
    expect(await owner.getSecretStore()).toMatchObject({ infisical: null });
    expect(held().filter((value) => [SECRET, 'the-other-secret'].includes(value))).toEqual([]);
  }
  expect([await sent('api'), await sent('other')]).toEqual([SECRET, 'the-other-secret']);
});

test('secrets that change during a move arrive, and one that is lost is left behind only by force', async ({
  hub,
  lab: _,
}) => {
  const { infisical, owner, v0, add, sent, moveIn, held } = await setUp(hub);
  await Promise.all([
    moveIn(),
    add('other', 'the-other-secret'),
    v0.updateConnection({ space, connection: 'api', secret: 'rotated-secret' }),
  ]);
  await expect.poll(held).toEqual(['rotated-secret', 'the-other-secret']);

  for (const [key, value] of infisical.secrets) if (value === 'rotated-secret') infisical.secrets.delete(key);
  await expect(owner.moveSecrets({ infisical: null })).rejects.toThrow('Nothing was moved');
  expect(await owner.moveSecrets({ infisical: null, force: true })).toMatchObject({ abandoned: 1 });
  expect((await v0.listConnections({ space })).connections).toMatchObject([
    { status: 'disabled' },
    { status: 'active' },
  ]);
  await v0.updateConnection({ space, connection: 'api', status: 'active' });
  await expect(sent('api')).rejects.toThrow('has no secret');
  await v0.updateConnection({ space, connection: 'api', secret: SECRET });
  expect([await sent('api'), await sent('other')]).toEqual([SECRET, 'the-other-secret']);
});

test('by command, the Owner moves the secrets, and an agent is told of an outage', async () => {
  const desk = openDesk({ BELFRY_SECRET_KEY: SECRET_KEY });
  const [infisical, provider] = [await startInfisical(), await startProvider()];
  const { url, project_id, client_id, client_secret } = infisical.settings;
  const call = () => desk.run(['--as', 'ada', 'call', 'api', '/']);
  await desk.json('--as', 'ada', 'whoami');
  await desk.run(['connection', 'add', 'shop', 'api', provider.origin], { input: SECRET });
  await desk.json('connection', 'grant', 'shop', 'api', 'ada', 'get', '/');
  const where = ['--url', url, '--project', project_id, '--environment', 'prod', '--client-id', client_id];
  const moved = await desk.run(['connection', 'store', 'infisical', ...where], {
    input: `${client_secret}\n`,
  });
  expect(moved.stdout).toContain('are kept in Infisical at 127.0.0.1');
  await desk.json('stop');
  expect((await call()).stdout).toContain('Bearer [secret removed]');
  infisical.interfere = OUTAGE;
  expect((await call()).stderr).toMatch(/Infisical at .* is not available.*Nothing was sent/);
  infisical.interfere = undefined;
  await desk.json('connection', 'store', 'hub');
  expect((await desk.run(['connection', 'store'])).stdout).toContain('kept in the hub');
});
