import { beforeAll, expect, test } from 'vitest';
import { inspect } from '../../hub/harnesses/setup/inspect.ts';
import { CLIS } from './box/clis.ts';
import { belfry, connectedDesk, exchange, seatOf, use, wakesOf } from './support/belfry.ts';
import type { Desk } from './support/desk.ts';
import { openClaude, openCodex, type Window } from './support/windows.ts';

// One working day at one desk: each test goes on from the last.
let desk: Desk;
let claude: Window;
let codex: Window;

beforeAll(async () => {
  desk = await connectedDesk();
  claude = await openClaude(desk, 'claude');
  codex = await openCodex(desk);
});

test('Claude posts; the idle Codex wakes, reads and replies; the idle Claude wakes', async () => {
  expect((await codex.prompt('Good morning')).news).toContain('@shop-codex');
  await exchange(desk, claude, codex, 'shop-codex', 'first');
  expect([wakesOf(desk, claude), wakesOf(desk, codex)]).toEqual([1, 1]);
  for (const handle of ['shop-claude', 'shop-codex']) {
    expect(await seatOf(desk, handle)).toMatchObject({
      presence: 'open',
      unfetched: 0,
      fetched: 0,
      notices: 1,
    });
  }
});

test('Codex adds a task; Claude claims and submits it; the idle Codex wakes and reviews it', async () => {
  await use(codex, 'add_task', { title: 'Round once' });
  expect(await use(claude, 'claim')).toContain('Task 1 "Round once": claimed by you');
  const reviewed = desk.model
    .next(({ window, news }) => window === 'codex' && news.includes('for you to review'))
    .then(() => codex.nextTurn());
  await Promise.all([reviewed, use(claude, 'submit', { task: 1, summary: 'It rounds once.' })]);
  expect(await use(claude, 'tasks', { task: 1 })).toContain('done (reviewed)');
  expect([wakesOf(desk, claude), wakesOf(desk, codex)]).toEqual([1, 2]);
});

test('once Codex trusts the hooks, nothing is reported to hold a wake', async () => {
  const { harnesses } = await inspect(desk.data, desk.env);
  expect(harnesses.flatMap(({ holds }) => holds)).toEqual([]);
  expect(new Set(harnesses.flatMap(({ parts }) => parts.map(({ state }) => state)))).toEqual(
    new Set(['present']),
  );
});

test('a resumed Codex has its seat, and is woken', async () => {
  await codex.quit();
  codex = await openCodex(desk, 'resume', '--last');
  expect(await use(codex, 'whoami')).toMatch(/@shop-codex(?!-)/);
  await exchange(desk, claude, codex, 'shop-codex', 'resumed');
});

test('after /clear, mail for Codex wakes the new conversation and not the old', async () => {
  await codex.type('/clear');
  await codex.shows(/^(?![^]*Finished)[^]*mock default/);
  expect(await use(codex, 'whoami')).toMatch(/@shop-codex(?!-)/);
  // The exchange waits for the answer to appear in the window, where the old conversation's would not.
  await exchange(desk, claude, codex, 'shop-codex', 'cleared');
});

test('mail waits for a closed Claude, and wakes it when it is resumed', async () => {
  await claude.quit();
  await expect.poll(() => seatOf(desk, 'shop-claude')).toMatchObject({ presence: 'closed' });
  await use(codex, 'post', { title: 'Later', to: ['shop-claude'], body: 'Ping later' });
  const answered = desk.model.next(({ window, news }) => window === 'codex' && news.includes('> Pong later'));
  claude = await openClaude(desk, 'claude', { args: ['--continue'] });
  await answered;
  expect((await belfry<unknown[]>(desk, 'seats')).length).toBe(Object.keys(CLIS).length);
});
