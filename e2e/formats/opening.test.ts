import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { startHub } from '../../hub/start.ts';
import { migrations } from '../../hub/store/migrations.ts';
import { listSnapshots } from '../../hub/store/snapshots.ts';
import { clone, WITH_GIT } from '../repository/support.ts';
import { SECRET_KEY } from '../support/hub.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { makeFixture, readAs, type Remembered } from './making.ts';

// Each folder here was written by a released Belfry, and never changes. Every later release must open it, whole.

const nameOf = (format: number): string => join(import.meta.dirname, `format-${format}`);
const KEPT = readdirSync(import.meta.dirname).flatMap(
  (name) => /^format-(\d+)$/.exec(name)?.slice(1).map(Number) ?? [],
);

if (process.env.BELFRY_NEW_FIXTURE && !KEPT.includes(migrations.length))
  test('makes the fixture', () => makeFixture(nameOf(migrations.length)));
else test('the present format has a fixture', () => expect(KEPT).toContain(migrations.length));

async function open(format, prepare = (_: string) => {}) {
  const remembered: Remembered = JSON.parse(readFileSync(join(nameOf(format), 'remembered.json'), 'utf8'));
  const home = scratchFolder();
  cpSync(join(nameOf(format), 'data'), home, { recursive: true });
  prepare(home);
  const hub = await startHub({
    home,
    port: 0,
    clock: () => remembered.now,
    secretKey: SECRET_KEY,
    ...WITH_GIT,
  });
  onTestFinished(hub.close);
  return { ...remembered, hub, home, as: (token) => createClient({ origin: hub.url, token }) };
}

test.for(KEPT)('a data folder of format %i answers as it did, and its work goes on', async (format) => {
  const { hub, keys, replies, as } = await open(format);
  for (const [path, reply] of Object.entries(replies))
    expect({ reply: await readAs(hub, keys.owner, path) }, path).toMatchObject({ reply });

  const { v0 } = as(keys.agent);
  const space = 'lab';
  const [{ id: task, result }] = (await v0.listTasks({ space, status: 'in_review' })).tasks;
  await v0.publishChange({ space, task, sha: result.sha });
  const copy = await clone(hub, space);
  await copy.git('fsck', '--strict');
  expect(await copy.git('ls-files')).toBe('README.md\nscale.txt');

  // It gets as far as the provider only if the secret has opened.
  const { id: ticket } = await v0.requestTicket({ space, connection: 'closed', path: '/items' });
  expect((await v0.executeTicket({ space, ticket })).problem).toContain('ECONNREFUSED');
  expect((await as(keys.owner).listLinks()).links).toMatchObject([{ queued: 1 }]);
  expect((await as(keys.owner).listSeats()).seats.length).toBeGreaterThan(2);
});

test('format 1, which is format 2 without its later tables, is migrated after a snapshot', async () => {
  const { hub, home, keys, replies, as } = await open(2, (folder) => {
    const db = new Database(join(folder, 'belfry.db'));
    for (const [, table] of [...migrations[1].matchAll(/CREATE TABLE (\w+)/g)].toReversed())
      db.exec(`DROP TABLE ${table}`);
    db.pragma('user_version = 1');
    db.close();
  });
  for (const [path, reply] of Object.entries(replies).filter(([each]) => each.startsWith('/v1/'))) {
    expect({ reply: await readAs(hub, keys.owner, path) }, path).toMatchObject({ reply });
  }
  expect(await as(keys.owner).v0.listConnections({ space: 'lab' })).toEqual({ connections: [] });
  expect(listSnapshots(home)).toMatchObject([{ kind: 'before-upgrade' }]);
});

test('mail that format 2 had as notified still is, and a read by label finds its old messages', async () => {
  const at = '2027-01-01T10:00:00.000Z';
  let told;
  const { keys, as } = await open(2, (folder) => {
    const db = new Database(join(folder, 'belfry.db'));
    told = db.prepare('SELECT * FROM deliveries JOIN messages ON id = event_id ORDER BY event_id').get();
    db.prepare(
      `UPDATE deliveries SET state = 'notified', changed_at = ? WHERE event_id = ? AND seat_id = ?`,
    ).run(at, told.event_id, told.seat_id);
    db.prepare(`UPDATE messages SET model = 'old' WHERE id = ?`).run(told.id);
    db.prepare(
      `INSERT INTO thread_authors SELECT thread_id, actor_id, 'old', ?, channel_seq FROM events WHERE id = ?`,
    ).run(told.harness ?? '', told.id);
    db.close();
  });
  const [owner, thread] = [as(keys.owner), told.thread_id];
  const { messages } = await owner.listDeliveries({ thread });
  expect(messages.find(({ message }) => message === told.public_id).deliveries).toContainEqual(
    expect.objectContaining({ agent_id: told.seat_id, state: 'notified' }),
  );
  expect((await owner.readThread({ thread, model: 'old' })).items).toMatchObject([
    { message: told.public_id },
  ]);
});
