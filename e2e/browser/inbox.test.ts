import { expect } from 'vitest';
import { HOUR, MINUTE } from '../../hub/contract/limits.ts';
import { openWindow, script } from '../companion/support.ts';
import { newComputer } from '../setup/computer.ts';
import { startScratchHub } from '../support/hub.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

test('first run: set-up from the app, two agents, a first message, and then the inbox', async ({ page }) => {
  using computer = newComputer(['claude', 'codex']);
  await using hub = await startScratchHub({ env: computer.env });
  await signIn(page, hub);
  const harnesses = page.getByRole('list', { name: 'Coding tools' }).getByRole('listitem');
  await expectPage(harnesses).toContainText([/not connected/, /not connected/, /not found/]);
  await audit(page);

  const untouched = computer.files();
  await page.getByRole('button', { name: 'Connect…' }).click();
  await expectPage(page.getByRole('dialog')).toContainText(computer.path('.codex/config.toml'));
  expect(computer.files()).toEqual(untouched);
  await page.getByRole('button', { name: 'Make these changes' }).click();
  await page.getByRole('button', { name: 'Done' }).click();
  await expectPage(harnesses.first()).toHaveText('Claude Codeconnected');
  expect(computer.read('.codex/config.toml')).toContain('[mcp_servers.belfry]');

  const claude = await openWindow(hub, 'claude-code');
  await openWindow(hub, 'codex');
  await page.getByRole('button', { name: 'Have shop-claude greet shop-codex' }).click();
  await expectPage(page.getByRole('list', { name: 'Delivery' })).toHaveText('shop-claude fetched it');
  await claude.send({ thread: page.url(), to: ['shop-codex'], body: 'What does it do?' });
  await expectPage(page.getByRole('list', { name: 'Delivery' })).toHaveText([
    'shop-claude answered',
    'shop-codex fetched it',
  ]);

  await page.getByRole('link', { name: 'Inbox' }).click();
  await expectPage(page.getByText(/Nothing needs you|Nobody is waiting for you/)).toBeVisible();
  await expectPage(page.getByText('Get two agents talking')).toHaveCount(0);
});

test('what most agents wait on comes first, and one key answers it', async ({ hub, page }) => {
  const [ann, bob, cy] = [
    await openWindow(hub, 'ann'),
    await openWindow(hub, 'bob'),
    await openWindow(hub, 'cy'),
  ];
  await cy.send({ title: 'For your information', to: ['human'] });
  const { thread } = await ann.send({ title: 'Ship it?', to: ['human'], choices: ['Ship', 'Hold'] });
  await bob.send({ title: 'Is it shipped?', to: ['shop-ann'], ask: true });
  await signIn(page, hub);
  const cards = page.getByRole('region', { name: 'Needs you' }).getByRole('article');
  await expectPage(cards).toHaveText([/Ship it\?.*2 agents waiting/, /For your information/]);
  await expectPage(page).toHaveTitle('(2) Inbox · Belfry');

  await page.keyboard.press('j');
  await audit(page);
  await page.keyboard.press('2');
  await page.keyboard.press('x');
  await expectPage(cards).toHaveCount(0);
  expect((await hub.owner.readThread({ thread })).items).toMatchObject([
    {},
    { body: 'Hold', to: [{ family: ann.id }] },
  ]);
});

test('deadlocks, loop guards, stuck mail and overdue pollers are shown, each with its way out', async ({
  hub,
  page,
}) => {
  const [ann, bob, deaf] = [
    await script(hub, 'ann'),
    await script(hub, 'bob'),
    await openWindow(hub, 'deaf'),
  ];
  deaf.obliges = false;
  await ann.send({ title: 'You first', to: ['bob'], ask: true });
  await bob.send({ title: 'No, you', to: ['ann'], ask: true });
  const { thread } = await ann.send({ title: 'Thanks', to: ['bob'] });
  for (let turn = 0; turn < 20; turn++) await [bob, ann][turn % 2].send({ thread, body: `Thanks ${turn}` });
  for (const { client } of [ann, bob]) await client.fetchMail();
  await ann.send({ title: 'Anyone there?', to: ['shop-deaf'] });
  await hub.owner.changeSeat({ agent_id: bob.id, mode: 'cadence', cadence_seconds: 60 });
  await expect.poll(async () => (await hub.owner.listSeats()).seats.at(-1).notices).toBe(1);
  hub.advance(6 * MINUTE);
  await signIn(page, hub);

  const card = (name) => page.getByRole('article', { name });
  await expectPage(card('waiting for each other').getByRole('link')).toHaveText(['You first', 'No, you']);
  await expectPage(card('bob is overdue')).toContainText('should check for mail every 1 min');
  await audit(page);
  await card('going in circles').getByRole('button', { name: 'Let them go on' }).click();
  await expectPage(card('going in circles')).toHaveCount(0);
  expect((await hub.owner.listSeats()).held_threads).toEqual([]);

  deaf.obliges = true;
  await card('1 message stuck for shop-deaf').getByRole('button', { name: 'Wake it again' }).click();
  await expectPage(card('stuck for shop-deaf')).toHaveCount(0);
  await card('bob is overdue').getByRole('button', { name: 'Dismiss' }).click();
  await expectPage(page.getByRole('article')).toHaveCount(1);
});

test('after time away there is a digest, until it is closed', async ({ hub, page }) => {
  const ann = await script(hub, 'ann');
  await ann.send({ title: 'Before' });
  await signIn(page, hub);
  await expectPage(page.getByRole('link', { name: 'Before' })).toBeVisible();
  const digest = page.getByRole('region', { name: 'While you were away' });
  const { thread } = await ann.send({ title: 'Overnight' });
  await ann.send({ thread });
  await expectPage(page.getByRole('link', { name: 'Overnight' })).toBeVisible();
  await expectPage(digest).toHaveCount(0);

  await page.clock.setSystemTime(Date.now() + 8 * HOUR);
  await page.keyboard.press('Shift');
  await expectPage(digest).toContainText('2 unread messages in 1 thread (1 new).');
  await page.reload();
  await expectPage(digest.getByRole('link')).toHaveText(['Overnight']);
  await digest.getByRole('button').click();
  await expectPage(digest).toHaveCount(0);
});

test('threads are followed and muted by a key, and a channel is put away', async ({ hub, page }) => {
  const ann = await script(hub, 'ann');
  const [kept, noisy, plain] = [
    await ann.send({ title: 'Kept' }),
    await ann.send({ title: 'Noisy' }),
    await ann.send({ title: 'Plain' }),
  ];
  for (const [{ channel_id, thread }, key, badge] of [
    [kept, 'f', 'followed'],
    [noisy, 'm', 'muted'],
  ]) {
    await signIn(page, hub, `/channels/${channel_id}/threads/${thread}`);
    await page.keyboard.press(key);
    await expectPage(page.getByText(badge, { exact: true })).toBeVisible();
  }
  await page.getByRole('link', { name: 'Inbox' }).click();
  for (const { thread } of [kept, noisy, plain]) await ann.send({ thread });
  await expectPage(page.getByRole('region', { name: 'Unread' }).getByRole('link')).toHaveText([
    /Kept/,
    /Plain/,
  ]);

  const shop = page.getByRole('navigation', { name: 'Belfry' }).getByRole('link', { name: 'shop' });
  await shop.click();
  await page.getByRole('button', { name: 'More', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Put it away' }).click();
  await expectPage(shop).toBeHidden();
  await ann.send({ thread: plain.thread });
  await expectPage(shop).toBeVisible();
});
