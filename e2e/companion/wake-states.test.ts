import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { showPeers } from '../../hub/agent/self-views.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../hub/contract/limits.ts';
import { test } from '../api/support.ts';
import { script, takeSeat } from './support.ts';
import { later, openQuietWindow, seatOf } from './waking.ts';

const PROMPT = { kind: 'permission', tool: 'Bash', command: 'make', folder: '/' };
const cards = async (hub) => (await hub.owner.listNeeds()).needs.map(({ kind }) => kind);

/** A window in this state that has been sent one notice. */
async function notified(hub, report) {
  const [window, ann] = [await openQuietWindow(hub), await script(hub, 'ann')];
  await window.report(report);
  const { recipients } = await ann.send({ to: ['claude'] });
  const noticesAfter = async (milliseconds) => {
    await later(hub, milliseconds);
    return (await seatOf(hub, window)).notices;
  };
  await expect.poll(() => noticesAfter(0)).toBe(1);
  return { window, ann, told: recipients[0].outlook.text, noticesAfter };
}

test.for([
  [{ state: 'working' }, 'is working, and will see it after this turn', 'working', []],
  [{ state: 'working', prompt: PROMPT }, 'is blocked on a prompt', 'blocked on a prompt', ['prompt']],
  [
    {
      state: 'failed',
      failure: { code: 'usage_limit', resets_at: new Date(Date.now() + DAY).toISOString() },
    },
    'has stopped on an error',
    'stopped on an error',
    ['agent_failed'],
  ],
])(
  'state %#: the sender is told, the notice is not repeated, and no card says otherwise',
  async ([report, words, inWho, kinds], { hub }) => {
    const { ann, told, noticesAfter } = await notified(hub, report);
    expect(told).toContain(words);
    expect(await noticesAfter(HOUR)).toBe(1);
    expect(await cards(hub)).toEqual(kinds);
    expect(showPeers((await ann.client.listPeers()).peers, 'ann')).toContain(
      `@shop-claude (shop, ${inWho as string})`,
    );
  },
);

test('an idle window with unfetched mail is told three times more, and then the human is', async ({
  hub,
}) => {
  const { window, ann, noticesAfter } = await notified(hub, { state: 'working' });
  await later(hub, HOUR);
  await window.report({ state: 'idle' });
  const { seats, recheck_at } = await hub.owner.listSeats();
  expect(Date.parse(recheck_at) - Date.parse(seats[0].state_since)).toBe(30 * SECOND);
  expect(await cards(hub)).toEqual([]);
  const counts = [];
  for (const seconds of [15, 15, 45, 15, 120, 3600]) counts.push(await noticesAfter(seconds * SECOND));
  expect(counts).toEqual([1, 2, 2, 3, 4, 4]);
  expect((await hub.owner.listNeeds()).needs).toMatchObject([
    { kind: 'stuck', seat: { outlook: { code: 'unanswered', idle: true } } },
  ]);

  await ann.send({ to: ['claude'], body: 'Newer' });
  expect([await noticesAfter(0), await noticesAfter(DAY)]).toEqual([5, 5]);
  await window.client.fetchMail();
  await ann.send({ to: ['claude'], body: 'Afresh' });
  expect([await noticesAfter(0), await noticesAfter(30 * SECOND)]).toEqual([6, 7]);
});

test('a window whose turn hit a usage limit is told again when the limit has ended', async ({ hub }) => {
  const failure = { code: 'usage_limit', resets_at: new Date(hub.now() + HOUR).toISOString() };
  const { noticesAfter } = await notified(hub, { state: 'failed', failure });
  expect([await noticesAfter(59 * MINUTE), await noticesAfter(2 * MINUTE)]).toEqual([1, 2]);
});

