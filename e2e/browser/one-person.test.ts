// What a hub's only human is shown.

import type { Page } from 'playwright';
import { expect } from 'vitest';
import { runDemo } from '../../hub/demo/demo.ts';
import { openWindow } from '../companion/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { expectPage, signIn, test } from './fixtures.ts';

const JARGON =
  /.{0,40}(\bSpaces?\b|\b([Ss]teward|[Pp]roposer|[Oo]perator|[Ss]eat|[Hh]arness|[Ss]lug|[Pp]rincipal)(e?s)?\b|[Ss]elf.attested|[Cc]oding agent).{0,40}/g;

const tabsOf = (page: Page) => page.getByRole('navigation', { name: 'Channel' }).getByRole('link');
const more = (page: Page) => page.getByRole('button', { name: 'More', exact: true });

/** Each text of the page, hidden ones included, and what it tells a screen reader or shows on hover. */
function wordsOn(page: Page): Promise<string> {
  return page.evaluate(() => {
    const texts = [document.title];
    for (const element of document.body.querySelectorAll('*')) {
      texts.push(...['aria-label', 'title', 'placeholder'].map((name) => element.getAttribute(name) ?? ''));
      for (const node of element.childNodes) if (node instanceof Text) texts.push(node.data);
    }
    return texts.join('\n');
  });
}

test('a project opens on three tabs, and another leaves the menu once it is in use', async ({
  page,
  hub,
}) => {
  await openWindow(hub, 'claude-code');
  const { channel_id } = await hub.owner.v0.getSpace({ space: 'shop' });
  await signIn(page, hub, `/channels/${channel_id}`);
  await expectPage(tabsOf(page)).toHaveText(['Threads', 'Board', 'Agents']);
  await tabsOf(page).last().click();
  await page.getByRole('link', { name: 'shop-claude' }).waitFor();

  await more(page).press('Enter');
  await page.getByRole('menuitem', { name: 'Policies' }).press('Enter');
  await expectPage(tabsOf(page)).toHaveText(['Threads', 'Board', 'Agents', 'Policies']);
  await expectPage(page.getByLabel('Review policy').locator('option')).toHaveCount(2);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Invite' }).click();
  await expectPage(page.getByLabel('Role').locator('option')).toHaveText(['Guest', 'Member']);
  await page.keyboard.press('Escape');
  await hub.owner.v0.createResource({ space: 'shop', name: 'Plan', content: 'First this.' });
  await hub.owner.createInvite({ channel_id, role: 'member' });
  await expectPage(tabsOf(page)).toHaveText(['Threads', 'Board', 'Agents', 'Resources', 'Invitations']);
});

