import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { MIB, SECOND } from '../../hub/contract/limits.ts';
import { restoreFolder } from '../../hub/runtime/backup/restoring.ts';
import { startHub } from '../../hub/start.ts';
import { restart } from '../api/support.ts';
import { addHumans, test } from '../commons/support.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { SECRET, startProvider } from './provider.ts';

const [space, connection] = ['lab', 'api'];

async function connect(lab, more = {}) {
  const provider = await startProvider();
  await lab.owner.v0.createConnection({
    space,
    name: connection,
    origin: provider.origin,
    secret: SECRET,
    ...more,
  });
  const grant = await lab.owner.v0.createGrant({
    space,
    connection,
    member: '@Ada',
    methods: ['get', 'POST'],
    path: '/repos/shop/*',
  });
  const ask = (request = {}, who = lab.ada) =>
    who.v0.requestTicket({ space, connection, path: '/repos/shop/issues', ...request });
  const spend = ({ id }, who = lab.ada) => who.v0.executeTicket({ space, ticket: id });
  return { provider, grant, ask, spend, call: async (request = {}) => spend(await ask(request)) };
}

test.for([
  [{ type: 'bearer' }, ({ headers }) => headers.authorization.slice(7)],
  [{ type: 'header', name: 'X-Api-Key' }, ({ headers }) => headers['x-api-key']],
  [{ type: 'query', name: 'key' }, ({ url }) => new URLSearchParams(url.split('?')[1]).get('key')],
  [{ type: 'basic', name: 'bot' }, ({ headers }) => atob(headers.authorization.slice(6)).replace('bot:', '')],
] as const)(
  'a provider that echoes the secret gets it as %j, and the agent never does',
  async ([attach, secretIn], { lab, hub }) => {
    const { provider, call } = await connect(lab, { attach });
    const answer = await call({
      method: 'POST',
      path: '/repos/shop/issues?state=open',
      body: '{"title":"né"}',
    });
    expect(provider.received).toMatchObject([{ method: 'POST', body: '{"title":"né"}' }]);
    expect(secretIn(provider.received[0])).toBe(SECRET);
    expect(answer).toMatchObject({
      status: 200,
      redactions: 1,
      path: '/repos/shop/issues',
      body: expect.stringContaining('[secret removed]'),
    });

    const { v0 } = lab.owner;
    const shown = [
      answer,
      await v0.listConnections({ space }),
      await v0.listExecutions({ space }),
      await v0.listEvents({ space }),
      await v0.exportSpace({ space }),
    ];
    const stored = readdirSync(hub.home)
      .filter((name) => name.includes('.db'))
      .map((name) => readFileSync(join(hub.home, name), 'latin1'));
    expect(JSON.stringify([shown, stored])).not.toContain('tY2wB5nK9');
  },
);

