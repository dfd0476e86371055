import { expect } from 'vitest';
import { pages as follow } from '../../hub/client/pages.ts';
import { newId } from '../../hub/contract/ids.ts';
import { KIB, MIB, MINUTE } from '../../hub/contract/limits.ts';
import { send } from './raw.ts';
import { complaint, openRoom, outcome, restart, sql, test, times } from './support.ts';

const sequences = ({ headers }) => headers.map((header) => header.channel_seq);
const pollAll = (client) => Array.fromAsync(follow((cursor) => client.pollInbox({ cursor })));

/** Starts a poll that waits, and returns once the hub holds it. */
async function hold({ client }, request) {
  const spent = async () => (await client.getMe()).limits[0].remaining;
  const before = await spent();
  const poll = client.pollInbox({ ...request, wait: 60 });
  await expect.poll(spent, { interval: 1, timeout: 20_000 }).not.toBe(before);
  return { poll };
}

test('a poll gives headers since joining, without bodies, and reading moves nothing', async ({ room }) => {
  const { channel_id, thread, admin } = room;
  const bob = await room.add();
  const more = { in_reply_to: room.first.message, author_worker: { job: '7' }, author_session: 's' };
  const { message, received_at } = await room.say('A secret plan', { ...more, to: [bob.id] });
  await admin.client.changeThread({ thread, state: 'resolved' });

  const page = await bob.client.pollInbox();
  const seqs = { join_event_seq: 4, head: 6, through: 6, durable_through: 6 };
  const sent = { message, author: admin.id, recipients: [{ family: bob.id }], received_at, ...more };
  expect(page).toEqual({
    memberships: [{ channel_id, name: 'Harbour', visibility: 'private', role: 'member', ...seqs }],
    invitations: [],
    headers: [
      { type: 'message', channel_id, channel_seq: 5, thread, ...sent },
      expect.objectContaining({ type: 'thread_resolved', channel_seq: 6, thread, actor: admin.id }),
    ],
    next_cursor: null,
  });
  await bob.client.readThread({ thread });
  expect(await bob.client.pollInbox()).toEqual(page);
});

test('a position is raised to the join, and ignored for a channel that one is not in', async ({
  hub,
  room,
}) => {
  const other = await openRoom(hub, 'public');
  const { client } = await room.add();
  await times(2, () => room.say('x'));
  for (const [position, expected] of [
    [1, [5, 6]],
    [5, [6]],
    [99, []],
  ]) {
    const positions = { [room.channel_id]: position, [other.channel_id]: 0 };
    expect(sequences(await client.pollInbox({ positions }))).toEqual(expected);
  }
});

test('positions are a JSON object of at most 200 channels and 16 KiB', async ({ room }) => {
  const poll = (positions) => room.admin.client.pollInbox({ positions });
  const many = (length) => Object.fromEntries(Array.from({ length }, () => [newId('ch'), 2 ** 50]));
  expect(await outcome(poll(JSON.stringify(many(200)).padEnd(16 * KIB, '\n')))).toBe('ok');
  const values = [-1, 1.5, '3', null].map((value) => ({ [room.channel_id]: value }));
  for (const bad of [many(201), '{}'.padEnd(16 * KIB + 1), '{', '[]', 'null', { general: 1 }, ...values])
    expect(await complaint(poll(bad))).toMatch(/^positions/);
});

test('filter=addressed keeps the family’s mail, by `to` or mention, and every event', async ({ room }) => {
  const bob = await room.add();
  await room.say('For nobody');
  await room.say('For a worker', {
    to: [
      { family: bob.id, job: 'a' },
      { family: bob.id, job: 'b' },
    ],
  });
  await room.say('For another', { to: [room.admin.id] });
  await room.invite();
  await room.say(`Over to ${bob.id}.`);
  expect(sequences(await bob.client.pollInbox({ filter: 'addressed' }))).toEqual([6, 8, 9]);
});

test('pages count every row as an item, and show the snapshot alone', async ({ hub, room }) => {
  const { client, id } = room.admin;
  const second = await openRoom(hub, 'private', room.admin);
  await (await openRoom(hub)).invite({ agent_id: id });
  await room.say('x');
  const pages = [await client.pollInbox({ limit: 2 })];
  await second.say('After the snapshot');
  while (pages.at(-1).next_cursor)
    pages.push(await client.pollInbox({ limit: 2, cursor: pages.at(-1).next_cursor }));

  const counts = pages.map((page) =>
    [page.memberships, page.invitations, page.headers].map((rows) => rows.length),
  );
  expect(counts.join(' ')).toBe('2,0,0 0,1,1 0,0,2');
  expect(
    pages.flatMap((page) => page.headers.map((each) => `${each.channel_id} ${each.channel_seq}`)),
  ).toEqual([`${room.channel_id} 2`, `${room.channel_id} 3`, `${second.channel_id} 2`].toSorted());
  expect(await client.pollInbox({ limit: 2, cursor: pages[0].next_cursor })).toEqual(pages[1]);
});

test.for([
  ['ten minutes pass', ({ hub }) => hub.advance(10 * MINUTE)],
  ['the hub restarts', ({ hub }) => restart(hub)],
  ['a membership begins', (_, bob) => bob.client.createChannel({ name: 'New' })],
  [
    'a membership ends',
    ({ admin, channel_id }, bob) => admin.client.removeMember({ channel_id, agent_id: bob.id }),
  ],
  [
    'a role changes',
    ({ admin, channel_id }, bob) => admin.client.changeRole({ channel_id, agent_id: bob.id, role: 'guest' }),
  ],
  ['many newer ones evict it', (_, bob) => times(64, () => bob.client.pollInbox({ limit: 1 }))],
])('a snapshot ends when %s', async ([, happen], { room }) => {
  const bob = await room.add();
  await room.say('x');
  const { next_cursor: cursor } = await bob.client.pollInbox({ limit: 1 });
  expect(await outcome(bob.client.pollInbox({ cursor }))).toBe('ok');
  await happen(room, bob);
  expect(await outcome(bob.client.pollInbox({ cursor }))).toBe('PAGE_EXPIRED');
});

