import { expect } from 'vitest';
import { openSession } from '../companion/sessions.ts';
import { openWindow } from '../companion/support.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

const seatOf = async (hub, { id }) =>
  (await hub.owner.listSeats()).seats.find(({ agent_id }) => agent_id === id);

test('the list says what each agent does; one is paused, renamed and retired, and all are paused', async ({
  hub,
  page,
}) => {
  const [claude, codex] = [await openWindow(hub, 'claude-code'), await openWindow(hub, 'codex')];
  await signIn(page, hub, '/agents');
  await claude.client.describeSelf({ doing: 'Fixing the cart' });
  await claude.send({ to: ['codex'] });
  const row = (name) => page.getByRole('main').getByRole('link', { name });
  await expectPage(row('shop-claude')).toContainText(/Unknown.*Fixing the cart/);
  await expectPage(row('shop-codex')).toContainText('1 pending');

  await page.getByRole('button', { name: 'Pause all wakes' }).click();
  await expectPage(page.getByText('All wakes are paused.')).toBeVisible();
  await audit(page);
  await page.getByRole('button', { name: 'Resume wakes' }).click();

  await row('shop-codex').click();
  await page.getByRole('switch', { name: 'Pause' }).click();
  await expectPage(page.getByText('you have paused it').first()).toBeVisible();
  await page.getByRole('button', { name: 'Rename' }).click();
  await page.getByLabel('Handle').fill(' Code Reviewer ');
  await page.keyboard.press('Enter');
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('code-reviewer');
  await page.getByRole('button', { name: 'Retire…' }).click();
  await page.getByRole('button', { name: 'Retire', exact: true }).click();
  await expect.poll(() => seatOf(hub, codex)).toMatchObject({ presence: 'retired', handle: 'code-reviewer' });
});

