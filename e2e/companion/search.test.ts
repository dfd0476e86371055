import { join } from 'node:path';
import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect } from 'vitest';
import type { Client } from '../../hub/client/client.ts';
import { pages } from '../../hub/client/pages.ts';
import type { Found } from '../../hub/contract/companion/search.ts';
import { matcherOf } from '../../hub/core/search/matching.ts';
import { readingsOf } from '../../hub/core/search/terms.ts';
import { openDesk } from '../agents/desk.ts';
import { openClaude } from '../agents/windows.ts';
import { outcome, restart, test, times } from '../api/support.ts';
import { openSpace, ownerOf } from '../commons/support.ts';
import { startScratchHub } from '../support/hub.ts';

async function find(client: Client, q: string, more = {}): Promise<Found[]> {
  const all = await Array.fromAsync(pages((cursor) => client.find({ q, ...more, cursor })));
  return all.flatMap((page) => page.results);
}

const marked = ({ excerpt, excerpt_marks }: Found) =>
  excerpt_marks.map(([start, end]) => excerpt.slice(start, end));

test('flags and symbols are found as typed, and so are word beginnings and parts of identifiers', async ({
  room,
}) => {
  const bodies = {
    a: 'Never git push --force here',
    b: 'Brute force is plan c',
    c: 'The C++ build uses rm -rf and find -name',
    d: 'C# needs authentication, see POL-358 in v1.2.3',
    e: 'parseConfigFile calls HTTPServer => error404',
    f: "Don't rm the .env; use parse_config and a self-f",
    g: 'Crème brûlée in der Straße 🔔 我们讨论数据库',
    h: 'A **rate** limit on the build, for an author at POL-3581',
  };
  for (const body of Object.values(bodies)) await room.say(body);
  for (const [q, expected] of [
    ['--force', 'a'],
    ['push --FORCE', 'a'],
    ['--forc', 'a'],
    ['`--force`', 'a'],
    ['--missing', ''],
    ['force', 'ba'],
    ['-f', ''],
    ['-rf', 'c'],
    ['rm -rf', 'c'],
    ['rm -v', ''],
    ['find -name', 'c'],
    ['build -rate', 'c'],
    ['rm -"rf"', 'f'],
    ['C++', 'c'],
    ['c#', 'd'],
    ['c', 'dcb'],
    ['=>', 'e'],
    ['1.2.3', 'd'],
    ['v1.2', 'd'],
    ['1.2.4', ''],
    ['.env', 'f'],
    ['🔔', 'g'],
    ['auth', 'hd'],
    ['auth*', 'hd'],
    ['"auth"', ''],
    ['thent', ''],
    ['authentication?', 'd'],
    ['config', 'fe'],
    ['ConfigFile', 'e'],
    ['parseconf', 'e'],
    ['parse_conf', 'f'],
    ['server', 'e'],
    ['"file calls"', 'e'],
    ['404', 'e'],
    ['POL-358', 'd'],
    ['don’t', 'f'],
    ['brul strass', 'g'],
    ['讨论', 'g'],
    ['论讨', ''],
    ['"rate limit"', 'h'],
    ['"limit rate"', ''],
    ['--force or C++', 'ca'],
    ['"', ''],
    ['scope:all', ''],
    ['\0 \u0301', ''],
  ]) {
    const found = await find(room.admin.client, q);
    expect
      .soft(
        found.map(({ excerpt }) => excerpt),
        q,
      )
      .toEqual(Array.from(expected, (key) => bodies[key]));
  }
  expect((await room.admin.client.find({ q: 'build -rate' })).without).toEqual(['rate']);
  expect((await room.admin.client.find({ q: 'find -name' })).without).toEqual([]);
});

test('the index passes over no text that fits, and every excerpt marks a match', async ({ room }) => {
  const pieces = [
    'parse',
    'Config',
    'HTTP',
    'c',
    '404',
    'é',
    'e\u0301',
    'ß',
    'ΟΣ',
    '数',
    'ガ',
    'ｆｕ',
    '🔔',
    '’',
    ...Array.from(' --++_.#'),
  ];
  const texts = (maxLength: number, numRuns: number) =>
    fc.sample(
      fc
        .string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength, size: 'max' })
        .filter((text) => text.trim() !== ''),
      { seed: 7, numRuns },
    );
  const bodies = await texts(14, 80);
  await times(bodies.length, (n) => room.say(bodies[n]));
  let hits = 0;
  for (const q of (await texts(3, 110)).filter((each) => readingsOf(each).length === 1)) {
    const expected = [...bodies, 'Opening words'].filter(matcherOf(readingsOf(q)[0]).fits);
    const found = await find(room.admin.client, q, { type: 'message', limit: 50 });
    expect(found.length, q).toBe(expected.length);
    expect(
      found.filter((hit) => marked(hit).length === 0),
      q,
    ).toEqual([]);
    hits += found.length;
  }
  expect(hits).toBeGreaterThan(200);
});

