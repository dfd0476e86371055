import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { expectPage, signIn, startConversation, test } from './fixtures.ts';

test('a link signs in once, and leaves no secret in the address or a cookie', async ({
  browser,
  hub,
  page,
}) => {
  const { url } = await hub.owner.createSignInLink();
  await page.goto(url);
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('Inbox');
  expect(page.url()).not.toContain('code');
  expect(JSON.stringify(await page.context().cookies())).not.toMatch(/\bb[sl]_/);
  await page.reload();
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('Inbox');

  const other = await browser.newPage();
  await other.goto(url);
  await expectPage(other.getByRole('heading')).toHaveText('This link no longer works');
  await expectPage(other.getByText('belfry open')).toBeVisible();
  await other.goto((await hub.owner.createSignInLink()).url);
  await expectPage(other.getByRole('heading', { level: 1 })).toHaveText('Inbox');
  await other.close();
});

test('a revoked token signs the app out', async ({ hub, page }) => {
  await signIn(page, hub);
  const token = await page.evaluate(() => localStorage.getItem('belfry.token') ?? '');
  await createClient({ origin: hub.url, token }).endSession();
  await page.reload();
  await expectPage(page.getByRole('heading')).toHaveText('You have been signed out');
});

test('the desktop app signs in again by itself, and keeps what is on screen', async ({ hub, page }) => {
  await page.exposeFunction('newCode', async () => (await hub.owner.createSignInLink()).url.split('=')[1]);
  await page.addInitScript(
    'window.belfryDesktop = { newSignInCode: () => newCode(), onNavigate: () => () => {}, getStartAtLogin: async () => false }',
  );
  await page.goto(`${hub.url}/app/settings`);
  await page.getByRole('button', { name: 'New key' }).click();
  await page.getByLabel('What is it for?').fill('Half typed');
  await hub.stop();
  await hub.resume();
  await page.getByRole('button', { name: 'Create key' }).click();
  await expectPage(page.getByText('Copy it now.')).toBeVisible();
});

test('the cookie of a browser link ends with the hub’s run too', async ({ hub, page }) => {
  const { agent, channel_id } = await startConversation(hub);
  const { url } = await agent.client.createInvite({ channel_id, mode: 'browser' });
  await page.goto(url);
  await page.getByRole('button').click();
  await expectPage(page.getByText('A plan')).toBeVisible();
  await hub.stop();
  await hub.resume();
  expect((await page.reload()).status()).toBe(404);
});

test('the hub has its port on both addresses that a browser tries', async ({ hub, skip }) => {
  const port = Number(new URL(hub.url).port);
  const [{ code }] = await once(createServer().listen(port, '::1'), 'error');
  skip(code !== 'EADDRINUSE', 'This computer has no IPv6.');
  await hub.stop();
  await using other = createServer().listen(port, '::1');
  await once(other, 'listening');
  await expect(hub.resume()).rejects.toThrow('Another program is using port');
});

test('a post whose reply was lost is not posted twice', async ({ hub, page }) => {
  const { agent, thread, path } = await startConversation(hub);
  await signIn(page, hub, path);
  await page.route('**/responses', async (route) => {
    await route.fetch();
    await route.abort();
  });
  await page.getByRole('textbox').fill('Once.');
  await page.getByRole('button', { name: 'Send' }).click();
  await expectPage(page.getByRole('alert')).toHaveText(
    'The hub is back, and has not confirmed this. Try again.',
  );

  await page.unroute('**/responses');
  await page.getByRole('button', { name: 'Send' }).click();
  await expectPage(page.getByRole('textbox')).toHaveValue('');
  expect((await agent.client.readThread({ thread })).items).toMatchObject([
    { body: 'First.' },
    { body: 'Once.' },
  ]);
});
