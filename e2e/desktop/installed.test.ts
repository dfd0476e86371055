import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../agents/desk.ts';
import { findChromium, QUIET } from '../browser/chromium.ts';
import { expectPage, startConversation } from '../browser/fixtures.ts';
import { follow, readyForRestart, restart } from '../browser/restarting.ts';
import { script } from '../companion/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

test('installed in Chromium, the app keeps its sign-in, its window, its badge, its notifications and its drafts when the hub restarts', async () => {
  await using hub = await startScratchHub();
  const user = scratchFolder();
  const { app_url: origin } = await hub.anonymous.identifyHub();
  // What Chromium stores when the person allows notifications. Playwright's grant is not applied to frames as that is.
  const exceptions = { notifications: { [`${origin},*`]: { setting: 1 } } };
  mkdirSync(join(user, 'Default'));
  writeFileSync(
    join(user, 'Default/Preferences'),
    JSON.stringify({ profile: { content_settings: { exceptions } } }),
  );
  const browser = await chromium.launchPersistentContext(user, {
    executablePath: findChromium(),
    args: QUIET,
    env: { HOME: user, PATH: process.env.PATH },
  });
  onTestFinished(() => browser.close());
  await browser.addInitScript(`window.Notification = class extends Notification {
    constructor(...given) { super(...given); window.shown = this; } }`);
  const [tab] = browser.pages();
  const { path } = await startConversation(hub);
  await follow(tab, hub.owner);
  await readyForRestart(tab);
  const manifestId = `${origin}/app`;
  const devtools = await browser.newCDPSession(tab);
  await devtools.send('PWA.install', { manifestId });
  await devtools.send('PWA.changeAppUserSettings', { manifestId, displayMode: 'standalone' });
  const badge = async () => (await devtools.send('PWA.getOsAppState', { manifestId })).badgeCount;

  for (const run of [1, 2]) {
    await tab.goto('about:blank');
    await restart(hub);
    const [window] = await Promise.all([
      browser.waitForEvent('page'),
      devtools.send('PWA.launch', { manifestId }),
    ]);
    await expectPage(window.getByRole('heading', { level: 1 })).toHaveText('Inbox');
    expect(await window.evaluate(() => matchMedia('(display-mode: standalone)').matches)).toBe(true);

    await eventually(async () => (await hub.owner.testAlerts()).deliveries).toEqual([
      { outlet: 'browser', problem: null },
    ]);
    const relay = window.frame({ url: `${origin}/app/handover#notifications` });
    expect(await relay.evaluate('shown.body')).toBe('Something needs you. Click to see it.');
    await window.getByRole('link', { name: 'Agents' }).first().click();
    await relay.evaluate('shown.dispatchEvent(new Event("click"))');
    await expectPage(window.getByRole('heading', { level: 1 })).toHaveText('Inbox');

    await (await script(hub, `asker${run}`)).send({ to: ['human'], ask: true });
    await eventually(badge).toBe(run);

    await window.goto(`${new URL(window.url()).origin}/app${path}`);
    if (run === 1) await window.getByRole('textbox').fill('For tomorrow');
    else await expectPage(window.getByRole('textbox')).toHaveValue('For tomorrow');
    await window.waitForFunction(() => JSON.stringify(localStorage).includes('For tomorrow'));
    await readyForRestart(window);
    await window.close();
  }
});
