import { expect } from 'vitest';
import { takeSeat } from '../companion/support.ts';
import { openShop, recordWorktree, WAITING_CHECK } from '../landing/shop.ts';
import { writeFiles } from '../starting/repository.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

test('the Owner lands from the task and from Needs you, and sees the check as it runs', async ({ page }) => {
  const shop = await openShop({ 'cart.js': 'const total = 0;\n' });
  const { hub } = shop;
  await hub.owner.changeProjectSettings({ project: 'shop', check: `${WAITING_CHECK}; ! grep -n BUG *.js` });
  const failing = await shop.submitted({ 'tax.js': '// BUG <b>\n' }, 'Add the tax');
  const blocked = await shop.submitted({ 'cart.js': 'const total = 1;\n' }, 'Round the total once');
  recordWorktree(hub, shop, failing);
  writeFiles(shop.folder, { 'cart.js': 'mine\n' });

  await signIn(page, hub, `/s/shop/t/${failing.task}`);
  await expectPage(page.getByRole('region', { name: 'Landing' })).toContainText('Not yet on main');
  await page.getByRole('button', { name: `Accept and land ${failing.sha.slice(0, 7)}` }).click();
  const panel = page.getByRole('region', { name: 'Landing' });
  await expectPage(panel.getByRole('log')).toHaveText('waiting');
  writeFiles(shop.home, { go: '' });
  await expectPage(panel).toContainText('sent back to its author');
  await expectPage(panel.getByRole('log')).toContainText('tax.js:1:// BUG <b>');
  await audit(page);

  await page.getByRole('link', { name: 'Inbox' }).click();
  await expectPage(page.getByRole('article')).toHaveCount(1);
  await page.getByRole('button', { name: `Accept and land ${blocked.sha.slice(0, 7)}` }).click();
  await page.mouse.move(0, 0);
  const card = page.getByRole('article', { name: 'An accepted task could not land' });
  await expectPage(card).toContainText('cart.js');
  shop.git('stash');
  await card.getByRole('button', { name: /^Land / }).click();
  await expect.poll(() => shop.read('cart.js'), { timeout: 15_000 }).toBe('const total = 1;\n');
  await shop.outcome(blocked);
  await page.evaluate(() =>
    localStorage.setItem('belfry.seen', JSON.stringify({ at: 0, cursor: 0, digest: 0 })),
  );
  await page.reload();
  await expectPage(page.getByRole('region', { name: 'While you were away' })).toContainText(
    /1 task finished and landed.#2 Round the total onceshop\w{7} on main/,
  );

  await page.getByRole('link', { name: 'Settings' }).click();
  const worktrees = page.getByRole('region', { name: 'Worktrees' });
  await expectPage(worktrees).toContainText('1 unlanded commit');
  await worktrees.scrollIntoViewIfNeeded();
  await worktrees.getByRole('button', { name: 'Remove' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expectPage(page.getByText('Its commits are on the branch work-1.')).toBeVisible();
});

test('one board holds every project, fits a laptop, and is a list on a phone', async ({ page, hub }) => {
  const [ann, ben] = [await takeSeat(hub, { as: 'claude' }), await takeSeat(hub, { as: 'codex' }, 'blog')];
  const { v0 } = hub.owner;
  const add = async (space: string, title: string, more = {}) => ({
    space,
    task: (await v0.createTask({ space, title, ...more })).id,
  });
  await add('shop', 'A new checkout');
  await add('shop', 'Take card payments', { parent: 1, priority: 'urgent' });
  await add('blog', 'Announce_the_new_checkout_to_everyone_who_ever_ordered', { priority: 'low' });
  await add('shop', 'Mail the receipt', { parent: 1, depends_on: [2], assignee: ann.handle });
  await ben.client.v0.claimTask(await add('blog', 'Mend the feed', { priority: 'high' }));
  for (const title of ['Round the total once', 'Add the tax']) {
    const at = await add('shop', title, { parent: 1 });
    await ann.client.v0.claimTask(at);
    await ann.client.v0.submitResult({ ...at, summary: 'Done.' });
  }
  await v0.reviewTask({ space: 'shop', task: 6, decision: 'accept' });
  await v0.closeTask({ ...(await add('shop', 'Take cheques')), outcome: 'abandoned', reason: 'No.' });

  await page.setViewportSize({ width: 1280, height: 720 });
  await signIn(page, hub, '/tasks');
  const board = page.getByRole('region', { name: 'Board' });
  const cards = board.getByRole('region', { name: 'Open' }).getByRole('link');
  await expectPage(cards).toHaveText([/Take card payments.*Urgent/, /1 of 4 subtasks/, /^Announce.*blog/]);
  await audit(page);
  const layout = () =>
    board.evaluate((element) => ({
      scrollsSideways: [element, ...element.children].some((each) => each.scrollWidth > each.clientWidth),
      columns: new Set(
        [...element.querySelectorAll('[data-row]')].map((card) => card.getBoundingClientRect().left),
      ).size,
    }));
  expect(await layout()).toEqual({ scrollsSideways: false, columns: 5 });

  await page.keyboard.press('a');
  await page.getByLabel('Title').fill('Write the post');
  await page.getByRole('combobox', { name: 'Project' }).selectOption('blog');
  await page.getByLabel('Priority').selectOption('high');
  await page.getByLabel('Part of').fill('#3');
  await page.getByRole('button', { name: 'Add task' }).click();
  await expectPage(cards.nth(1)).toHaveText(/^Write the postblog.*Highpart of #3/);

  await page.setViewportSize({ width: 390, height: 800 });
  await expect.poll(layout).toEqual({ scrollsSideways: false, columns: 1 });
});