test('an agent with a key of its own is given text, and can be revoked', async ({ hub, page }) => {
  const { id, client } = await hub.agent('scout');
  await signIn(page, hub, `/agents/${id}`);
  await expectPage(page.getByRole('group', { name: 'For its instructions' })).toContainText('wait=60');
  await page.getByRole('button', { name: 'Revoke…' }).click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expectPage(page.getByRole('button', { name: 'Restore…' })).toBeVisible();
  await expect(client.getMe()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});

const rowsOf = (page) => page.getByRole('region', { name: 'Agents' }).getByRole('link');

test('what needs a look comes first, follows each change, and is counted in the sidebar', async ({
  hub,
  page,
}) => {
  const agents = [];
  for (const tool of ['idle', 'busy', 'done', 'broke', 'asks']) agents.push(await openSession(hub, tool));
  const [idle, busy, done, broke, asks] = agents;
  const { id: task } = await hub.owner.v0.createTask({ space: 'shop', title: 'Fix the cart' });
  await busy.client.v0.claimTask({ space: 'shop', task });
  await idle.report({ state: 'idle' });
  for (const each of [busy, done, broke])
    await each.report({ state: 'working', asked: 'Look at <b>totals</b>' });
  await done.report({ state: 'idle', last_words: 'It rounds once now.' });
  await broke.report({ state: 'failed', failure: { code: 'usage_limit' } });
  const prompt = await asks.ask();
  await signIn(page, hub, '/agents');
  await expectPage(rowsOf(page)).toHaveText([
    /shop-asks.*Blocked.*rm -rf build/,
    /shop-broke.*Failed.*usage limit/,
    /shop-done.*Finished.*It rounds once now/,
    /shop-busy.*Working.*Look at <b>totals<\/b>.*Fix the cart/,
    /shop-idle.*Idle/,
  ]);
  await expectPage(page.getByRole('link', { name: 'Agents 1 working 1 blocked' })).toBeVisible();
  await audit(page);

  await page.keyboard.press('/');
  await page.keyboard.type('CART');
  await expectPage(rowsOf(page)).toHaveText([/shop-busy/]);
  await page.keyboard.press('Escape');

  await rowsOf(page).filter({ hasText: 'shop-done' }).click();
  await expectPage(page.getByRole('region', { name: 'Recent turns' })).toContainText(
    /finished.*Look at.*It rounds once now/,
  );
  await audit(page);
  await page.keyboard.press('Escape');
  await expectPage(rowsOf(page).filter({ hasText: 'shop-done' })).toContainText('Idle');

  await rowsOf(page).first().click();
  await page.getByRole('button', { name: 'Allow once' }).click();
  expect(await prompt.answer).toEqual({ decision: 'allow' });
  await page.getByText('Your answers to its prompts').click();
  await expectPage(page.getByRole('listitem').filter({ hasText: 'Allowed once' })).toContainText(
    'rm -rf build',
  );
});

test('a change of state reaches its row while the list of agents is still on its way', async ({
  hub,
  page,
}) => {
  const agent = await openSession(hub);
  await agent.report({ state: 'idle' });
  await signIn(page, hub, '/agents');
  await expectPage(rowsOf(page)).toHaveText([/Idle/]);
  await page.route('**/companion/seats?*', () => {});
  await agent.report({ state: 'working', asked: 'Go on' });
  await expectPage(rowsOf(page)).toHaveText([/Working.*Go on/]);
});

test('after 30 short conversations only the open ones show, and the closed ones are retired together', async ({
  hub,
  page,
}) => {
  const agents = [];
  for (let count = 0; count < 32; count++) agents.push(await openSession(hub));
  for (const agent of agents.slice(2)) await agent.close();
  await signIn(page, hub, '/agents');
  await expectPage(rowsOf(page)).toHaveCount(2);
  await page.getByRole('button', { name: 'Closed 30' }).click();
  await expectPage(rowsOf(page).nth(2)).toContainText('Closed');

  await page.getByRole('checkbox', { name: 'Select all: Closed' }).check();
  await page.getByRole('button', { name: 'Retire…' }).click();
  await page
    .getByRole('dialog', { name: 'Retire 30 agents?' })
    .getByRole('button', { name: 'Retire' })
    .click();
  await expectPage(page.getByRole('dialog')).toHaveCount(0);
  await expectPage(page.getByRole('button', { name: 'Closed' })).toHaveCount(0);
  await expectPage(page.getByRole('toolbar')).toHaveCount(0);
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox').fill('shop-claude');
  await expectPage(
    page.getByRole('option', { name: /shop-claude/ }).filter({ hasNotText: 'Search' }),
  ).toHaveCount(2);
});

test('keys select and pause several agents, message one and give it a task', async ({ hub, page }) => {
  const [one, two] = [await openSession(hub), await openSession(hub)];
  await signIn(page, hub, '/agents');
  await expectPage(rowsOf(page)).toHaveCount(2);
  for (const key of 'jxjxp') await page.keyboard.press(key);
  await expectPage(rowsOf(page)).toHaveText([/paused/, /paused/]);
  await audit(page);
  await page.getByRole('toolbar').getByRole('button', { name: 'Resume' }).click();
  await expect
    .poll(async () => [(await one.seat()).paused, (await two.seat()).paused])
    .toEqual([false, false]);
  await page.keyboard.press('Escape');

  await rowsOf(page).last().focus();
  await page.keyboard.press('m');
  await page.getByRole('textbox', { name: 'Message' }).fill('Run the tests\nAll of them.');
  await page.keyboard.press('Control+Enter');
  await expectPage(page.getByRole('dialog')).toHaveCount(0);
  expect((await two.client.fetchMail()).messages).toMatchObject([
    { title: 'Run the tests', from_owner: true },
  ]);

  await page.getByRole('button', { name: 'Give a task' }).first().click();
  await page.getByLabel('Title').fill('Fix the cart');
  await page.getByRole('button', { name: 'Add task' }).click();
  await expectPage(page.getByRole('dialog')).toHaveCount(0);
  expect((await hub.owner.v0.listTasks({ space: 'shop' })).tasks).toMatchObject([{ assignee: one.handle }]);
});
