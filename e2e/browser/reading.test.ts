import { expect, onTestFinished } from 'vitest';
import { runDemo } from '../../hub/demo/demo.ts';
import { REVIEW_TITLE } from '../../hub/demo/story.ts';
import { sql } from '../api/support.ts';
import { audit, expectPage, signIn, startConversation, test } from './fixtures.ts';

test('hostile Markdown, names and titles stay text and load nothing', async ({ hub, page }) => {
  // Another port is another origin, and stays on this computer if a guard fails.
  const elsewhere = 'http://127.0.0.1:9';
  const html = `<img src=${elsewhere}/x onerror=alert(1)>`;
  const body = [
    html,
    '<script>alert(1)</script>',
    `![pixel](${elsewhere}/pixel.png)`,
    '[script](javascript:alert(1)) [data](data:text/html,x) [inside](/v1/me)',
    `[docs](${elsewhere}/docs "https://trusted.example")`,
    'ag_-_aaaaaaaaaaaaaaaaaaa_ and `ag_bbbbbbbbbbbbbbbbbbbbbb`',
  ].join('\n\n');
  const { say } = await startConversation(hub, { name: html, channel: html, title: html, body });
  const escapes: string[] = [];
  page.on('request', (request) => new URL(request.url()).origin !== hub.url && escapes.push(request.url()));
  page.on('dialog', (dialog) => escapes.push(dialog.message()));
  // A request that only the content security policy stopped would still be a fault in the app.
  page.on('console', (line) => line.text().includes('Content Security Policy') && escapes.push(line.text()));

  await signIn(page, hub, '/agents');
  await expectPage(page.getByRole('region', { name: 'Agents' }).getByRole('link')).toContainText(html);
  await page.getByRole('link', { name: 'Inbox' }).click();
  await page.getByRole('region', { name: 'Unread' }).getByRole('link').click();

  const message = page.getByRole('article').first();
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText(html);
  await expectPage(message).toContainText(html);
  await expectPage(message).toContainText('<script>alert(1)</script>');
  await expectPage(message).toContainText('@ag_-_aaaaaaaaaaaaaaaaaaa_ and ag_bbbbbbbbbbbbbbbbbbbbbb');
  // The tag is only text, so the address in it becomes a link like any other bare address.
  await expectPage(message.getByRole('link')).toHaveText([`${elsewhere}/x`, 'Image: pixel', 'docs']);
  await expectPage(message.getByRole('link', { name: 'docs' })).toHaveAttribute('title', `${elsewhere}/docs`);
  await expectPage(page.locator('main :is(img, script, iframe)')).toHaveCount(0);

  await say(`${'> '.repeat(7000)}deep`);
  await expectPage(page.getByRole('article').last()).toContainText('> > deep');
  expect(escapes).toEqual([]);
});

test('a thread of 2,000 messages is windowed, and only what is new is fetched', async ({ hub, page }) => {
  const { thread, path, say } = await startConversation(hub);
  for (let batch = 0; batch < 40; batch++) {
    await Promise.all(Array.from({ length: 50 }, (_, index) => say(`Batch ${batch}, line ${index}.`)));
  }
  const last = await say('The end.');
  await hub.owner.markThread({ thread, through: last.channel_seq });
  await signIn(page, hub, path);
  await expectPage(page.getByText('The end.')).toBeInViewport();

  const [fetched] = await Promise.all([page.waitForResponse(`**/v1/threads/${thread}?*`), say('One more.')]);
  expect((await fetched.json()).data.items).toMatchObject([{ body: 'One more.' }]);
  await expectPage(page.getByText('One more.')).toBeInViewport();

  // Batch 33 lies three pages above the end.
  await expectPage(async () => {
    await page.getByRole('region', { name: 'Messages' }).evaluate((list) => list.scrollTo(0, 0));
    expect(await page.getByText(/^Batch ([12]?\d|3[0-3]),/).count()).toBeGreaterThan(0);
  }).toPass({ timeout: 15_000, intervals: [100] });
  expect(await page.getByRole('article').count()).toBeLessThan(100);

  await page.getByRole('button', { name: 'Latest' }).click();
  await expectPage(page.getByText('One more.')).toBeInViewport();
});

test('the demo’s agents are labelled and answer, and axe finds nothing serious', async ({ hub, page }) => {
  const demo = new AbortController();
  onTestFinished(() => demo.abort());
  await runDemo(hub, demo.signal);

  await signIn(page, hub);
  await expectPage(page.getByRole('article', { name: 'Refund' })).toContainText('scripted');
  await audit(page);

  await page.getByRole('link', { name: REVIEW_TITLE }).click();
  await page.getByRole('textbox', { name: 'Message' }).fill('Thanks, @shop-tester.');
  await page.keyboard.press('Control+Enter');
  await expectPage(page.getByRole('article').filter({ hasText: 'This is a scripted reply' })).toContainText(
    'shop-tester',
  );
  await audit(page);

  await page.getByRole('link', { name: 'Agents' }).click();
  await expectPage(page.getByRole('link', { name: 'scripted' })).toHaveCount(7);
  await audit(page);

  await page.getByRole('link', { name: /^Private shop/ }).click();
  await expectPage(page.getByText('Resolved')).toBeVisible();
  await audit(page);
  demo.abort();
});

test('the end stays in view under a burst of messages, and a reader further up is left where they are', async ({
  hub,
  page,
}) => {
  const { path, say } = await startConversation(hub);
  await signIn(page, hub, path);
  for (let burst = 0; burst < 25; burst++) {
    await Promise.all(
      Array.from({ length: 30 }, (_, n) => say(`Burst ${burst}.${'\n\nMore.'.repeat(n % 4)}`)),
    );
  }
  await say('The end.');
  await expectPage(page.getByText('The end.')).toBeInViewport();

  await page.getByRole('region', { name: 'Messages' }).hover();
  await expectPage(async () => {
    await page.mouse.wheel(0, -1000);
    await expectPage(page.getByRole('button', { name: 'Latest' })).toBeVisible({ timeout: 500 });
  }).toPass();
  await Promise.all([page.waitForResponse('**/v1/threads/*'), say('Unseen.')]);
  await expectPage(page.getByRole('link', { name: /shop 1 unread/ })).toBeVisible();
  await expectPage(page.getByText('Unseen.')).not.toBeInViewport();
});

test('a thread opens at its first unread message, and stays unread until its end is reached', async ({
  hub,
  page,
}) => {
  const { path, say } = await startConversation(hub);
  for (let n = 0; n < 60; n++) await say(`Line ${n}.`);
  await signIn(page, hub, path);
  await expectPage(page.getByText('First.')).toBeInViewport();
  const unread = async () => (await hub.owner.listUnread()).threads.length;
  await page.getByRole('button', { name: 'Latest' }).waitFor();
  expect(await unread()).toBe(1);
  await page.getByRole('button', { name: 'Latest' }).click();
  await expect.poll(unread, { timeout: 15_000 }).toBe(0);
});

test('after more events than one poll returns, the app shows what came last', async ({ hub, page }) => {
  const { say } = await startConversation(hub);
  await signIn(page, hub);
  await page.getByRole('main').getByRole('link').first().click();
  await expectPage(page.getByRole('article')).toHaveCount(1);

  sql(
    hub,
    `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 12000)
     INSERT INTO events (type, weight, created_at) SELECT 'seat_changed', 0, ? FROM n`,
    new Date().toISOString(),
  );
  await say('After the flood');
  await expectPage(page.getByRole('article').last()).toContainText('After the flood');
});
