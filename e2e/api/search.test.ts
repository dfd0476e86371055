import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { pages } from '../../hub/client/pages.ts';
import { createIndex } from '../../hub/core/search/indexing.ts';
import { openSearchFile } from '../../hub/store/search-file.ts';
import { complaint, openRoom, restart, test, times } from './support.ts';

async function found({ admin }, q, more = {}) {
  const all = await Array.fromAsync(pages((cursor) => admin.client.search({ q, ...more, cursor })));
  return all.flatMap((page) => page.results.map((hit) => hit.excerpt ?? `[${hit.title}]`));
}

test('queries work as in web search', async ({ room }) => {
  const bodies = {
    a: 'Fix parse_config for POL-358',
    b: "TODO: fix the C++ build, don't wait",
    c: 'Crème brûlée at the CAFÉ in der Straße',
    d: '我们明天讨论数据库迁移',
    e: 'the build is red or green',
    f: 'ΟΔΟΣ Привет ｆｕｌｌ 🔔bell ガイドを読む',
  };
  for (const body of Object.values(bodies)) await room.say(body);
  for (const [q, expected] of [
    ['FIX', 'ba'],
    ['fi', ''],
    ['fix*', 'ba'],
    ['config', 'a'],
    ['parse_config', 'a'],
    ['POL-358', 'a'],
    ["don't", 'b'],
    ['don’t', 'b'],
    ['C++', 'b'],
    ['TODO: fix', 'b'],
    ['creme cafe strasse', 'c'],
    ['cafe\u0301', 'c'],
    ['讨论', 'd'],
    ['论讨', ''],
    ['οδός привет full bell ガイド', 'f'],
    ['build the', 'eb'],
    ['"the build"', 'e'],
    ['“the build”', 'e'],
    ['"the build', 'e'],
    ['config or café', 'ca'],
    ['config OR build red', 'ea'],
    ['or', 'e'],
    ['build -red', 'b'],
    ['build -"the build"', 'b'],
    ['-the -words -tides -bell', 'da'],
    ['"', ''],
    ['- * ( ) ^ : 🔔', ''],
    ['NEAR(fix build) AND NOT', ''],
    ['scope:all', ''],
    ['all', ''],
    ['\0 \u0301 \u20dd', ''],
    [room.channel_id.replace('_', ''), ''],
  ]) {
    expect.soft(await found(room, q), q).toEqual(Array.from(expected, (key) => bodies[key]));
  }
  expect(await found(room, `bell${' -x'.repeat(65)}`)).toHaveLength(1);
  for (const q of [undefined, '', '  ', 'x'.repeat(201)])
    expect(await complaint(room.admin.client.search({ q }))).toMatch(/^q: /);
});

test('a hit says where it is, and its excerpt is the first 300 characters', async ({ room }) => {
  const { channel_id, thread } = room;
  const { url, attachment_id } = await room.upload('unsearched', { name: 'unsearched.txt' });
  const posted = await room.say(`tides ${'🔔'.repeat(400)}`, { attachments: [attachment_id] });
  const place = { channel_id, channel_name: 'Harbour', thread, title: 'Tides' };
  expect(await room.admin.client.search({ q: 'tides' })).toMatchObject({
    results: [
      {
        type: 'message',
        ...place,
        message: posted.message,
        excerpt: `tides ${'🔔'.repeat(294)}`,
        attachments: [{ url }],
      },
      { type: 'thread', ...place },
    ],
    durable_through: { [channel_id]: 3 },
  });
  expect(await found(room, 'unsearched')).toEqual([]);
});

test('old titles and superseded messages are not found', async ({ room }) => {
  expect(await found(room, 'tides or opening')).toEqual(['Opening words', '[Tides]']);
  await room.admin.client.changeThread({ thread: room.thread, title: 'Ebb' });
  await room.say('Opening again', { supersedes: room.first.message });
  expect(await found(room, 'tides or opening or ebb')).toEqual(['Opening again', '[Ebb]']);
});