test('past its project’s token budget nothing wakes an agent, until the next day or a higher budget', async ({
  hub,
}) => {
  const { window, ann, noticesAfter } = await notified(hub, { state: 'unknown' });
  async function spendAndPost(id) {
    await window.client.fetchMail();
    const at = new Date(hub.now()).toISOString();
    await window.report({ responses: [{ id, at, input: 1000, output: 0, cached: 0 }] });
    return (await ann.send({ to: ['claude'], body: id })).recipients[0].outlook;
  }
  // From noon, so that no day ends by chance.
  await later(hub, new Date(hub.now() + DAY).setHours(12) - hub.now());
  await hub.owner.setTokenBudget({ project: 'shop', budget: 1000 });
  const { text, until } = await spendAndPost('one');
  expect(text).toContain('its project has used its tokens for today');
  expect([await noticesAfter(HOUR), await cards(hub)]).toEqual([1, ['token_budget']]);
  expect(await hub.owner.listSeats()).toMatchObject({ recheck_at: until });
  expect(await noticesAfter(12 * HOUR)).toBe(2);

  expect(await spendAndPost('two')).toMatchObject({ code: 'token_budget', woken: false });
  await hub.owner.setTokenBudget({ project: 'shop', budget: 2000 });
  await expect.poll(() => seatOf(hub, window)).toMatchObject({ notices: 3 });
});

test('a window whose tool tells nothing is not told again', async ({ hub }) => {
  const { noticesAfter } = await notified(hub, { state: 'unknown' });
  expect([await noticesAfter(HOUR), await cards(hub)]).toEqual([1, ['stuck']]);
});

test('a repeat waits for a pause and for a cadence', async ({ hub }) => {
  const { window, noticesAfter } = await notified(hub, { state: 'idle' });
  await hub.owner.changeSeat({ agent_id: window.id, paused: true });
  expect(await noticesAfter(MINUTE)).toBe(1);
  await hub.owner.changeSeat({ agent_id: window.id, paused: false, mode: 'cadence', cadence_seconds: 600 });
  expect([await noticesAfter(8 * MINUTE), await noticesAfter(MINUTE)]).toEqual([1, 2]);
});

test('a notice whose turn the user stopped is not repeated', async ({ hub }) => {
  const { window, noticesAfter } = await notified(hub, { state: 'idle' });
  await window.report({ state: 'working', asked: 'Belfry notice 1: you have mail.', by_notice: true });
  await window.report({ state: 'idle', interrupted: true });
  expect(await noticesAfter(HOUR)).toBe(1);
});

test('a wake command, which may type into the window, waits until its dialog has gone', async ({ hub }) => {
  const [window, ann] = [await openQuietWindow(hub), await script(hub, 'ann')];
  await hub.owner.changeSeat({ agent_id: window.id, wake_command: 'exit 0' });
  await window.report({ state: 'working', prompt: PROMPT });
  await ann.send({ to: ['claude'] });
  await hub.owner.wakeSeat({ agent_id: window.id });
  await later(hub, HOUR);
  expect(await seatOf(hub, window)).toMatchObject({ notices: 0, outlook: { code: 'blocked' } });

  await window.report({ state: 'working' });
  await expect.poll(() => seatOf(hub, window)).toMatchObject({ notices: 1 });
});

test('a tool’s own queue gets no repeat while the user has paused it', async ({ hub }) => {
  const window = { harness: 'codex', conversation: 'one', adapter: 'codex' };
  const [codex, ann] = [await takeSeat(hub, { window }), await script(hub, 'ann')];
  const report = (told) => hub.owner.reportActivity({ folder: `${hub.home}/shop`, window, report: told });
  await hub.owner.changeSeat({ agent_id: codex.id, wake_command: 'exit 0' });
  await report({ state: 'working', asked: 'Build it' });
  await ann.send({ to: ['codex'] });
  await report({ state: 'idle', interrupted: true });
  await later(hub, HOUR);
  expect(await seatOf(hub, codex)).toMatchObject({ notices: 1, outlook: { code: 'unanswered' } });

  await report({ state: 'working', asked: 'Go on' });
  await report({ state: 'idle' });
  await later(hub, MINUTE);
  await expect.poll(() => seatOf(hub, codex)).toMatchObject({ notices: 2 });
});

test('`who` names a peer’s branch and task', async ({ hub }) => {
  const [window, ann] = [await openQuietWindow(hub), await script(hub, 'ann')];
  writeFileSync(join(hub.home, 'shop/.git/HEAD'), 'ref: refs/heads/fix-cart\n');
  await window.report({ state: 'idle' });
  await window.client.v0.createTask({ space: 'shop', title: 'Fix the cart' });
  await window.client.v0.claimNextTask({ space: 'shop' });
  expect(showPeers((await ann.client.listPeers()).peers, 'ann')).toContain(
    '@shop-claude (shop, idle, branch "fix-cart", task 1 "Fix the cart")',
  );
});
