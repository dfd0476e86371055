import type { Page } from 'playwright';
import { expect, onTestFinished } from 'vitest';
import { runDemo } from '../../hub/demo/demo.ts';
import { listPrompts, openSession } from '../companion/sessions.ts';
import { WITH_GIT } from '../repository/support.ts';
import { CART, openProject } from '../review/project.ts';
import { startScratchHub } from '../support/hub.ts';
import { audit, expectPage, startConversation, test } from './fixtures.ts';
import { openAsPhone } from './phone.ts';

const LONG = 'unbroken'.repeat(12);

/** What sticks out sideways, every key hint, and each button that is too small for a finger. */
function findFaults(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const shown = [...document.querySelectorAll('html, body *')].filter((each) => each.checkVisibility());
    const faults = shown.filter((each) => {
      const { width, height, right } = each.getBoundingClientRect();
      // Code and tables in a message, and a row of tabs, scroll within themselves.
      if (each.closest('.prose :is(pre, table), .sr-only, .diff, nav[aria-label=Channel]')) return false;
      const scrolls = /auto|scroll/.test(getComputedStyle(each).overflowX) || each.matches('html, main');
      const isControl = each.matches('button, select, input:not([type=checkbox], [type=radio]), nav a');
      const isSmall =
        isControl && Math.min(width, height) < 40 && !each.matches('.touch-target, [role=switch]');
      const sticksOut = (scrolls && each.scrollWidth > each.clientWidth) || (isControl && right > innerWidth);
      return sticksOut || isSmall || each.matches('kbd');
    });
    return faults.map((each) => each.outerHTML.slice(0, 200));
  });
}

async function expectToFit(page: Page, screen: string): Promise<void> {
  for (const width of [390, 360]) {
    await page.setViewportSize({ width, height: 740 });
    expect.soft(await findFaults(page), `${screen} at ${width}`).toEqual([]);
  }
}

/** Android shrinks the page like this. */
async function raiseKeyboard(page: Page): Promise<void> {
  await page.setViewportSize({ width: 360, height: 400 });
  await expectPage(page.getByRole('navigation', { name: 'Main screens' })).toBeHidden();
}

test('no screen scrolls sideways, shows a key hint or has a button too small for a finger', async ({
  browser,
}) => {
  await using hub = await startScratchHub({ demo: true });
  const demo = new AbortController();
  onTestFinished(() => demo.abort());
  await runDemo(hub, demo.signal);
  const body = `${LONG}\n\n\`\`\`\n${LONG}\n\`\`\`\n\n| a | b |\n|-|-|\n| ${LONG} | ${LONG} |`;
  const long = await startConversation(hub, { name: 'long', channel: LONG.slice(0, 60), title: LONG, body });
  const seat = (await hub.owner.listSeats()).seats[0];
  const { channel_id } = await hub.owner.v0.getSpace({ space: 'shop' });
  const { threads } = await hub.owner.listUnread();
  const { page } = await openAsPhone(browser, hub);
  const pending = new Set();
  page.on('request', (request) => request.url().includes('wait=') || pending.add(request));
  page.on('requestfinished', (request) => pending.delete(request));
  page.on('requestfailed', (request) => pending.delete(request));

  const tabs = ['', '/board', '/home', '/resources', '/repository', '/members', '/history'];
  for (const path of [
    '/agents',
    '/',
    `/agents/${seat?.agent_id}`,
    '/agents/tokens',
    '/tasks',
    '/s/shop/t/1',
    '/search?q=retry',
    '/settings',
    long.path,
    ...threads
      .filter(({ thread }) => thread !== long.thread)
      .slice(0, 2)
      .map((each) => `/channels/${each.channel_id}/threads/${each.thread}`),
    ...tabs.map((tab) => `/channels/${channel_id}${tab}`),
  ]) {
    const title = await page.getByRole('heading', { level: 1 }).elementHandle();
    await page.evaluate((to) => {
      history.pushState({}, '', to);
      dispatchEvent(new PopStateEvent('popstate'));
    }, `/app${path}`);
    await title?.waitForElementState('hidden');
    await expectPage(page.getByRole('heading', { level: 1 })).toBeVisible();
    if (path.startsWith('/search')) await expectPage(page.locator('[data-row]').first()).toBeVisible();
    await expect.poll(() => pending.size, { timeout: 15_000 }).toBe(0);
    await expectToFit(page, path);
  }

  await page.getByRole('navigation', { name: 'Main screens' }).getByRole('button', { name: 'More' }).tap();
  await expectToFit(page, 'More');
  await audit(page);
  await page.getByRole('link', { name: 'Settings' }).tap();
  await page.getByRole('link', { name: 'Inbox' }).tap();
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('Inbox');
  await audit(page);
  const answer = page.locator('[data-composer]').last();
  await answer.getByRole('textbox').tap();
  await raiseKeyboard(page);
  await expectPage(answer).toBeInViewport({ ratio: 1 });
  demo.abort();
}, 90_000);

