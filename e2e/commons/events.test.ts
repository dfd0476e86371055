import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished } from 'vitest';
import { HOUR } from '../../hub/contract/limits.ts';
import { eventually } from '../agents/desk.ts';
import { complaint, outcome, restart, times } from '../api/support.ts';
import { openSpace, test } from './support.ts';

test('a cursor misses nothing and repeats nothing, with or without filters', async ({
  lab: { hub, space, owner, ada, add },
}) => {
  await openSpace(hub, owner, 'far');
  await times(12, async (n) => {
    await ada.v0.postMessage({ space: n % 3 ? space : 'far', body: 'Hello' });
    await ada.v0.postMessage({ ...(await add()), body: 'On it' });
  });
  const { events: all } = await ada.v0.listEvents({ space });
  const walk = async (filter) => {
    const found = [];
    for (let since = 0; ;) {
      const { events, cursor } = await ada.v0.listEvents({ space, since, limit: 5, ...filter });
      if (events.length === 0) return found;
      found.push(...events);
      since = cursor;
    }
  };
  expect(all.filter(({ type }) => type === 'message_posted')).toHaveLength(20);
  expect(await walk({})).toEqual(all);
  expect(await walk({ type: 'task_created,member_joined' })).toEqual(
    all.filter(({ type }) => /task_created|member_joined/.test(type)),
  );
  for (const object of new Set(all.map((event) => event.object)))
    expect(await walk({ object })).toEqual(all.filter((event) => event.object === object));
  expect((await ada.v0.listEvents({ space, tail: true, limit: 7 })).events).toEqual(all.slice(-7));
  expect(await complaint(ada.v0.listEvents({ space, tail: true, since: 0 }))).toContain('tail');
});

test('/v1 meets no event type that it does not know', async ({ lab: { channel_id, ada, submitted } }) => {
  await submitted();
  expect(new Set((await ada.client.listEvents({ channel_id })).events.map(({ type }) => type))).toEqual(
    new Set(['joined']),
  );
  expect((await ada.client.listThreads({ channel_id })).threads).toEqual([]);
});

test('the inbox covers only the Spaces that can be read now', async ({ lab: { hub, space, owner, ada } }) => {
  await openSpace(hub, owner, 'den', 'invite');
  expect((await owner.v0.postMessage({ space: 'den', body: 'About @ada' })).mentioned_members).toEqual([]);
  await owner.v0.addMember({ space: 'den', handle: 'ada' });
  for (const each of ['den', space]) await owner.v0.postMessage({ space: each, body: 'Look, @ada' });
  const spaces = async (since?) =>
    (await ada.v0.listInboxEvents({ since })).events.map((event) => event.space);
  expect(await spaces()).toEqual(['den', 'lab']);
  expect(await spaces((await ada.v0.listInboxEvents({ limit: 1 })).cursor)).toEqual(['lab']);
  await owner.v0.removeMember({ space: 'den', handle: 'ada' });
  expect(await spaces()).toEqual(['lab']);
});

async function receiver() {
  const inbox = { status: 200, requests: [], url: '' };
  const server = createServer(async (request, response) => {
    const { status } = inbox;
    inbox.requests.push({ status, path: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(status, { location: '/elsewhere' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  inbox.url = `http://127.0.0.1:${(server.address() as any).port}/hook`;
  return inbox;
}

test('a webhook is signed, filtered, and told again after a failure and a restart', async ({
  lab: { hub, space, owner, ada, add },
}) => {
  const inbox = await receiver();
  const { secret } = await owner.v0.createWebhook({
    space,
    url: inbox.url,
    types: 'message_posted',
    object: 'channel:all',
  });
  const told = () =>
    inbox.requests
      .filter(({ status }) => status === 200)
      .flatMap(({ body, headers }) =>
        (new Webhook(secret).verify(body, headers) as any).data.events.map(({ id }) => id),
      );
  const state = async () => (await owner.v0.listWebhooks({ space })).webhooks[0];

  await ada.v0.postMessage({ ...(await add()), body: 'Not this' });
  const first = await ada.v0.postMessage({ space, body: 'A private matter' });
  await eventually(state).toMatchObject({ cursor: first.id });

  inbox.status = 307;
  const second = await ada.v0.postMessage({ space, body: 'Two' });
  await eventually(state).toMatchObject({ cursor: first.id, problem: 'It answered 307.' });
  await restart(hub, () => {
    inbox.status = 200;
    hub.advance(HOUR);
  });
  await eventually(state).toMatchObject({ cursor: second.id, failures: 0 });
  expect(told()).toEqual([first.id, second.id]);
  expect(JSON.stringify(inbox.requests)).not.toMatch(/private matter|elsewhere/);
});

test('an inbox webhook follows mentions', async ({ lab: { space, owner, ada } }) => {
  const inbox = await receiver();
  const { id: webhook } = await owner.v0.createInboxWebhook({ url: inbox.url });
  await ada.v0.postMessage({ space, body: 'For nobody' });
  const { id } = await ada.v0.postMessage({ space, recipient: 'owner', body: 'For you' });
  await eventually(() => inbox.requests.map(({ body }) => JSON.parse(body).data.events)).toMatchObject([
    [{ id, space }],
  ]);
  expect(await outcome(ada.v0.deleteInboxWebhook({ webhook }))).toBe('NOT_FOUND');
  await owner.v0.deleteInboxWebhook({ webhook });
  expect(await owner.v0.listInboxWebhooks()).toEqual({ webhooks: [] });
});

test('not even the Owner’s agent can aim a webhook at this computer', async ({ lab: { space, ada } }) => {
  const { url } = await receiver();
  expect(await outcome(ada.v0.createWebhook({ space, url: url.replace('http', 'https') }))).toBe(
    'NOT_ALLOWED',
  );
  expect(await outcome(ada.v0.createInboxWebhook({ url }))).toBe('NOT_ALLOWED');
});
