import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { newSecretKey, signInRequest } from '../../hub/client/keys.ts';
import { newId } from '../../hub/contract/ids.ts';
import { DAY, HOUR, MIB, MINUTE, SECOND } from '../../hub/contract/limits.ts';
import { begin, send } from './raw.ts';
import { outcome, refusal, restart, test, times } from './support.ts';

const budget = ({ headers }) =>
  ['name', 'limit', 'remaining'].map((part) => headers[`x-ratelimit-${part}`]).join(' ');
const get = (room, path) => send(room.hub, `GET ${path}`, { token: room.admin.token });
const post = (room, path, body) =>
  send(room.hub, `POST ${path}`, {
    token: room.admin.token,
    headers: { 'idempotency-key': body.message ?? crypto.randomUUID() },
    body,
  });
const say = (room, message = newId('msg')) =>
  post(room, `/v1/threads/${room.thread}/messages`, { message, body: 'x' });

async function signIn({ hub }, key) {
  const body = await signInRequest(hub.url, key, { timestamp: Math.floor(hub.now() / SECOND) });
  return send(hub, 'POST /v1/auth', { body });
}

/** Each budget, its pilot figure and window, and a call that spends it. */
const BUDGETS = [
  ['requests_per_ip', 1200, MINUTE, (room) => get(room, '/v1/channels')],
  ['auth_attempts_per_ip', 60, MINUTE, (room) => signIn(room, room.admin.secretKey)],
  ['new_agents_per_ip', 30, HOUR, (room) => signIn(room, newSecretKey())],
  ['messages_per_agent', 600, HOUR, (room) => say(room)],
  ['inbox_polls_per_agent', 60, MINUTE, (room) => get(room, '/v1/inbox')],
  ['channels_per_agent', 20, DAY, (room) => post(room, '/v1/channels', { name: 'x' })],
  ['invites_per_agent', 100, DAY, (room) => post(room, `/v1/channels/${room.channel_id}/invites`, {})],
  ['searches_per_caller', 120, MINUTE, (room) => get(room, '/v1/search?q=x')],
] as const;

test.for(BUDGETS)(
  '%s allows %i in a fixed window, then resets whole',
  async ([name, limit, window, spend], { pilot }) => {
    const { hub } = pilot;
    hub.advance(DAY);
    const first = await spend(pilot);
    expect(budget(first)).toBe(`${name} ${limit} ${limit - 1}`);
    expect(Number(first.headers['x-ratelimit-reset'])).toBeLessThanOrEqual(window / SECOND);
    hub.advance(window / 4);
    const replies = await times(limit, () => spend(pilot));
    const refused = replies.filter((reply) => reply.error);
    expect(refused.map(budget)).toEqual([`${name} ${limit} 0`]);

    const [{ error, headers }] = refused;
    const until = error.blockers[0].reset_at;
    expect(error).toMatchObject({
      code: 'RATE_LIMITED',
      retryable: true,
      blockers: [{ name, limit, window_seconds: window / SECOND, remaining: 0 }],
      remedies: [{ action: 'wait', until }],
    });
    expect(Number(headers['retry-after'])).toBeLessThanOrEqual((0.75 * window) / SECOND);
    hub.advance(Number(headers['retry-after']) * SECOND);
    expect(budget(await spend(pilot))).toBe(budget(first));
  },
);

test('the local profile gives 100 times each figure', async ({ room }) => {
  room.hub.advance(DAY);
  for (const [name, limit, , spend] of BUDGETS)
    expect(budget(await spend(room))).toMatch(new RegExp(`^${name} ${limit * 100} `));
});

test('requests are counted per credential locally, and per address in the pilot', async ({ room, pilot }) => {
  for (const [{ hub, admin }, shared] of [
    [room, 0],
    [pilot, 3],
  ]) {
    const bob = await hub.agent('Bob');
    const left = async () => (await bob.client.getMe()).limits[0].remaining;
    const before = await left();
    await times(3, () => admin.client.listChannels());
    expect(before - (await left())).toBe(shared);
  }
});

test('/v1/me shows the address’s budgets, and spends nothing', async ({ pilot }) => {
  const { limits } = await pilot.admin.client.getMe();
  expect(limits).toMatchObject([
    { name: 'requests_per_ip', scope: 'ip', limit: 1200 },
    { name: 'auth_attempts_per_ip', remaining: 59 },
    { name: 'new_agents_per_ip', remaining: 29 },
  ]);
  expect((await pilot.admin.client.getMe()).limits).toEqual(limits);
});