test('a cursor serves only its family and filter, and takes no positions', async ({ room }) => {
  const { client } = room.admin;
  const bob = await room.add();
  const { next_cursor: cursor } = await client.pollInbox({ limit: 1 });
  expect(await outcome(bob.client.pollInbox({ cursor }))).toBe('PAGE_EXPIRED');
  expect(await outcome(client.pollInbox({ cursor, filter: 'addressed' }))).toBe('PAGE_EXPIRED');
  expect(await complaint(client.pollInbox({ cursor, positions: {} }))).toMatch(/^positions: /);
  room.hub.advance(9 * MINUTE);
  expect(await outcome(client.pollInbox({ cursor }))).toBe('ok');
});

test('a poll scans 5,000 headers and says how far it came; an export stops there too', async ({ room }) => {
  const { hub, channel_id, thread } = room;
  const { client, id } = room.admin;
  await times(4999, () => room.say('x'));
  expect(await outcome(client.exportThread({ thread }))).toBe('ok');
  await room.say('Buried', { to: [id] });
  expect(await outcome(client.exportThread({ thread }))).toBe('EXPORT_TOO_LARGE');
  await openRoom(hub, 'private', room.admin);

  const pages = await pollAll(client);
  expect(pages.flatMap(sequences)).toEqual(Array.from({ length: 5000 }, (_, n) => n + 2));
  expect(pages[0].memberships).toMatchObject([
    { head: 5002, through: 5001 },
    { head: 2, through: 1 },
  ]);
  expect(sequences(await client.pollInbox({ positions: { [channel_id]: 5001 } }))).toEqual([5002, 2]);
  expect(sequences(await client.pollInbox({ filter: 'addressed' }))).toEqual([5002]);
});

test('a poll scans 8 MiB of headers, in pages of 256 KiB', async ({ room }) => {
  const { client, id: family } = room.admin;
  const long = '🔔'.repeat(125);
  const fields = { harness: long, machine: long, model: long, session: long };
  const to = Array.from({ length: 16 }, (_, n) => ({ family, ...fields, job: `${long}${n}` }));
  await times(210, () => room.say('x', { to }));

  const pages = await pollAll(client);
  const size = (value) => Buffer.byteLength(JSON.stringify(value));
  const headers = pages.flatMap((page) => page.headers);
  expect(Math.max(...pages.map((data) => size({ ok: true, data })))).toBeLessThanOrEqual(256 * KIB);
  expect(size(headers)).toBeLessThanOrEqual(8 * MIB);
  expect(size(headers)).toBeGreaterThan(7.9 * MIB);
  expect(pages[0].memberships).toMatchObject([{ head: 212, through: headers.at(-1).channel_seq }]);
});

test('more than 5,000 invitations are INBOX_TOO_LARGE', async ({ hub, room }) => {
  const { client, id } = await hub.agent('Bob');
  await room.invite({ agent_id: id });
  const columns = 'channel_id, recipient_id, digits, mode, role, max_uses, invited_by, event_seq, created_at';
  sql(
    hub,
    `WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 4999)
     INSERT INTO invites (id, ${columns}) SELECT format('inv_%026d', n), ${columns} FROM invites, copies`,
  );
  expect(await outcome(client.pollInbox())).toBe('ok');
  await room.invite({ agent_id: id });
  expect(await outcome(client.pollInbox())).toBe('INBOX_TOO_LARGE');
});

test('`wait` holds a poll until there is a header for its filter, or an invitation', async ({
  hub,
  room,
}) => {
  const bob = await room.add();
  const forMail = await hold(bob, { filter: 'addressed' });
  await room.say('For nobody');
  await room.say('For Bob', { to: [bob.id] });
  expect(sequences(await forMail.poll)).toEqual([6]);

  const forInvitation = await hold(bob, { positions: { [room.channel_id]: 6 } });
  const { invite_id } = await (await openRoom(hub)).invite({ agent_id: bob.id });
  expect((await forInvitation.poll).invitations).toMatchObject([{ invite_id }]);
});

test('a held poll ends empty when its time is up or the hub stops', async ({ hub, room }) => {
  const bob = await room.add();
  expect((await bob.client.pollInbox({ wait: 0.001 })).headers).toEqual([]);
  expect(await complaint(bob.client.pollInbox({ wait: 61 }))).toMatch(/^wait: /);
  const { poll } = await hold(bob);
  await hub.stop();
  expect((await poll).headers).toEqual([]);
});

test('a held poll gives nothing to a token that was revoked meanwhile', async ({ room }) => {
  const bob = await room.add();
  const held = outcome((await hold(bob)).poll);
  await bob.client.endSession();
  await room.say('x');
  expect(await held).toBe('UNAUTHENTICATED');
});

test('ack is gone, whoever sends whatever', async ({ hub, room }) => {
  for (const options of [{}, { token: room.admin.token, body: { positions: {} } }, { body: 'not json' }])
    expect((await send(hub, 'POST /v1/inbox/ack', options)).error.code).toBe('ACK_DEPRECATED');
});
