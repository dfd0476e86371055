import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import { startHub } from '../../hub/start.ts';
import { writeHistory } from '../bench/history.ts';
import { enterScene, REQUESTS } from '../bench/operations.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

const GROWING =
  'events|e|messages|m|threads|t|deliveries|addressees|a|thread_authors|label_stretches|thread_marks|left_unread|open_mail|o|follows|tasks|receipts|attachments|message_sync';

/** The steps that keep the busiest operations from growing with the data. */
const STEPS = [
  'COVERING INDEX events_by_channel (channel_id=?',
  'INDEX sqlite_autoindex_messages_1 (public_id=?)',
  'INDEX events_by_thread (thread_id=? AND channel_seq>? AND channel_seq<?)',
  'PRIMARY KEY (thread_id=? AND model=? AND harness=? AND stretch>?)',
  'INDEX deliveries_by_thread',
  'INDEX events_by_thread (thread_id=? AND channel_seq<?)',
  'COVERING INDEX events_by_channel (channel_id=? AND channel_seq>? AND channel_seq<?)',
  'PRIMARY KEY (family=? AND channel_id=? AND channel_seq>? AND channel_seq<?)',
  'INDEX threads_by_activity (channel_id=? AND state=? AND last_seq<?)',
  'INDEX threads_by_activity (channel_id=? AND state=? AND last_seq>?)',
  'COVERING INDEX deliveries_by_seat (seat_id=? AND state=?)',
  'PRIMARY KEY (thread_id=? AND root_id=?)',
  'INDEX tasks_by_move (channel_id=? AND status=?)',
  'COVERING INDEX tasks_by_status (channel_id=? AND status=? AND rowid<?)',
  'INDEX tasks_ready (channel_id=?)',
  'INDEX tasks_by_alarm',
];

test('no operation scans a table that grows, and the busiest use their indexes', async () => {
  const history = await writeHistory(scratchFolder(), 1000);
  const prepare = vi.spyOn(Database.prototype, 'prepare');
  const hub = await startHub({ home: join(history.home, 'data'), port: 0, env: {} });
  onTestFinished(hub.close);
  const scene = await enterScene(hub, history);
  const { seats } = scene;
  for (const request of Object.values(REQUESTS)) await request(scene);
  await seats.writer.sendMail({ message: newId('msg'), title: 'Wake', body: 'Up', to: ['behind'] });
  await seats.behind.fetchMail({ wait: 1 });
  const { v0 } = scene.agent;
  const space = 'shop';
  await v0.createTask({ space, title: 'Work', paths: ['src'] });
  const at = { space, task: (await v0.claimNextTask({ space })).id };
  await v0.postMessage({ ...at, body: 'On it' });
  await v0.submitResult({ ...at, summary: 'Done' });
  await scene.owner.v0.reviewTask({ ...at, decision: 'accept' });
  await scene.owner.markAllRead();
  await Promise.all([v0.getBoard({ space }), v0.listTaskFeed({ status: 'open' })]);

  const statements = new Set(
    prepare.mock.calls
      .map(([text]) => text)
      .filter((text) => /^\s*(SELECT|INSERT|UPDATE|DELETE|WITH)/.test(text)),
  );
  prepare.mockRestore();
  const db = new Database(join(history.home, 'data/belfry.db'), { readonly: true });
  const plans = [...statements].map((text) => {
    const named = Object.fromEntries([...text.matchAll(/@(\w+)/g)].map(([, name]) => [name, null]));
    const steps = db
      .prepare(`EXPLAIN QUERY PLAN ${text}`)
      .all(...(text.match(/\+\?/g) ?? []).map(() => null), named);
    return { text, plan: steps.map(({ detail }: any) => detail).join('\n') };
  });
  db.close();

  expect(plans.length).toBeGreaterThan(120);
  // A partial index holds only what is live, such as the tasks that are claimed.
  const scan = new RegExp(
    `^SCAN (${GROWING})\\b(?! USING (COVERING )?INDEX (tasks_by_(holder|alarm)|attachments_unbound|deliveries_of_invitations))`,
    'm',
  );
  // A max() that no index serves is shown as a bare search, and so is that of a table's own id.
  const bareSearch = new RegExp(`^SEARCH (${GROWING})$`, 'm');
  expect(
    plans.filter(({ text, plan }) => scan.test(plan) || (bareSearch.test(plan) && !text.includes('max(id)'))),
  ).toEqual([]);
  expect(STEPS.filter((step) => !plans.some(({ plan }) => plan.includes(step)))).toEqual([]);
});
