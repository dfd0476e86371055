import { cpSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { startHub } from '../../hub/start.ts';
import { migrate, migrations } from '../../hub/store/migrations.ts';
import { sql } from '../api/support.ts';
import { SECRET_KEY } from '../support/hub.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

function releasedData() {
  const home = scratchFolder();
  cpSync(join(import.meta.dirname, '../formats/format-3/data'), home, { recursive: true });
  return home;
}

async function start(home) {
  const env = { HOME: home, PATH: '', BELFRY_SYSTEM_PATH: '' };
  const hub = await startHub({ home, port: 0, secretKey: SECRET_KEY, env });
  onTestFinished(hub.close);
  return createClient({ origin: hub.url, token: hub.token });
}

test('a project of format 3 keeps its seats and can then move, and an unapproved key gives up a seat’s handle', async () => {
  const [home, work] = [releasedData(), scratchFolder()];
  mkdirSync(join(work, 'old/.git'), { recursive: true });
  const [name] = sql({ home }, 'SELECT name FROM projects');
  sql({ home }, 'UPDATE projects SET root = ? WHERE name = ?', join(work, 'old/.git'), name);
  sql({ home }, `UPDATE members SET handle = ? WHERE handle = 'guest'`, `${String(name)}-gemini`);
  const seats = sql({ home }, 'SELECT id FROM seats WHERE project = ? ORDER BY rowid', name);

  const owner = await start(home);
  expect((await owner.listProjects()).projects).toContainEqual(
    expect.objectContaining({
      name,
      seats: seats.length,
      folders: [{ path: join(work, 'old'), remote: null, missing: false }],
    }),
  );
  await owner.takeSeat({ folder: join(work, 'old'), as: 'ci' });
  renameSync(join(work, 'old'), join(work, 'new'));
  const window = { harness: 'gemini-cli', key: 'one' };
  expect(await owner.takeSeat({ folder: join(work, 'new'), window })).toMatchObject({
    handle: `${String(name)}-gemini`,
  });
  expect((await owner.listProfiles()).members.map(({ handle }) => handle)).toContain(
    `${String(name)}-gemini.unapproved`,
  );
});

const RENAMED = {
  last_post: 'message_id',
  last_post_gist: 'content_hash',
  notice_through: 'sending_through',
  noticed_through: 'notified_through',
  told_through: 'reported_through',
  wake_asked: 'test_requested',
  last_looked_at: 'inbox_checked_at',
  looked_through: 'checked_at_event',
};

test('a seat of format 3 keeps every value: its notice, its Codex session and its wake command', async () => {
  const home = releasedData();
  const db = new Database(join(home, 'belfry.db'));
  const ago = (seconds) => new Date(Date.now() - seconds * 1000).toISOString();
  const [codex, commanded, closed] = db.prepare('SELECT id FROM seats').pluck().all();
  // No two columns have the same value, so one that is copied to the wrong place shows.
  const values = {
    harness: 'codex',
    presence: 'open',
    conversation: 'codex thread-1',
    window_key: 'key',
    pid: process.pid,
    adapter: 'codex',
    codex_home: '/home/né "x"/.codex',
    last_heard_at: ago(1),
    doing: 'Testing',
    doing_at: ago(2),
    note: 'A note',
    last_post: 'msg_1',
    last_post_gist: 'hash',
    notices: 7,
    notice_at: ago(3),
    notice_through: 14,
    noticed_through: 13,
    told_through: 12,
    looked_through: 11,
    told_at: ago(4),
    last_looked_at: ago(5),
    failures: 2,
    problem: 'It broke',
    retry_at: ago(6),
    hour_ends_at: ago(-600),
    hour_wakes: 3,
    wakes_caused: 4,
  };
  const assignments = Object.keys(values)
    .map((column) => `${column} = @${column}`)
    .join();
  db.prepare(`UPDATE seats SET ${assignments} WHERE id = ?`).run(values, codex);
  db.prepare(`UPDATE seats SET wake_command = 'resume me', paused = 1 WHERE id = ?`).run(commanded);
  // No notice can reach a closed window, so this test sends none.
  db.prepare(`UPDATE seats SET wake_asked = 1, presence = 'closed' WHERE id = ?`).run(closed);
  const before = db.prepare<[], any>('SELECT * FROM seats ORDER BY id').all();
  migrate(db, 3, migrations);
  const after = db
    .prepare(
      'SELECT * FROM seats JOIN seat_sessions USING (id) JOIN wake_states USING (id) LEFT JOIN last_posts ON seat_id = id ORDER BY id',
    )
    .all();
  db.close();

  expect(after).toMatchObject(
    before.map(({ codex_home, ...seat }) => ({
      ...Object.fromEntries(
        Object.entries(seat).map(([column, value]) => [RENAMED[column] ?? column, value]),
      ),
      ...(!seat.last_post_gist && { message_id: null }),
      ...(seat.id === codex && { adapter: 'queue', wake_data: JSON.stringify({ codex_home }) }),
    })),
  );
  const owner = await start(home);
  const window = {
    harness: 'codex',
    conversation: 'thread-1',
    adapter: 'codex',
    codex_home: values.codex_home,
  };
  expect(await owner.takeSeat({ folder: home, window })).toMatchObject({ agent_id: codex });
  const seats = Object.fromEntries((await owner.listSeats()).seats.map((seat) => [seat.agent_id, seat]));
  expect(seats).toMatchObject({
    [String(codex)]: {
      adapter: 'codex',
      notices: 7,
      notice_at: values.notice_at,
      outlook: { code: 'has_notice' },
    },
    [String(commanded)]: { adapter: 'command', wake_command: 'resume me' },
  });
});

test('the events about seats leave the log, and every cursor into it goes on working', async () => {
  const home = releasedData();
  const [last] = sql(
    { home },
    `INSERT INTO events (type, weight, created_at) SELECT 'seat_changed', 0, max(created_at) FROM events RETURNING id`,
  ) as number[];
  const old = () => sql({ home }, `SELECT id FROM events WHERE type = 'seat_changed'`) as number[];
  const [first] = old();
  expect(first).toBeLessThan(last);

  const owner = await start(home);
  expect(old()).toEqual([last]);
  await owner.pauseWakes({ paused: true });
  const heard = async (after) => (await owner.listChanges({ after })).changes.map(({ type }) => type);
  expect(await heard(first)).toEqual(expect.arrayContaining(['seat_changed', 'wakes_paused']));
  expect(await heard(last)).toContain('wakes_paused');
});