test('a ticket is for one member, one use and one minute', async ({ lab, hub }) => {
  const { provider, ask, spend } = await connect(lab);
  const ticket = await ask();
  await expect(spend(ticket, lab.bo)).rejects.toMatchObject({ status: 404 });
  await expect(spend(ticket, lab.owner)).rejects.toMatchObject({ status: 403 });
  await expect(
    lab.ada.v0.executeTicket({ space, ticket: ticket.id, path: '/admin' } as never),
  ).rejects.toMatchObject({ status: 400 });
  const race = await Promise.allSettled(Array.from({ length: 8 }, () => spend(ticket)));
  expect(race.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  await hub.stop();
  await restart(hub);
  await expect(spend(ticket)).rejects.toThrow('is used');

  const late = await ask();
  hub.advance(61 * SECOND);
  await expect(spend(late)).rejects.toThrow('is expired');
  expect(provider.received).toHaveLength(1);
});

test('a grant limits the member, the method, the path and the task, and is checked again at use', async ({
  lab,
}) => {
  const { provider, grant, ask, spend } = await connect(lab);
  const { v0 } = lab.owner;
  await expect(ask({}, lab.bo)).rejects.toThrow('No grant');
  await expect(ask({ method: 'DELETE' })).rejects.toThrow('No grant');
  await expect(ask({ path: '/repos/shopping' })).rejects.toThrow('No grant');
  await expect(ask({ path: '/repos/shop/%2e%2e/admin' })).rejects.toMatchObject({ status: 400 });
  await expect(ask({ headers: { Host: 'elsewhere' } })).rejects.toMatchObject({ status: 400 });

  const at = await lab.add();
  await v0.createGrant({ space, connection, member: 'bo', task: at.task, methods: ['GET'], path: '/' });
  await expect(ask({}, lab.bo)).rejects.toThrow('No grant');
  await lab.bo.v0.claimTask(at);
  expect(await spend(await ask({}, lab.bo), lab.bo)).toMatchObject({ task: at.task });
  const [ofBo, ofAda] = [await ask({}, lab.bo), await ask()];
  await lab.bo.v0.releaseTask(at);
  await v0.revokeGrant({ space, connection, grant: grant.id });
  await expect(spend(ofBo, lab.bo)).rejects.toThrow('no longer holds');
  await expect(spend(ofAda)).rejects.toThrow('no longer holds');
  expect(provider.received).toHaveLength(1);

  await lab.bo.v0.removeMember({ space, handle: 'bo' });
  expect((await v0.listGrants({ space, connection })).grants).toEqual([]);
  await expect(lab.bo.v0.listConnections({ space })).rejects.toMatchObject({ status: 403 });
  expect(JSON.stringify(await lab.bo.v0.listEvents({ space }))).not.toContain('connection');
});

test('a request outside every grant waits for a steward, who allows exactly that one', async ({
  lab,
  hub,
}) => {
  const { provider, ask, spend } = await connect(lab, { may_ask: true });
  const request = { method: 'PUT', path: '/admin', body: '{"on":1}' };
  const ticket = await ask(request);
  expect((await ask(request)).id).toBe(ticket.id);
  await expect(spend(ticket)).rejects.toThrow('waits for a human’s approval');
  await expect(lab.ada.v0.approveTicket({ space, ticket: ticket.id })).rejects.toMatchObject({ status: 403 });
  expect((await hub.owner.listNeeds()).needs).toMatchObject([
    { kind: 'ticket', ticket: request, waiting: [lab.ada.id] },
  ]);

  await lab.owner.v0.approveTicket({ space, ticket: ticket.id });
  expect((await lab.ada.v0.listInboxEvents()).events).toHaveLength(1);
  const other = await ask({ ...request, body: '{"on":2}' });
  expect(other.status).toBe('pending');
  expect(await spend(await ask(request))).toMatchObject({
    approved_by: 'owner',
    grant: null,
    ticket: ticket.id,
  });
  await lab.owner.v0.declineTicket({ space, ticket: other.id });
  await expect(spend(other)).rejects.toThrow('is declined');
  expect((await ask(request)).status).toBe('pending');
  expect(provider.received).toMatchObject([{ url: '/admin', body: request.body }]);
});

test('no redirect is followed, and what cannot be searched for the secret is withheld', async ({ lab }) => {
  const { provider, call } = await connect(lab);
  const elsewhere = await startProvider();
  provider.answer = (response) =>
    response
      .writeHead(302, {
        location: `${elsewhere.origin}/?k=${encodeURIComponent(SECRET)}`,
        'set-cookie': 'session=1',
      })
      .end();
  expect((await call()).headers).toEqual({ location: `${elsewhere.origin}/?k=[secret removed]` });
  expect(elsewhere.received).toEqual([]);

  for (const body of [
    gzipSync(SECRET),
    Buffer.from(SECRET, 'utf16le'),
    SECRET.toUpperCase(),
    'x'.repeat(MIB - 9) + SECRET,
  ]) {
    provider.answer = (response) => response.end(body);
    expect(await call()).toMatchObject({
      status: 200,
      body: null,
      problem: expect.stringContaining('withheld'),
    });
  }
  provider.answer = (response) => response.destroy();
  expect(await call()).toMatchObject({ status: null, problem: expect.stringContaining('broke off') });
  expect((await lab.bo.v0.listExecutions({ space })).executions.map(({ status }) => status)).toEqual([
    null,
    200,
    200,
    200,
    200,
    302,
  ]);
});

test('only a steward adds, rotates and disables, and only the Owner names a private address', async ({
  lab,
  hub,
}) => {
  const { provider, ask, spend, call } = await connect(lab);
  const [eve] = await addHumans(hub, 'eve');
  const own = { space, name: 'mine', origin: provider.origin, secret: SECRET };
  await eve.v0.joinSpace({ space });
  for (const { v0 } of [lab.ada, eve]) {
    await expect(v0.createConnection(own)).rejects.toMatchObject({ status: 403 });
    await expect(v0.updateConnection({ space, connection, may_ask: true })).rejects.toMatchObject({
      status: 403,
    });
    await expect(
      v0.createGrant({ space, connection, member: 'bo', methods: ['GET'], path: '/' }),
    ).rejects.toMatchObject({ status: 403 });
  }
  await lab.owner.v0.setMemberRole({ space, handle: 'eve', role: 'steward' });
  await expect(eve.v0.createConnection(own)).rejects.toThrow('must be public and https');

  expect(
    await eve.v0.updateConnection({ space, connection, secret: 'Bearer the-second-secret-value\r\n' }),
  ).toMatchObject({ secret_hint: '••••alue' });
  await call();
  expect(provider.received[0].headers.authorization).toBe('Bearer the-second-secret-value');
  const ticket = await ask();
  await eve.v0.updateConnection({ space, connection, status: 'disabled' });
  await expect(ask()).rejects.toThrow('disabled');
  await eve.v0.updateConnection({ space, connection, status: 'active' });
  await expect(spend(ticket)).rejects.toThrow('expired');
  await eve.v0.deleteConnection({ space, connection });
  expect((await eve.v0.listExecutions({ space })).executions).toHaveLength(1);
});

test('a restore revives no ticket, and a copy of the folder is no use without the key', async ({
  lab,
  hub,
}) => {
  const { provider, ask, spend } = await connect(lab);
  const ticket = await ask();
  const { path } = await hub.owner.takeSnapshot();
  await spend(ticket);
  const home = scratchFolder();
  await restoreFolder(home, path, () => {});
  const copy = await startHub({
    home,
    port: 0,
    env: {},
    secretKey: 'another key, of more than 32 characters',
  });
  const as = (token) => createClient({ origin: copy.url, token }).v0;
  try {
    const owner = createClient({ origin: copy.url, token: copy.token });
    for (const { id } of (await owner.listSwitchedOff()).items) await owner.switchOn({ id });
    await expect(as(lab.ada.token).executeTicket({ space, ticket: ticket.id })).rejects.toMatchObject({
      status: 404,
    });
    expect(await as(hub.token).listConnections({ space })).toMatchObject({
      connections: [{ status: 'disabled' }],
    });
    await as(hub.token).updateConnection({ space, connection, status: 'active' });
    const { id } = await as(lab.ada.token).requestTicket({ space, connection, path: '/repos/shop' });
    await expect(as(lab.ada.token).executeTicket({ space, ticket: id })).rejects.toThrow(
      'a key that the hub does not have',
    );
  } finally {
    await copy.close();
  }
  expect(provider.received).toHaveLength(1);
});