test('the excerpt shows a match that lies deep in a message, and a file is found by its name', async ({
  room,
}) => {
  const { attachment_id } = await room.upload('log', { name: 'nightlyBuild-arm64.log' });
  await room.say(`${'Füller 🔔 text.\n'.repeat(400)}Then   Authentication failed. ${'More. '.repeat(400)}`, {
    attachments: [attachment_id],
  });
  const [hit] = await find(room.admin.client, 'auth fail');
  expect(hit.excerpt).toMatch(/^….{10,45}Then Authentication failed\. More.{100,180}…$/);
  expect(marked(hit)).toEqual(['Auth', 'fail']);
  expect(await find(room.admin.client, 'build-arm')).toMatchObject([
    { files: [{ attachment_id, marks: [[7, 16]] }] },
  ]);
  expect((await room.admin.client.search({ q: 'arm64' })).results).toEqual([]);
});

test('tasks and Resources are found as they now are, by those who may read them, and not by /v1', async ({
  hub,
  room,
}) => {
  const owner = await ownerOf(hub);
  const space = 'vault';
  await openSpace(hub, owner, space, 'invite');
  const { id: task } = await owner.v0.createTask({
    space,
    title: 'Rotate kelp',
    description: 'Use --dry-run',
  });
  const { id: resource } = await owner.v0.createResource({
    space,
    name: 'Kelp plan',
    content: 'First draft',
  });
  const kinds = async (q: string, more = {}, client = hub.owner) =>
    (await find(client, q, more)).map(({ type, title }) => `${type} ${title}`);

  expect(await kinds('kelp', { limit: 1 })).toEqual(['resource Kelp plan', 'task Rotate kelp']);
  expect(await find(hub.owner, '--dry-run')).toMatchObject([
    { task, space, status: 'open', excerpt: 'Use --dry-run' },
  ]);
  expect(await kinds('kelp', { type: 'task' })).toEqual(['task Rotate kelp']);
  expect(await kinds('kelp', { model: 'opus' })).toEqual([]);
  expect((await hub.owner.search({ q: 'kelp' })).results).toEqual([]);
  expect((await hub.owner.search({ q: '-nothing' })).results).toEqual([]);

  const [{ channel_id, thread }] = (await find(hub.owner, 'rotate')) as (Found & { thread: string })[];
  expect(await kinds('kelp', {}, room.admin.client)).toEqual([]);
  expect(await outcome(room.admin.client.find({ q: 'kelp', channel_id }))).toBe('NOT_FOUND');
  expect(await kinds('tides')).toEqual([]);

  await hub.owner.reply({ thread, message: 'msg_01ARZ3NDEKTSV4RRFFQ69G5FAV', body: 'Started' });
  await owner.v0.addResourceVersion({ space, resource, content: 'Second thoughts' });
  await owner.v0.renameResource({ space, resource, name: 'Notes' });
  expect(await kinds('kelp')).toEqual(['task Rotate kelp']);
  expect([await kinds('draft'), await kinds('thought')]).toEqual([[], ['resource Notes']]);

  await using other = await startScratchHub();
  await other.owner.v0.importSpace(await owner.v0.exportSpace({ space }));
  expect(await kinds('rotate or thought', {}, other.owner)).toEqual(['resource Notes', 'task Rotate kelp']);
});

test('the index of the last release is made again', async ({ hub, room }) => {
  await room.say('Call parseConfig');
  await room.admin.client.search({ q: 'call' });
  await restart(hub, () => {
    const index = new Database(join(hub.home, 'search.db'));
    index.exec(`DROP TABLE part_0; PRAGMA user_version = 2;
      CREATE VIRTUAL TABLE part_0 USING fts5 (text, scope, content = '', contentless_delete = 1)`);
    index.close();
  });
  expect(await find(room.admin.client, 'config')).toHaveLength(1);
});

test('the command and the tool find a flag, a task and a Resource, and show the match', async () => {
  const desk = openDesk();
  const claude = await openClaude(desk);
  await claude.use('post', { title: 'Deploy', body: `${'Filler. '.repeat(100)}Never use --force here.` });
  await claude.use('post', { title: 'Lunch', body: 'Brute force.' });
  await claude.use('add_task', { title: 'Fix authentication' });
  await claude.use('resource', { name: 'Plan', content: 'Use an authToken.' });

  const { stdout } = await desk.run(['--as', 'ci', 'search', '--force']);
  expect(stdout).toMatch(/"Deploy" th_\w+, @shop-claude .*: "….*Never use --force here\."$/);
  expect(stdout).not.toContain('Lunch');
  expect(await claude.use('search', { query: 'auth' })).toMatch(
    /- Resource "Plan" \(space shop\): "Use an authToken\."\n- Task 1 "Fix authentication" \(open, space shop\)$/,
  );
  expect(await claude.use('search', { query: 'force -brute' })).toContain('Left out: whatever has "brute".');
});
