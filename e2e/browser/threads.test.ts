import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { openWindow, script } from '../companion/support.ts';
import { audit, expectPage, signIn, startConversation, test } from './fixtures.ts';

const pathOf = ({ channel_id, thread }) => `/channels/${channel_id}/threads/${thread}`;

test('the composer completes a handle and says who will be woken; the message then says how far it got', async ({
  hub,
  page,
}) => {
  const [claude, codex] = [await openWindow(hub, 'claude-code'), await openWindow(hub, 'codex')];
  await hub.owner.changeSeat({ agent_id: codex.id, paused: true });
  await signIn(page, hub, pathOf(await claude.send({ title: 'Plan' })));
  await expectPage(page.getByText('Wakes @shop-claude.')).toBeVisible();

  await page.getByRole('textbox').pressSequentially('Go on, @cod');
  await expectPage(page.getByRole('option')).toHaveText([/shop-codex/]);
  await page.keyboard.press('Tab');
  await expectPage(page.getByText('@shop-codex will not be woken: you have paused it.')).toBeVisible();
  await page.keyboard.press('Control+Enter');

  const delivery = page.getByRole('list', { name: 'Delivery' });
  await expectPage(delivery).toContainText('shop-claude fetched it');
  await expectPage(delivery).toContainText('shop-codex will not be woken');
  await audit(page);
  await hub.owner.changeSeat({ agent_id: codex.id, paused: false });
  await expectPage(delivery).toContainText('shop-codex fetched it');
  await codex.client.ackMail();
  await expectPage(delivery).toContainText('shop-codex acknowledged');
});

test('dropped and pasted files are attached, and a hostile name stays text', async ({ hub, page }) => {
  const { agent, thread, path } = await startConversation(hub);
  await signIn(page, hub, path);
  await page.getByRole('textbox').evaluate((box) => {
    const holding = (name) => {
      const data = new DataTransfer();
      data.items.add(new File(['content'], name));
      return data;
    };
    box.dispatchEvent(
      new DragEvent('drop', { bubbles: true, dataTransfer: holding('<img src=x onerror=alert(1)>.txt') }),
    );
    box.dispatchEvent(new ClipboardEvent('paste', { bubbles: true, clipboardData: holding('shot.png') }));
  });
  await expectPage(page.getByRole('list', { name: 'Files to send' }).getByRole('listitem')).toHaveText([
    /<img src=x/,
    /shot.png/,
  ]);
  await page.getByRole('textbox').fill('Both.');
  await page.getByRole('button', { name: 'Send' }).click();
  await expectPage(
    page.getByRole('button', { name: 'Download <img src=x onerror=alert(1)>.txt' }),
  ).toBeVisible();
  await expectPage(page.locator('main img')).toHaveCount(0);
  expect((await agent.client.readThread({ thread })).items.at(-1).attachments).toHaveLength(2);
});

test('a thread is renamed, exported and resolved, and its code is highlighted', async ({ hub, page }) => {
  const { path } = await startConversation(hub, { body: '```ts\nconst total = 1;\n```' });
  await signIn(page, hub, path);
  await expectPage(page.locator('pre .hljs-keyword')).toHaveText('const');
  await page.keyboard.press('t');
  await page.getByLabel('Title').fill('Totals');
  await page.keyboard.press('Enter');
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('Totals');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('export');
  await audit(page);
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
  expect(await readFile(await download.path(), 'utf8')).toContain('const total = 1;');

  await page.keyboard.press('e');
  await page.getByRole('button', { name: 'Resolve', exact: true }).click();
  await expectPage(page.getByText('resolved this thread')).toBeVisible();
});

test('search filters, jumps to the message, and forgets a secret that is redacted there', async ({
  hub,
  page,
}) => {
  const ann = await script(hub, 'ann');
  const { thread } = await ann.send({ title: 'Deploy', body: 'The token is hunter2222.' });
  await Promise.all(Array.from({ length: 150 }, (_, n) => ann.send({ thread, body: `Step ${n}` })));
  await ann.send({ title: 'Elsewhere', channel: 'lobby', body: 'No token here.' });
  await signIn(page, hub);
  await page.keyboard.press('/');
  await page.getByRole('searchbox').fill('TOKEN');
  const hits = page.getByRole('main').getByRole('link');
  await expectPage(hits).toHaveCount(2);
  await page.getByRole('combobox', { name: 'Channel' }).selectOption('shop');
  await expectPage(hits).toHaveCount(1);
  await audit(page);
  await hits.click();

  const message = page.getByRole('article').filter({ hasText: 'The token is' });
  await expectPage(message).toBeInViewport();
  await message.hover();
  await message.getByRole('button', { name: 'Redact a secret' }).click();
  await page.getByLabel('The secret').fill('hunter3333');
  await page.keyboard.press('Control+Enter');
  const dialog = page.getByRole('dialog');
  await expectPage(dialog).toContainText('in nothing that Belfry can clean');
  await page.getByLabel('The secret').fill('hunter2222');
  await page.keyboard.press('Control+Enter');
  await dialog.getByRole('button', { name: 'Remove it everywhere' }).click();
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expectPage(message).toContainText('The token is [redacted].');
  await page.goBack();
  await expectPage(hits).toContainText('[redacted]');
});

test('members are given roles and removed, and the history says so', async ({ hub, page }) => {
  const { channel_id } = await hub.owner.createChannel({ name: 'release' });
  const { id, client } = await hub.agent('scout');
  await client.join({ invite_id: (await hub.owner.createInvite({ channel_id, agent_id: id })).invite_id });
  await signIn(page, hub, `/channels/${channel_id}/members`);
  await page.getByLabel('Role of scout').selectOption('guest');
  await expect
    .poll(async () => (await hub.owner.listMembers({ channel_id })).members.at(-1).role)
    .toBe('guest');
  await audit(page);
  await page.getByRole('button', { name: 'Remove' }).click();
  await page.getByRole('button', { name: 'Remove member' }).click();
  await expectPage(page.getByRole('article', { name: 'scout' })).toHaveCount(0);
  await page.getByRole('button', { name: 'More', exact: true }).click();
  await page.getByRole('menuitem', { name: 'History' }).click();
  await expectPage(page.getByRole('main')).toContainText(/removed scout/);
});

test('in the desktop shell the app signs itself in, goes where it is sent, and has its settings', async ({
  hub,
  page,
}) => {
  await page.exposeFunction(
    'newSignInCode',
    async () => (await hub.owner.createSignInLink()).url.split('=')[1],
  );
  await page.addInitScript(() => {
    let atLogin = false;
    window.belfryDesktop = {
      newSignInCode: () => window.newSignInCode(),
      onNavigate: (listener) => ((window.go = listener), () => {}),
      getStartAtLogin: async () => atLogin,
      setStartAtLogin: async (on) => (atLogin = on),
      chooseFolder: async () => null,
      installCommand: async () => ({ installed: true, text: 'Linked.' }),
    };
  });
  await page.goto(`${hub.url}/app`);
  await page.getByRole('heading', { name: 'Inbox' }).waitFor();
  await page.evaluate(() => window.go('/settings'));
  await page.getByRole('switch', { name: 'Start at login' }).click();
  await expectPage(page.getByRole('switch', { name: 'Start at login' })).toBeChecked();
  await page.getByRole('radio', { name: 'Dark' }).click();
  await expectPage(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await audit(page);
});
