import { expect } from 'vitest';
import { openSession } from '../companion/sessions.ts';
import { expectPage, signIn, test } from './fixtures.ts';
import { openAsPhone } from './phone.ts';

test('the first scripts are small, compressed for those who ask, and kept for good', async ({ hub }) => {
  const html = await (await fetch(`${hub.url}/app`)).text();
  const scripts = html.match(/\/app\/assets\/[^"]+\.js/g) ?? [];
  let bytes = 0;
  for (const path of scripts) {
    const get = (encoding: string) => fetch(hub.url + path, { headers: { 'accept-encoding': encoding } });
    const [packed, plain] = await Promise.all([get('gzip, br'), get('gzip, br;q=0')]);
    expect(Object.fromEntries(packed.headers)).toMatchObject({
      'content-encoding': 'br',
      'content-type': expect.stringContaining('javascript'),
      'cache-control': expect.stringContaining('immutable'),
      vary: 'accept-encoding',
    });
    expect(plain.headers.has('content-encoding')).toBe(false);
    expect(await packed.text()).toBe(await plain.text());
    bytes += Number(packed.headers.get('content-length'));
  }
  // Importing a value from a file of schemas, or a screen into the shell, shows here.
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(205_000);
  const missing = await fetch(`${hub.url}/app/assets/old.js`, { headers: { 'accept-encoding': 'br' } });
  expect(await missing.json()).toMatchObject({ error: { code: 'NOT_FOUND' } });
});

test('a screen whose code cannot be fetched says so, and a reload mends it', async ({ hub, page }) => {
  await page.route('**/SettingsScreen-*', (route) => route.abort());
  await signIn(page, hub);
  await page.getByRole('link', { name: 'Settings' }).click();
  await expectPage(page.getByText('This part of the app did not load')).toBeVisible();
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Reload' }).click();
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('Settings');
});

test('a phone is served the manifest and each icon at its stated size', async ({ browser, hub }) => {
  const { page, phone } = await openAsPhone(browser, hub, { path: '/agents' });
  const devTools = await page.context().newCDPSession(page);
  const { url, errors, data = '' } = await devTools.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  const { icons, start_url, display } = JSON.parse(data);
  expect([new URL(start_url, url).href, display]).toEqual([`${phone.url}/app`, 'standalone']);
  const forIos = { src: await page.locator('[rel=apple-touch-icon]').getAttribute('href'), sizes: '512x512' };
  for (const { src, sizes } of [...icons, forIos]) {
    const size = await page.evaluate(async (address) => {
      const image = Object.assign(new Image(), { src: address });
      await image.decode();
      return `${image.width}x${image.height}`;
    }, new URL(src, url).href);
    expect(size).toBe(sizes);
  }
});

test('an installed app’s badge counts what needs the person', async ({ hub, page }) => {
  const badges: number[] = [];
  await page.exposeFunction('noteBadge', (count: number) => badges.push(count));
  await page.addInitScript('navigator.setAppBadge = noteBadge');
  const { withdraw } = await (await openSession(hub)).ask();
  await signIn(page, hub);
  await expect.poll(() => badges.at(-1)).toBe(1);
  withdraw();
  await expect.poll(() => badges.at(-1), { timeout: 10_000 }).toBe(0);
});