test('a tap on Allow only asks, and a double tap allows nothing', async ({ browser, hub }) => {
  const always = [{ rules: ['Bash(rm:*)'], scope: 'session' }];
  const agent = await openSession(hub);
  const request = { kind: 'permission', tool: 'Bash', command: 'rm -rf build', always };
  const { answer } = await agent.ask(request);
  const { page } = await openAsPhone(browser, hub);
  await page.clock.install();
  await page.getByRole('button', { name: 'Allow once' }).tap();
  await page.getByRole('button', { name: 'Cancel' }).tap();

  await page.clock.pauseAt(Date.now() + 2000);
  await page.getByRole('button', { name: 'Allow once' }).tap();
  const yes = page.getByRole('button', { name: 'Yes, allow' });
  await yes.tap({ force: true });
  await expectPage(page.getByText('so nothing was done')).toBeVisible();
  expect(await listPrompts(hub)).toHaveLength(1);
  await page.clock.resume();
  await expectPage(page.getByRole('dialog')).toContainText('rm -rf build');
  await expectToFit(page, 'the sheet');
  await yes.tap();
  expect(await answer).toEqual({ decision: 'allow' });

  const again = await agent.ask(request);
  await page.getByRole('button', { name: 'Always allow', disabled: false }).tap();
  await expectPage(page.getByRole('dialog')).toContainText('Bash(rm:*)');
  await page.getByRole('button', { name: 'Yes, always allow' }).tap();
  expect(await again.answer).toEqual({ decision: 'allow', always: 0 });
});

test('a message’s actions open by a tap, and the composer stays above the keyboard', async ({
  browser,
  hub,
}) => {
  const { path, say } = await startConversation(hub);
  for (let count = 1; count <= 12; count++) await say(`Step ${count}.\n\nIt went well.`);
  const { page } = await openAsPhone(browser, hub, { path: `${path}?at=end`, width: 360 });
  const last = page.getByRole('article').filter({ hasText: 'Step 12.' });
  await expectPage(last.getByRole('button', { name: 'Reply' })).toBeHidden();
  await last.getByRole('button', { name: 'Actions for this message' }).tap();
  await last.getByRole('button', { name: 'Reply' }).tap();
  await page.keyboard.type('Thanks');
  await raiseKeyboard(page);
  const send = page.getByRole('button', { name: 'Send' });
  for (const each of [send, last.getByText('It went well.')]) await expectPage(each).toBeInViewport();

  // iOS leaves the page its size, and shrinks only the part that is visible.
  await page.setViewportSize({ width: 360, height: 800 });
  await page.evaluate(() => {
    Object.defineProperties(visualViewport, { height: { value: 420 }, offsetTop: { value: 100 } });
    visualViewport?.dispatchEvent(new Event('resize'));
  });
  expect((await page.locator('header').boundingBox())?.y).toBe(100);
  const { y = Infinity, height = 0 } = (await send.boundingBox()) ?? {};
  expect(y + height).toBeLessThanOrEqual(520);
  await send.tap();
  await expectPage(page.getByRole('textbox')).toHaveValue('');
  await expectPage(page.getByRole('textbox')).toBeFocused();
});

test('a tap on a line of a diff starts a comment, which goes back with the verdict', async ({ browser }) => {
  await using hub = await startScratchHub(WITH_GIT);
  const ada = await (await openProject(hub)).worker('ada');
  const task = await ada.take();
  await ada.commit({ 'cart.ts': CART.replace('= 5;', `= ${LONG};`) });
  await ada.submit(task);
  const { page } = await openAsPhone(browser, hub, { path: `/s/shop/t/${task}` });
  await page.locator('ins').waitFor();
  await expectToFit(page, 'a diff');

  await page.getByText('line3').tap();
  await expectPage(page.getByLabel('Your comment on line 3')).toBeFocused();
  await page.getByRole('heading', { level: 1 }).tap();
  await expectPage(page.getByRole('textbox')).toHaveCount(0);
  await page.locator('ins').tap();
  await page.keyboard.type('Why so long?');
  await raiseKeyboard(page);
  await expectPage(page.getByLabel('Your comment on line 5')).toBeInViewport({ ratio: 1 });
  await expectToFit(page, 'a comment');
  await page.getByRole('button', { name: 'Send back' }).tap();
  await expectToFit(page, 'the verdict');
  await page.getByRole('dialog').getByRole('button', { name: 'Send back' }).tap();
  await expectPage(page.getByRole('list', { name: 'Comments on lines' })).toBeVisible();
  expect((await ada.client.fetchMail()).tasks).toMatchObject([
    { comments: [{ line: 5, body: 'Why so long?' }] },
  ]);
});