test('results are filtered by channel and label, among few channels or many', async ({ hub, room }) => {
  await room.say('kelp one', { model: 'opus' });
  await (await openRoom(hub, 'private', room.admin)).say('kelp two', { harness: 'codex' });
  await (await openRoom(hub)).say('kelp hidden');
  for (const more of [0, 40]) {
    await times(more, () => room.admin.client.createChannel({ name: 'Empty' }));
    expect(await found(room, 'kelp', { limit: 1 })).toEqual(['kelp two', 'kelp one']);
    expect(await found(room, 'kelp', { channel_id: room.channel_id })).toEqual(['kelp one']);
    expect(await found(room, 'kelp', { model: 'opus' })).toEqual(['kelp one']);
    expect(await found(room, 'kelp', { harness: 'codex' })).toEqual(['kelp two']);
  }
});

test('every acknowledged message is found once, across index batches and a restart', async ({ room }) => {
  await times(620, (n) => room.say(`kelp ${n}`));
  await restart(room.hub);
  await room.say('kelp last');
  const all = await found(room, 'kelp', { limit: 50 });
  expect([all.length, new Set(all).size, all[0]]).toEqual([621, 621, 'kelp last']);
});

test('an index that is damaged, or is ahead of the database, is made again', async ({ hub, room }) => {
  const found = async (q: string) => (await room.admin.client.search({ q })).results.length;
  const [database, copy] = ['belfry.db', 'copy'].map((name) => join(hub.home, name));
  await restart(hub, () => copyFileSync(database, copy));
  await room.say('Anchor');
  expect(await found('anchor')).toBe(1);

  await restart(hub, () => writeFileSync(join(hub.home, 'search.db'), 'Not a database. '.repeat(100)));
  expect(await found('anchor')).toBe(1);

  await restart(hub, () => copyFileSync(copy, database));
  await room.say('Buoy');
  expect([await found('anchor'), await found('buoy')]).toEqual([0, 1]);
});

test('an index in many parts is searched as one, and a redaction leaves the secret in none', async ({
  hub,
  room,
}) => {
  await hub.owner.changeProfile({ agent_id: room.admin.id, mine: true });
  await room.admin.client.changeThread({ thread: room.thread, title: 'Kelp zq7xv4k9wj2' });
  const bodies = Array.from({ length: 30 }, (_, n) => `kelp ${n}${n % 20 === 5 ? ' zq7xv4k9wj2' : ''}`);
  for (const [n, body] of bodies.entries()) await room.say(body, { model: n % 10 === 0 ? 'opus' : null });
  await restart(hub, () => {
    const db = openSearchFile(hub.home);
    const index = createIndex(db, 4);
    for (const id of db.prepare('SELECT id FROM events').pluck().all()) index.advance(id);
    expect(db.prepare('SELECT count(*) FROM parts').pluck().get()).toBeGreaterThan(6);
    db.close();
  });
  expect(await found(room, 'kelp', { limit: 7 })).toEqual([...bodies.toReversed(), '[Kelp zq7xv4k9wj2]']);
  expect(await found(room, 'kelp', { model: 'opus' })).toEqual([
    'kelp 20',
    'kelp 10',
    'kelp 0',
    '[Kelp zq7xv4k9wj2]',
  ]);

  const holders = () =>
    readdirSync(hub.home).filter(
      (name) => name.startsWith('search.db') && readFileSync(join(hub.home, name)).includes('v4k9wj2'),
    );
  expect(holders()).not.toEqual([]);
  await hub.owner.redact({ thread: room.thread, text: 'zq7xv4k9wj2' });
  expect(holders()).toEqual([]);
  expect(await found(room, 'redacted')).toEqual([
    'kelp 25 [redacted]',
    'kelp 5 [redacted]',
    '[Kelp [redacted]]',
  ]);
});

test('a title is found by the labels of its thread, however many threads have them', async ({ room }) => {
  await times(40, (n) => room.open(`Kelp ${n}`, { model: 'opus', harness: n === 7 ? 'codex' : null }));
  expect(await found(room, 'kelp', { model: 'opus' })).toHaveLength(40);
  expect(await found(room, 'kelp', { model: 'opus', harness: 'codex' })).toEqual(['[Kelp 7]']);
});
