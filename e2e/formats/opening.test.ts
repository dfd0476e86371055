import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { restoreFolder } from '../../hub/runtime/backup/restoring.ts';
import { startHub } from '../../hub/start.ts';
import { migrations } from '../../hub/store/migrations.ts';
import { listSnapshots } from '../../hub/store/snapshots.ts';
import { sql } from '../api/support.ts';
import { clone, WITH_GIT } from '../repository/support.ts';
import { SECRET_KEY } from '../support/hub.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { backUp, makeFixture, readAs, type Remembered } from './making.ts';

// Each folder here was written by a released Belfry, and never changes. Every later release must open it, whole.

const nameOf = (format: number): string => join(import.meta.dirname, `format-${format}`);
const KEPT = readdirSync(import.meta.dirname).flatMap(
  (name) => /^format-(\d+)$/.exec(name)?.slice(1).map(Number) ?? [],
);

if (process.env.BELFRY_NEW_FIXTURE && !KEPT.includes(migrations.length))
  test('makes the fixture', () => makeFixture(nameOf(migrations.length)));
else test('the present format has a fixture', () => expect(KEPT).toContain(migrations.length));

function copyOf(format) {
  const home = scratchFolder();
  cpSync(join(nameOf(format), 'data'), home, { recursive: true });
  return home;
}

async function open(format, home = copyOf(format)) {
  const remembered: Remembered = JSON.parse(readFileSync(join(nameOf(format), 'remembered.json'), 'utf8'));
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
  const { hub, home, keys, replies, as } = await open(format);
  if (format < migrations.length) expect(listSnapshots(home)).toMatchObject([{ kind: 'before-upgrade' }]);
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
  expect((await v0.executeTicket({ space, ticket })).problem).toContain('nothing listens there');
  expect((await as(keys.owner).listLinks()).links).toMatchObject([{ queued: 1 }]);
  expect((await as(keys.owner).listSeats()).seats.length).toBeGreaterThan(2);
});

test.for(KEPT)('a backup of format %i restores whole over the data that went on from it', async (format) => {
  const home = copyOf(format);
  // The last event of a format-3 hub was often about a seat, and the upgrade deletes those.
  const log = (type) =>
    sql(
      { home },
      'INSERT INTO events (type, weight, created_at) SELECT ?, 0, max(created_at) FROM events',
      type,
    );
  if (format === 3) log('seat_changed');
  const file = await backUp(home);
  log('setup_changed');
  await (await open(format, home)).hub.close();
  await restoreFolder(home, file, () => {});

  const { hub, keys, replies, as } = await open(format, home);
  // A restore ends invitations and tickets, and logs that in each channel. Threads and files stay as they were.
  const kept = Object.entries(replies).filter(([path]) => /^\/v1\/(threads|attachments)\//.test(path));
  expect(kept.length).toBeGreaterThan(10);
  for (const [path, reply] of kept) {
    const items = Object(reply).data?.items;
    expect({ reply: await readAs(hub, keys.owner, path) }, path).toMatchObject({
      reply: items ? { data: { items } } : reply,
    });
  }
  await (await clone(hub, 'lab')).git('fsck', '--strict');
  expect((await as(keys.owner).listSeats()).seats.length).toBeGreaterThan(2);
});