test('an archived project offers only what the hub takes, and its agents come back with it', async ({
  page,
  hub,
}) => {
  const window = { harness: 'claude-code', key: 'one' };
  await hub.owner.takeSeat({ folder: hub.home, window });
  await hub.owner.leaveSeat({ window });
  const [{ name: space, channel_id }] = (await hub.owner.listProjects()).projects;
  await hub.owner.v0.createTask({ space, title: 'Weigh it' });
  await signIn(page, hub, `/channels/${channel_id}/policies`);
  await page.getByRole('button', { name: 'Archive' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Archive' }).click();
  await page.getByText('This project is archived').waitFor();
  await expectPage(page.getByRole('main').getByRole('button')).toHaveText(['Restore', /^More/, 'Export']);
  await expectPage(page.getByRole('combobox')).toHaveCount(0);

  await tabsOf(page).filter({ hasText: 'Board' }).click();
  await page.getByRole('link', { name: 'Weigh it' }).focus();
  await page.keyboard.press('Control+k');
  await page.getByRole('option', { name: 'Threads' }).waitFor();
  await expectPage(
    page.getByRole('option', { name: /^(New t|Invite|Claim|Offer|Edit|Close|Publish)/ }),
  ).toHaveCount(0);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Restore' }).click();
  await expect.poll(async () => (await hub.owner.listSeats()).seats).toMatchObject([{ presence: 'closed' }]);
});

test('a full board with long titles fits a window of 1280 pixels', async ({ page, hub }) => {
  const { handle } = await hub.owner.takeSeat({ folder: hub.home, as: 'w'.repeat(60) });
  const [{ name: space, channel_id }] = (await hub.owner.listProjects()).projects;
  const { v0 } = hub.owner;
  const add = async (more = {}) => ({
    space,
    task: (await v0.createTask({ space, title: 'W'.repeat(200), priority: 'urgent', ...more })).id,
  });
  const [first, claimed, submitted, closed] = [await add(), await add(), await add(), await add()];
  for (let count = 0; count < 12; count++) await add({ depends_on: [first.task, claimed.task] });
  await add({ assignee: handle, parent: first.task });
  for (const at of [claimed, submitted]) await v0.claimTask(at);
  await v0.submitResult({ ...submitted, summary: 'Done.', reviewer: handle });
  await v0.closeTask({ ...closed, outcome: 'completed_elsewhere', reason: 'It was.' });

  await page.setViewportSize({ width: 1280, height: 720 });
  for (const path of [`/channels/${channel_id}/board`, '/tasks']) {
    await signIn(page, hub, path);
    await page.getByRole('region', { name: 'Closed' }).waitFor();
    const overflowing = await page
      .locator('html, main, [aria-label=Board], [data-column], [data-column] a')
      .evaluateAll((all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className),
      );
    expect(overflowing).toEqual([]);
  }
});

test('no screen, menu or dialog uses a word of the protocols', { timeout: 240_000 }, async ({ page }) => {
  await using hub = await startScratchHub({
    demo: true,
    env: { PATH: process.env.PATH, BELFRY_SYSTEM_PATH: '' },
  });
  const over = new AbortController();
  using ending = new DisposableStack();
  ending.defer(() => over.abort());
  await runDemo(hub, over.signal);
  await hub.anonymous.v0.requestActivation({ handle: 'scout' });
  const { channels } = await hub.owner.listChannelSummaries({});
  const shop = `/channels/${channels.find(({ space }) => space === 'shop').channel_id}`;
  const { tasks } = await hub.owner.v0.listTasks({ space: 'shop' });
  const [resource] = (await hub.owner.v0.listResources({ space: 'shop' })).resources;
  const [seat] = (await hub.owner.listSeats()).seats;

  const found = new Set<string>();
  const read = async () => (await wordsOn(page)).match(JARGON)?.forEach((words) => found.add(words));
  async function visit(path: string, text: string) {
    await signIn(page, hub, path);
    await page.getByRole('main').getByText(text).filter({ visible: true }).first().waitFor();
    await read();
  }
  async function readDialog(open: () => Promise<unknown>) {
    await open();
    await page.getByRole('dialog').getByRole('heading').first().waitFor();
    await read();
    await page.keyboard.press('Escape');
    await expectPage(page.getByRole('dialog')).toHaveCount(0);
  }
  const press = (name: string) => () => page.getByRole('button', { name, exact: true }).first().click();
  const command = (name: string) => async () => {
    await page.keyboard.press('Control+k');
    await page.getByRole('dialog').getByRole('combobox').fill(name);
    await page.getByRole('option', { name }).first().click();
    await expectPage(page.getByRole('listbox')).toHaveCount(0);
  };

  await visit('/', 'scout');
  await visit('/agents', 'shop-builder');
  await visit(`/agents/${seat.agent_id}`, 'Wake budget');
  await visit('/agents/tokens', 'shop-builder');
  await visit('/tasks', 'In review');
  await visit(`/s/shop/resources/${resource.id}`, 'Changes');
  await visit('/s/nowhere/t/1', 'task');
  for (const status of ['done', 'in_review'])
    await visit(`/s/shop/t/${tasks.find((task) => task.status === status).id}`, 'submitted it');
  for (const name of ['Accept', 'Send back', 'Ask for a review', 'Close the task'])
    await readDialog(command(name));

  await visit('/settings', 'Backups');
  for (const name of ['Join', 'Archive', 'Share on the network…', 'Switch on…', 'Use Infisical…'])
    await readDialog(press(name));

  await visit(shop, 'shop-builder');
  for (const [tab, text] of [
    ['Board', 'In review'],
    ['Agents of this project', 'shop-builder'],
    ['Home', 'Standing threads'],
    ['Resources', 'Version'],
    ['Repository', 'The repository is empty'],
    ['Connections', 'No connections yet'],
    ['Members', 'Your agent'],
    ['Invitations', 'invitation'],
    ['History', 'joined'],
    ['Policies', 'Who may join'],
  ]) {
    await command(tab)();
    await page.getByRole('main').getByText(text).filter({ visible: true }).first().waitFor();
    await read();
  }
  await readDialog(press('Edit'));
  await page.keyboard.press('Control+k');
  await page.getByRole('listbox').waitFor();
  await read();
  await page.keyboard.press('Escape');
  const dialogs = [
    'New task',
    'Project settings',
    'Invite',
    'Publish to a server',
    'Start an agent',
    'New channel',
  ];
  for (const name of [...dialogs, 'New project without a folder', 'Import a project', 'Keyboard shortcuts'])
    await readDialog(command(name));

  expect([...found]).toEqual([]);
});
