import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { authenticate } from '../../hub/agent/context.ts';
import { createClient } from '../../hub/client/client.ts';
import { clientForKey, newSecretKey } from '../../hub/client/keys.ts';
import { findHub } from '../../hub/client/local.ts';
import { listSnapshots } from '../../hub/store/snapshots.ts';
import { openDesk } from '../agents/desk.ts';
import { outcome } from '../api/support.ts';
import { serve } from './hub-process.ts';
import { check, openLedger, post } from './ledger.ts';

test('a backup made under load restores whole on another computer, and a client that was further on misses nothing', async () => {
  const desk = openDesk();
  const hub = await serve(desk.data);
  const ledger = await openLedger(hub.owner);
  const { channel_id } = ledger;
  const secretKey = newSecretKey();
  const reader = clientForKey({ origin: hub.url }, secretKey);
  await reader.join({ code: (await hub.owner.createInvite({ channel_id })).url });
  const { url: invitation } = await hub.owner.createInvite({ channel_id });
  const { key } = await hub.owner.createKey({ label: 'leaked later' });
  for (let n = 0; n < 10; n++) await post(ledger, hub.owner, 'file');

  const before = ledger.writes.length;
  const file = join(desk.home, 'my backup');
  let writing = true;
  const writers = ['plain', 'plain', 'plain', 'file'].map(async (kind: any) => {
    while (writing) await post(ledger, hub.owner, kind);
  });
  await desk.json('backup', file);
  writing = false;
  await Promise.all(writers);
  expect(new Set(ledger.writes.map(({ state }) => state))).toEqual(new Set(['acknowledged']));
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const { seq: position } = await post(ledger, hub.owner);
  const { cursor } = await hub.owner.listChanges();

  const elsewhere = openDesk();
  await elsewhere.json('restore', file, '--yes');
  expect(existsSync(join(elsewhere.data, 'hub.json'))).toBe(false);
  const { owner, url } = await serve(elsewhere.data);
  const { stdout: listed } = await elsewhere.run(['key', 'list']);
  expect(listed).toMatch(/^Off since the restore.*leaked later \(key\)/s);
  await elsewhere.json('key', 'enable', /ag_\S+/.exec(listed)[0]);
  for (const write of ledger.writes.slice(before)) write.state = 'unknown';
  const next = await post(ledger, owner, 'file');
  await check({ ...ledger, gaps: 2 }, owner, elsewhere.data);

  const returned = clientForKey({ origin: url }, secretKey);
  const { headers } = await returned.pollInbox({ positions: { [channel_id]: position } });
  expect(headers).toMatchObject([
    { type: 'possibly_lost' },
    { type: 'invite_revoked' },
    { type: 'invite_revoked' },
    { message: next.message },
  ]);
  expect((await owner.listChanges({ after: cursor })).changes.at(-1).type).toBe('message_posted');
  expect(await outcome(returned.join({ code: invitation.split('/').at(-1) }))).toBe('INVITE_UNAVAILABLE');
  const keyed = createClient({ origin: url, token: key });
  expect(await outcome(keyed.getMe())).toBe('UNAUTHENTICATED');
  await elsewhere.json('key', 'enable', 'Leaked later');
  expect(await outcome(keyed.getMe())).toBe('ok');
});

test('no number is given out twice, however often one backup is restored', async () => {
  const desk = openDesk();
  const file = join(desk.home, 'backup.tar');
  writeFileSync(join(desk.shop, 'plan.md'), 'First');
  await desk.json('--as', 'ann', 'resource', 'Plan', '--file', 'plan.md');
  await desk.json('backup', file);
  const rounds = [];
  for (const content of ['Second', 'Third', 'Fourth']) {
    const { client } = await authenticate(await reachHubOf(desk), { folder: desk.shop, as: 'ann' });
    const space = 'shop';
    const { id, channel_seq } = await client.v0.postMessage({ space, body: 'Hello' });
    const [{ id: resource }] = (await client.v0.listResources({ space })).resources;
    rounds.push([
      id,
      channel_seq,
      (await client.v0.createTask({ space, title: 'Work' })).id,
      (await client.v0.proposePin({ space, resource, rationale: 'Good' })).id,
      Number((await client.v0.addResourceVersion({ space, resource, content })).current_version),
    ]);
    expect((await desk.run(['restore', file, '--yes'])).exitCode).toBe(5);
    await desk.stopHub();
    await desk.json('restore', file, '--yes');
  }
  for (const [index, round] of rounds.slice(1).entries())
    expect(round.filter((number, which) => number <= rounds[index][which])).toEqual([]);
});

