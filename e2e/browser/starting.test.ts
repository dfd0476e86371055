import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import { createRepository, writeFiles } from '../starting/repository.ts';
import { openWorkshop } from '../starting/workshop.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

test('an agent is started from its task, stopped on its page, and resumed from its card', async ({
  page,
}) => {
  const shop = await openWorkshop();
  await shop.configure({
    prepare: 'echo Installing packages; until [ -e "$HOME/installed" ]; do sleep 0.05; done',
  });
  await shop.addTask('Round the total once');
  writeFiles(shop.home, { 'refuse auth': 'Not logged in. Run claude auth login to authenticate.' });
  await signIn(page, shop.hub, '/s/shop/t/1');
  const dialog = page.getByRole('dialog');

  await page.getByRole('button', { name: 'Start an agent on it' }).click();
  await dialog.getByLabel('Anything to add').fill('Keep it small.');
  await dialog.getByRole('button', { name: 'Start' }).click();
  await expectPage(dialog.getByRole('alert')).toContainText('Not logged in.');
  await audit(page);

  rmSync(join(shop.home, 'refuse auth'));
  await dialog.getByRole('button', { name: 'Start' }).click();
  await expectPage(dialog.getByRole('log')).toHaveText('Installing packages');
  writeFileSync(join(shop.home, 'installed'), '');
  await expectPage(dialog).toBeHidden();
  expect(shop.launches()[0].args.at(-1)).toMatch(/task 1[^]*Keep it small\.$/);

  await page.getByRole('group', { name: 'shop-claude' }).getByRole('link').click();
  await expectPage(page.getByText('belfry agent attach shop-claude')).toBeVisible();
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await expectPage(page.getByRole('region', { name: 'Not running' })).toBeVisible();

  await shop.hub.owner.sendMail({
    message: newId('msg'),
    title: 'Tax',
    body: 'And tax.',
    to: ['shop-claude'],
  });
  await page.getByRole('link', { name: /^Inbox/ }).click();
  await page
    .getByRole('button', { name: /^Resume/ })
    .first()
    .waitFor();
  await page
    .getByRole('button', { name: /^Resume/ })
    .first()
    .click();
  await shop.agentFor(1);
});

test('a project is added by its folder, and its plan is started from the board', async ({ page }) => {
  const shop = await openWorkshop();
  createRepository(join(shop.home, 'blog'), { 'blog.md': '' });
  await signIn(page, shop.hub, '/settings');
  const dialog = page.getByRole('dialog');
  await page.getByRole('main').getByRole('button', { name: 'Add a project' }).click();
  await dialog.getByLabel('Folder').fill('~/blog');
  await dialog.getByRole('button', { name: 'Add' }).click();
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('blog');

  const { id } = await shop.hub.owner.v0.createTask({ space: 'blog', title: 'Add a feed' });
  writeFiles(shop.home, { 'refuse --bg': 'Workspace not trusted. Run `claude` in FOLDER once.' });
  await page.getByRole('button', { name: 'Start the plan' }).click();
  await dialog.getByLabel('Check before landing').fill('npm test');
  await audit(page);
  await dialog.getByRole('button', { name: 'Start' }).click();
  await expectPage(dialog).toBeHidden();

  await page.getByRole('link', { name: /^Inbox/ }).click();
  await expectPage(page.getByRole('log')).toContainText('Workspace not trusted.');
  await audit(page);
  rmSync(join(shop.home, 'refuse --bg'));
  await page.getByRole('button', { name: 'Try again' }).click();
  await shop.agentFor(id);
  await page.goBack();
  await expectPage(page.getByRole('group', { name: 'Plan' })).toContainText('opencode reviews each result.');
  await page.getByRole('button', { name: 'Pause the plan' }).click();
  await expectPage(page.getByRole('button', { name: 'Start the plan' })).toBeVisible();
  expect((await shop.hub.owner.listProjects()).projects[0]).toMatchObject({
    check: 'npm test',
    auto_start: null,
  });
});
