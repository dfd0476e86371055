import { expect } from 'vitest';
import { times } from '../api/support.ts';
import { openSession } from '../companion/sessions.ts';
import { script, takeSeat } from '../companion/support.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

test('a thread reopens where it was left, n visits each once, and keys mark the rest read', async ({
  hub,
  page,
}) => {
  const [ann, bob] = [await script(hub, 'ann'), await takeSeat(hub, { as: 'bob' }, 'billing')];
  await bob.send({ title: 'Elsewhere' });
  for (const title of ['Third', 'Second', 'First']) {
    const { thread } = await ann.send({ title });
    await times(90, (n) => ann.send({ thread, body: `${title} line ${n}.` }));
  }
  const unread = async () =>
    Object.fromEntries((await hub.owner.listUnread()).threads.map((each) => [each.title, each.unread]));
  const heading = page.getByRole('heading', { level: 1 });
  const rows = page.getByRole('region', { name: 'Unread' }).getByRole('link');
  await signIn(page, hub);
  await expectPage(rows).toHaveCount(4);

  for (const title of ['First', 'Second', 'Third', 'Elsewhere', 'Inbox']) {
    await page.keyboard.press('n');
    await expectPage(heading).toHaveText(title);
  }
  await rows.first().click();
  await page.getByRole('article').first().waitFor();
  await page.getByRole('region', { name: 'Messages' }).evaluate((list) => list.scrollBy(0, 1000));
  await expect.poll(async () => (await unread()).First, { timeout: 15_000 }).toBeLessThan(50);
  await page.goBack();
  await rows.first().click();
  await expectPage(page.getByText('New', { exact: true })).toBeInViewport();
  await expectPage(page.getByText('Well?')).not.toBeInViewport();

  await page.keyboard.press('u');
  await expect.poll(unread).not.toHaveProperty('First');
  await bob.send({ title: 'Later' });
  await page.keyboard.type('gu');
  await page.getByRole('button', { name: 'Mark read' }).click();
  await page.getByRole('link', { name: 'Inbox' }).click();
  await expectPage(rows).toContainText(['Later']);
  await expect.poll(unread).not.toHaveProperty('Second');
  await page.getByRole('button', { name: 'Mark everything read' }).click();
  await page.keyboard.press('Enter');
  await expectPage(page.getByText('Nothing needs you')).toBeVisible();
});

test('news is apart and ends when read, and cards are dismissed together, with undo', async ({
  hub,
  page,
}) => {
  const ann = await script(hub, 'ann');
  const window = { harness: 'claude-code', key: 'window', conversation: 'one' };
  await (await takeSeat(hub, { window })).send({ title: 'Left behind', to: ['human'], ask: true });
  await hub.owner.leaveSeat({ window });
  await ann.send({ title: 'Ship it?', to: ['human'], ask: true });
  for (const title of ['One', 'Two', 'Three']) await ann.send({ title, to: ['human'], body: 'Done.' });
  await (await openSession(hub)).ask();
  await signIn(page, hub);
  const [needs, news] = ['Needs you', 'News'].map((name) =>
    page.getByRole('region', { name }).getByRole('article'),
  );
  await expectPage(news).toHaveText([/Three/, /Two/, /One/]);
  await expectPage(page).toHaveTitle('(3) Inbox · Belfry');
  await expectPage(page.getByRole('textbox', { name: 'Answer' })).toHaveCount(1);
  await audit(page);
  await needs.last().focus();
  await page.keyboard.press('r');
  await expectPage(needs.last().getByRole('textbox')).toBeFocused();

  await page.getByRole('button', { name: 'Dismiss several' }).click();
  await expectPage(page.getByRole('dialog').getByRole('listitem')).toHaveText([/Ship it/, /Left behind/]);
  await expectPage(page.getByRole('checkbox', { name: 'Ship it' })).not.toBeChecked();
  await page.getByRole('button', { name: 'Select all' }).click();
  await page.getByRole('button', { name: 'Dismiss 2 cards' }).click();
  await expectPage(needs).toHaveText([/rm -rf build/]);
  await page.keyboard.press('z');
  await expectPage(needs).toHaveCount(3);

  await page.setViewportSize({ width: 1280, height: 400 });
  await page.getByRole('link', { name: 'Two' }).click();
  await expectPage(page.getByRole('region', { name: 'Messages' })).toContainText('Done.');
  await expect.poll(async () => (await hub.owner.listNeeds()).needs).toHaveLength(5);
  await page.goBack();
  await expectPage(news).toHaveText([/Three/, /One/]);
  await expectPage(news.last()).toBeInViewport();
  await page.keyboard.type('gn');
  await expectPage(news).toHaveCount(0);
  await expectPage(page.getByRole('region', { name: 'Unread' })).toHaveCount(0);
});

test('the keyboard keeps its place through an answer, an undo and Back, and pages a screen that it opened', async ({
  hub,
  page,
}) => {
  const ann = await script(hub, 'ann');
  for (const title of ['One', 'Two', 'Three']) await ann.send({ title, to: ['human'], ask: true });
  await signIn(page, hub);
  const card = (name: string) => page.getByRole('article', { name });
  await card('One').waitFor();
  await page.keyboard.type('jrYes');
  await page.keyboard.press('Control+Enter');
  await expectPage(card('Two')).toBeFocused();
  await expectPage(card('Two').getByRole('button', { name: 'Dismiss' })).toBeEnabled();

  await page.keyboard.press('x');
  await page.getByRole('button', { name: 'Undo' }).waitFor();
  await expectPage(card('Two')).toHaveCount(0);
  await page.keyboard.press('z');
  await expectPage(card('Two')).toBeFocused();
  await expectPage(page.getByRole('article')).toHaveText([/Two/, /Three/]);

  await page.keyboard.type('jgs');
  const first = page.getByRole('heading', { name: 'Your handle' });
  await page.getByRole('heading', { name: 'Alerts' }).waitFor();
  await page.keyboard.press('PageDown');
  await expectPage(first).not.toBeInViewport();
  await page.goBack();
  await expectPage(card('Three')).toBeFocused();
});

test('a search result marks its word, reads nothing above it, and Back returns to its row', async ({
  hub,
  page,
}) => {
  const ann = await script(hub, 'ann');
  const { thread } = await ann.send({ title: 'Long' });
  for (let n = 0; n < 90; n++) await ann.send({ thread, body: `Throttle ${n}.` });
  await signIn(page, hub, '/search?q=thrott');
  const results = page.getByRole('region', { name: 'Results' });
  const hit = results.getByRole('link', { name: 'Throttle 30.' });
  await expectPage(async () => {
    await results.evaluate((list) => list.scrollBy(0, 400));
    expect(await hit.count()).toBe(1);
  }).toPass({ timeout: 15_000, intervals: [100] });
  await hit.click();
  await expectPage(page.locator('article[aria-current] mark')).toHaveText('Thrott');
  await page.keyboard.press('Escape');
  await expectPage(hit).toBeFocused();
  await expectPage(hit).toBeInViewport();
  expect((await hub.owner.listUnread()).threads).toMatchObject([{ unread: 91 }]);
});
