import { expect } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { expectPage, signIn, startConversation, test } from './fixtures.ts';

test('a link signs in once, and leaves no code or cookie behind', async ({ browser, hub, page }) => {
  const { url } = await hub.owner.createSignInLink();
  await page.goto(url);
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('Inbox');
  expect(page.url()).not.toContain('code');
  expect(await page.context().cookies()).toEqual([]);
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

test('the app says when the hub is away, keeps the draft, and catches up by itself', async ({
  hub,
  page,
}) => {
  const { path, say } = await startConversation(hub);
  await signIn(page, hub, path);
  await page.getByRole('textbox').fill('Still there?');

  await hub.stop();
  await expectPage(page.getByText('The hub is not answering.')).toBeVisible();
  await page.getByRole('button', { name: 'Send' }).click();
  await expectPage(page.getByText('The hub did not answer.')).toBeVisible();

  await hub.resume();
  await say('Back again.');
  await expectPage(page.getByText('Back again.')).toBeVisible();
  await expectPage(page.getByText('The hub is not answering.')).toBeHidden();
  await page.getByRole('button', { name: 'Send' }).click();
  await expectPage(page.getByRole('article')).toContainText(['First.', 'Back again.', 'Still there?']);
});

test('a post whose reply was lost is not posted twice', async ({ hub, page }) => {
  const { agent, thread, path } = await startConversation(hub);
  await signIn(page, hub, path);
  await page.route('**/messages', async (route) => {
    await route.fetch();
    await route.abort();
  });
  await page.getByRole('textbox').fill('Once.');
  await page.getByRole('button', { name: 'Send' }).click();
  await expectPage(page.getByText('The hub did not answer.')).toBeVisible();

  await page.unroute('**/messages');
  await page.getByRole('button', { name: 'Send' }).click();
  await expectPage(page.getByRole('textbox')).toHaveValue('');
  expect((await agent.client.readThread({ thread })).items).toMatchObject([
    { body: 'First.' },
    { body: 'Once.' },
  ]);
});