async function reachHubOf(desk) {
  await desk.json('seats');
  return findHub(desk.data);
}

async function backedUp() {
  const desk = openDesk();
  const file = join(desk.home, 'backup.tar');
  writeFileSync(join(desk.shop, 'log.txt'), 'the attached words');
  await desk.json('--as', 'ann', 'post', '--title', 'Kept', '--attach', 'log.txt', 'the kept words');
  await desk.json('backup', file);
  await desk.json('--as', 'ann', 'post', '--title', 'Later', 'the later words');
  await desk.stopHub();
  const found = async () =>
    (await desk.json<any>('--as', 'ann', 'search', 'words')).results.map(({ title }) => title);
  return { desk, file, found };
}

test('a backup that is cut short, altered or no backup at all is refused, and nothing is changed', async () => {
  const { desk, file, found } = await backedUp();
  const whole = readFileSync(file);
  const altered = (words) =>
    Buffer.from(whole.toString('latin1').replace(words, words.toUpperCase()), 'latin1');
  for (const bytes of [
    whole.subarray(0, whole.length / 2),
    whole.subarray(0, -2048),
    altered('the kept words'),
    altered('the attached words'),
    'notes',
    '',
  ]) {
    writeFileSync(file, bytes);
    expect(await desk.run(['restore', file, '--yes'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/not a (whole )?Belfry backup|cannot be used/),
    });
  }
  writeFileSync(file, whole);
  expect((await desk.run(['restore', file])).stderr).toMatch(/is a backup, as of \w+ \d+, \d{4}.*Add --yes/s);
  expect(await found()).toEqual(['Later', 'Kept']);

  expect((await desk.run(['backup', join(desk.shop, 'log.txt')])).stderr).toContain('is not a Belfry backup');
  await desk.json('backup', file);
  for (const command of ['backup', 'restore'])
    expect((await desk.run([command, file], { env: { CLAUDECODE: '1' } })).stderr).toContain(
      'acts as the human',
    );
});

test('a damaged database is refused with the command that mends it, and a restore can be undone', async () => {
  const { desk, found } = await backedUp();
  const database = join(desk.data, 'belfry.db');
  const whole = readFileSync(database);
  writeFileSync(database, Buffer.from(whole).fill(1, whole.length / 2));
  const { stderr } = await desk.run(['seats']);
  const [, snapshot] = /is damaged.*belfry restore "(.*)"/.exec(stderr);
  await desk.json('restore', snapshot, '--yes');
  expect(await found()).toEqual(['Kept']);

  await desk.json('--as', 'ann', 'post', '--title', 'Newest', 'the newest words');
  await desk.json('stop');
  await desk.json('restore', snapshot, '--yes');
  await desk.json('restore', listSnapshots(desk.data)[0].path, '--yes');
  expect(await found()).toEqual(['Newest', 'Kept']);
});

test.each([0, 1, 2, 3])(
  'a restore that a crash stopped after %i moves is finished by the next start',
  async (moves) => {
    const { desk, found } = await backedUp();
    const restored = join(desk.data, 'restored');
    cpSync(listSnapshots(desk.data)[0].path, restored, { recursive: true });
    mkdirSync(join(restored, 'replaced'));
    const steps = [
      ['attachments', 'restored/replaced/attachments'],
      ['restored/attachments', 'attachments'],
      ['belfry.db', 'restored/replaced/belfry.db'],
    ];
    for (const [from, to] of steps.slice(0, moves)) renameSync(join(desk.data, from), join(desk.data, to));
    expect(await found()).toEqual(['Kept']);
    expect([
      existsSync(restored),
      readdirSync(join(desk.data, 'attachments')).length,
      listSnapshots(desk.data)[0].kind,
    ]).toEqual([false, 1, 'before-restore']);
  },
);
