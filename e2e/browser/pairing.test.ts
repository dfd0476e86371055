import type { Request } from 'playwright';
import { expect } from 'vitest';
import { MINUTE } from '../../hub/contract/limits.ts';
import { ntfyProgram, startNtfy } from '../alerts/ntfy.ts';
import { later } from '../alerts/support.ts';
import { openSession } from '../companion/sessions.ts';
import { setRules } from '../devices/rules.ts';
import { BOTH_OFF, ON_LOOPBACK } from '../devices/support.ts';
import { readQrCode } from '../support/qr.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';
import { newPhonePage, openAsPhone } from './phone.ts';

/** The hub remembers the connection, so the app's own pairing stays on loopback. */
async function showCode(page, hub) {
  const { pairing_id } = await hub.owner.startPairing({ connection: ON_LOOPBACK });
  await hub.owner.cancelPairing({ pairing_id });
  await signIn(page, hub, '/settings');
  await page.getByRole('button', { name: 'Pair a phone' }).click();
  return readQrCode(await page.getByRole('img', { name: 'QR code' }).screenshot());
}

async function allowOnce(phone) {
  await phone.getByRole('button', { name: 'Allow once' }).tap();
  await phone.getByRole('button', { name: 'Yes, allow' }).tap();
}

const digitsOn = (page) => page.getByRole('status', { name: 'Digits to compare' });

test('a phone pairs from the QR code, allows a prompt, and is locked out on revoking', async ({
  hub,
  page,
  browser,
}) => {
  const link = await showCode(page, hub);
  await audit(page);
  const phone = await newPhonePage(browser);
  const addresses: string[] = [];
  phone.on('request', (request) => addresses.push(request.url()));
  await phone.goto(link);
  await expectPage(digitsOn(phone)).toHaveText(/^\d{3} \d{3}$/);
  await expectPage(digitsOn(page)).toHaveText(await digitsOn(phone).innerText());
  expect(phone.url()).toBe(link.split('#')[0]);
  await Promise.all([audit(page), audit(phone)]);
  await page.getByRole('switch', { name: 'Answer permission prompts' }).click();
  await page.getByRole('button', { name: 'Pair this phone' }).click();
  const phones = page.getByRole('region', { name: 'Phones' });
  await expectPage(phones).toContainText(/Android phone.*read, reply, review and answer prompts/);

  const { answer } = await (await openSession(hub)).ask();
  await allowOnce(phone);
  expect(await answer).toEqual({ decision: 'allow' });
  expect(addresses.filter((address) => !address.startsWith('https://') || address.includes('bd_'))).toEqual(
    [],
  );

  await phones.getByRole('button', { name: 'Revoke' }).click();
  await page.getByRole('button', { name: 'Revoke phone' }).click();
  await expectPage(phone.getByRole('heading', { level: 1 })).toHaveText('This phone is no longer paired');
  expect(await phone.evaluate(() => localStorage.getItem('belfry.token'))).toBeNull();
});

test.skipIf(!ntfyProgram)(
  'a paired phone gets the ntfy alert for a real prompt, allows it there, and is locked out on revoking',
  async ({ hub, page, browser }) => {
    await using ntfy = await startNtfy();
    await hub.owner.changeAlerts({ ntfy: `${ntfy.origin}/agents` });
    const phone = await newPhonePage(browser);
    await phone.goto(await showCode(page, hub));
    await expectPage(digitsOn(page)).toHaveText(await digitsOn(phone).innerText());
    await page.getByRole('switch', { name: 'Answer permission prompts' }).click();
    await page.getByRole('button', { name: 'Pair this phone' }).click();
    await expectPage(phone.getByRole('heading', { level: 1 })).toHaveText('Inbox');
    const { origin } = new URL(phone.url());

    // The Owner walks away, with the phone in a pocket.
    await Promise.all([page.close(), phone.goto('about:blank')]);
    await later(hub, 2 * MINUTE);
    const { answer } = await (await openSession(hub)).ask();
    await later(hub);
    await expect.poll(() => ntfy.messages('agents'), { timeout: 15_000 }).toHaveLength(1);
    const [{ click }] = await ntfy.messages('agents');
    expect(click).toMatch(`${origin}/app/alerts/`);
    await phone.goto(click!);
    await expectPage(phone.getByRole('article')).toContainText('rm -rf build');
    await allowOnce(phone);
    expect(await answer).toEqual({ decision: 'allow' });

    const [{ device_id }] = (await hub.owner.listDevices()).devices;
    await hub.owner.revokeDevice({ device_id });
    await expectPage(phone.getByRole('heading', { level: 1 })).toHaveText('This phone is no longer paired');
  },
);

