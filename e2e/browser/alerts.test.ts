import type { Page } from 'playwright';
import { expect } from 'vitest';
import { MINUTE } from '../../hub/contract/limits.ts';
import { later } from '../alerts/support.ts';
import { openSession } from '../companion/sessions.ts';
import { readQrCode } from '../support/qr.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

/** A test can neither answer the browser’s question nor click a notification, so this stands in for the system's part. */
async function allowNotifications(page: Page): Promise<() => Promise<string[]>> {
  await page.addInitScript(`
    window.shown = [];
    window.Notification = class extends EventTarget {
      static permission = 'default';
      static requestPermission = async () => (this.permission = 'granted');
      constructor(title, { body }) {
        super();
        shown.push(Object.assign(this, { body }));
        queueMicrotask(() => this.dispatchEvent(new Event('show')));
      }
      close() {}
    };`);
  return () => page.evaluate('shown.map(({ body }) => body)');
}

test('a tab notifies once the person has gone, and a click opens that card alone', async ({ hub, page }) => {
  const shown = await allowNotifications(page);
  const [agent, other] = [await openSession(hub), await openSession(hub)];
  const present = page.waitForResponse('**/companion/presence');
  await signIn(page, hub);
  await present;
  const following = page.waitForRequest(/companion\/alerts\?.*after=/);
  await page.getByRole('button', { name: 'Notify me' }).click();
  await following;
  await page.getByRole('link', { name: 'Settings' }).click();
  const { answer } = await agent.ask();
  await later(hub);
  await page.getByRole('button', { name: 'Send a test' }).click();
  await expectPage(page.getByRole('list', { name: 'Results of the test' })).toContainText(
    'The browser: It handed',
  );
  expect(await shown()).toEqual(['This is a test alert']);

  await later(hub, MINUTE);
  await expectPage.poll(shown).toEqual(['This is a test alert', '@shop-claude asks for permission']);
  await other.ask();
  await page.evaluate(`shown[1].dispatchEvent(new Event('click'))`);
  await expectPage(page.getByText('1 other thing needs you.')).toBeVisible();
  await expectPage(page.getByRole('article')).toHaveAccessibleName('@shop-claude asks for permission');
  await audit(page);
  await page
    .getByRole('button', { name: /^Allow/ })
    .first()
    .click();
  expect(await answer).toEqual({ decision: 'allow' });
  await expectPage(page.getByRole('heading', { name: 'This has been dealt with' })).toBeVisible();
});

test('Settings offers a random topic, shows its code, and tells of a test that fails', async ({
  hub,
  page,
}) => {
  await signIn(page, hub, '/settings');
  const row = (name: string) => page.getByRole('group', { name });
  await row('Your phone').getByRole('button', { name: 'Set up' }).click();
  const topic = page.getByRole('textbox', { name: 'Topic' });
  await expectPage(topic).toHaveValue(/^https:\/\/ntfy.sh\/belfry(-\w{4}){4}$/);
  await topic.fill('localhost:9');
  await topic.press('Enter');
  await expectPage(page.getByRole('alert')).toContainText('names no topic');
  await topic.fill('localhost:9/agents');
  await topic.press('Enter');
  const code = await page.getByRole('img', { name: 'QR code' }).screenshot();
  expect(await readQrCode(code)).toBe('ntfy://localhost:9/agents?secure=false');
  await page.getByRole('button', { name: 'Done' }).click();

  await row('Quiet hours').getByRole('button', { name: 'Set up' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  for (const name of [/^Finished/, /^Review/]) await page.getByRole('checkbox', { name }).click();
  await expectPage
    .poll(() => hub.owner.getAlertSettings())
    .toMatchObject({
      kinds: ['blocked', 'question', 'finished', 'failed'],
      quiet_hours: { from: '22:00', to: '07:00' },
    });

  await page.getByRole('button', { name: 'Send a test' }).click();
  await expectPage(page.getByText('ntfy failed: localhost:9 was not reached')).toBeVisible();
  await audit(page);
  await page.getByRole('link', { name: /^Inbox/ }).click();
  await page
    .getByRole('article', { name: 'An alert did not reach ntfy' })
    .getByRole('button', { name: 'Show alert settings' })
    .click();
  await expectPage(page.getByRole('heading', { name: 'Alerts' })).toBeInViewport();
});

test('the browser’s own notification is shown, by one tab of two', async ({ hub, page }) => {
  await page.context().grantPermissions(['notifications']);
  const following = page.waitForRequest(/companion\/alerts\?.*after=/);
  await signIn(page, hub);
  await following;
  const second = await page.context().newPage();
  const asked: string[] = [];
  second.on('request', (request) => asked.push(request.url()));
  await second.goto(page.url());
  await second.getByRole('heading', { level: 1 }).waitFor();
  expect((await hub.owner.testAlerts()).deliveries).toEqual([{ outlet: 'browser', problem: null }]);
  expect(asked.filter((url) => url.includes('/companion/alerts'))).toEqual([]);
});