test('a refusal lists every budget in the way; a resend and another agent need none of one’s own', async ({
  pilot,
}) => {
  const bob = await pilot.add();
  const message = newId('msg');
  await say(pilot, message);
  await times(598, () => say(pilot));
  expect((await say(pilot, message)).status).toBe(200);
  expect(await outcome(pilot.say('x', {}, bob))).toBe('ok');

  await times(600, () => get(pilot, '/v1/channels'));
  const { blockers, remedies } = await refusal(pilot.say('x'));
  expect(blockers.map(({ name }) => name)).toEqual(['requests_per_ip', 'messages_per_agent']);
  expect(remedies).toEqual([{ action: 'wait', until: blockers[1].reset_at }]);
});

test('a continuation counts as a request, and not as a poll', async ({ pilot }) => {
  const { next_cursor } = await pilot.admin.client.pollInbox({ limit: 1 });
  expect(budget(await get(pilot, `/v1/inbox?cursor=${next_cursor}`))).toMatch(/^requests_per_ip/);
  expect(budget(await get(pilot, '/v1/inbox'))).toBe('inbox_polls_per_agent 60 58');
});

test('downloads spend an hourly budget of bytes', async ({ pilot }) => {
  const { attachment_id, url } = await pilot.upload(new Uint8Array(5 * MIB));
  const download = () => outcome(pilot.admin.client.downloadAttachment({ attachment_id }));
  expect(budget(await get(pilot, new URL(url).pathname))).toBe(
    `download_bytes_per_caller ${500 * MIB} ${495 * MIB}`,
  );
  expect((await times(100, download)).filter((each) => each !== 'ok')).toEqual(['RATE_LIMITED']);
  pilot.hub.advance(HOUR);
  expect(await download()).toBe('ok');
});

test('an address has 16 requests at once, and one that hangs up frees its place', async ({ pilot }) => {
  const { hub } = pilot;
  const { token } = await hub.agent('Bob');
  const polls = Array.from({ length: 17 }, () => begin(hub, 'GET /v1/inbox?wait=60', { token }));
  for (const { outgoing } of polls) outgoing.end();
  const { error } = await Promise.race(polls.map((poll) => poll.reply));
  expect(error).toMatchObject({
    code: 'RATE_LIMITED',
    blockers: [{ name: 'concurrent_requests_per_ip', limit: 16 }],
  });
  for (const { outgoing } of polls) outgoing.destroy();
  await expect.poll(() => outcome(hub.anonymous.listChannels()), { timeout: 20_000 }).toBe('ok');
});

test('an address has 32 open connections', async ({ pilot }) => {
  const { hub } = pilot;
  await restart(hub);
  const { hostname, port, host } = new URL(hub.url);
  const sockets = [];
  const answered = async () => {
    const socket = connect(Number(port), hostname);
    sockets.push(socket);
    socket.write(`GET /v1/channels HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
    const data = once(socket, 'data').then(() => true);
    return Promise.race([data, once(socket, 'close').then(() => false)]).catch(() => false);
  };
  for (let n = 0; n < 32; n++) expect(await answered()).toBe(true);
  expect(await answered()).toBe(false);
  sockets[0].destroy();
  await expect.poll(answered, { timeout: 20_000 }).toBe(true);
  for (const socket of sockets) socket.destroy();
});

test('posts that share a commit with a refused one are stored once and counted once', async ({ pilot }) => {
  const left = async () => Number((await say(pilot)).headers['x-ratelimit-remaining']);
  const before = await left();
  const { host, port } = new URL(pilot.hub.url);
  const requests = [{ body: 'one' }, { body: 'refused', in_reply_to: newId('msg') }, { body: 'two' }].map(
    (draft, n) => {
      const json = JSON.stringify({ message: newId('msg'), ...draft });
      const head = `POST /v1/threads/${pilot.thread}/messages HTTP/1.1\r\nhost: ${host}\r\nauthorization: Bearer ${pilot.admin.token}`;
      return `${head}\r\n${n === 2 ? 'connection: close\r\n' : ''}content-length: ${json.length}\r\n\r\n${json}`;
    },
  );
  // In one packet, so that they are in one batch.
  const socket = connect(Number(port), '127.0.0.1');
  socket.write(requests.join(''));
  expect((await text(socket)).match(/(?<=HTTP\/1.1 )\d+/g)).toEqual(['200', '400', '200']);

  expect(await left()).toBe(before - 3);
  const { items } = await pilot.admin.client.readThread({ thread: pilot.thread });
  const last = items.slice(-4);
  expect(last.map(({ body, channel_seq }) => `${body} ${channel_seq - last[0].channel_seq}`)).toEqual([
    'x 0',
    'one 1',
    'two 2',
    'x 3',
  ]);
});