test('digits that do not match pair nothing, and the phone is told', async ({ hub, page, browser }) => {
  const phone = await newPhonePage(browser);
  await phone.goto(await showCode(page, hub));
  await expectPage(digitsOn(phone)).toBeVisible();
  await page.getByRole('button', { name: 'They don’t match' }).click();
  await expectPage(phone.getByRole('heading', { level: 1 })).toHaveText('Nothing was paired');
  expect(await hub.owner.listDevices()).toMatchObject({ devices: [], pairing_id: null });
});

test('a phone with neither switch is offered nothing that the hub would refuse, on any screen', async ({
  hub,
  browser,
}) => {
  const agent = await openSession(hub);
  const { channel_id } = (await agent.seat())!;
  const task = await hub.owner.v0.createTask({ space: 'shop', title: 'Fix the cart' });
  await setRules(hub, { auto_start: 'claude-code' });
  await agent.ask();
  await hub.agent('stranger');
  const { page, phone } = await openAsPhone(browser, hub, { switches: BOTH_OFF, width: 1100 });
  const open = new Set<Request>();
  page.on('request', (request) => open.add(request));
  page.on('response', (response) => open.delete(response.request()));
  const refused: string[] = [];
  page.on(
    'response',
    (response) => [401, 403, 404].includes(response.status()) && refused.push(response.url()),
  );
  await expectPage(page.getByText('paired without answering permission prompts')).toBeVisible();
  await expectPage(page.getByText('Decide this on your computer')).toBeVisible();

  const tabs = ['', '/board', '/home', '/resources', '/repository', '/members', '/history'];
  const screens = [
    '',
    '/agents',
    `/agents/${agent.id}`,
    '/tasks',
    '/agents/tokens',
    '/settings',
    `/s/shop/t/${task.id}`,
  ];
  const closed =
    /allow|deny|mine|start (?!a thread)|resume|pause|retire|rename$|invite|join|new (task|key|channel|space|resource)|give a task|offer|claim|edit|close the|remove|redact|budget|project settings|add |pair a|publish|policies|connections|import/i;
  for (const path of [...screens, ...tabs.map((tab) => `/channels/${channel_id}${tab}`)]) {
    await page.goto('about:blank');
    open.clear();
    await page.goto(`${phone.url}/app${path}`);
    await expectPage(page.getByRole('heading', { level: 1 })).toBeVisible();
    // Only the request that follows the hub's changes stays open.
    await expect
      .poll(() => [...open].filter((request) => !request.url().includes('/changes')), { timeout: 15_000 })
      .toEqual([]);
    await expectPage(page.getByRole('heading', { name: 'Not found' })).toHaveCount(0);
    await page.keyboard.press('Control+k');
    await expectPage(page.getByRole('option').first()).toBeVisible();
    const offered = await page
      .locator('button, select, [role=option], nav a')
      .evaluateAll((all) => all.map((each) => each.ariaLabel ?? each.textContent));
    // The list of all tasks can add one to the lobby, which has no rules.
    expect(
      offered.filter((name) => closed.test(name) && !(path === '/tasks' && name.startsWith('New task'))),
      path,
    ).toEqual([]);
  }
  expect(refused).toEqual([]);
});
