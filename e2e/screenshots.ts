// Makes the pictures in docs/images from the demo. Build the app first, then: node e2e/screenshots.ts
import { join } from 'node:path';
import type { Page } from 'playwright';
import { GALLERY_TASK } from '../hub/demo/board.ts';
import { runDemo } from '../hub/demo/demo.ts';
import { REVIEW_TITLE } from '../hub/demo/story.ts';
import { launchChromium } from './browser/chromium.ts';
import { startScratchHub } from './support/hub.ts';

const IMAGES = join(import.meta.dirname, '../docs/images');

async function photograph(page: Page, screen: string): Promise<void> {
  await page.mouse.move(0, 0);
  // The demo's temporary folder would only puzzle a reader.
  await page.evaluate((folder) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode());)
      text.nodeValue = text.nodeValue?.replaceAll(folder, '~/code') ?? '';
  }, hub.home);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(IMAGES, `${screen}-${colorScheme}.png`), animations: 'disabled' });
  }
}

await using hub = await startScratchHub({
  demo: true,
  env: { PATH: process.env.PATH, BELFRY_SYSTEM_PATH: '' },
});
await using browser = await launchChromium();

const demo = new AbortController();
await runDemo(hub, demo.signal);

const page = await browser.newPage({
  viewport: { width: 1200, height: 860 },
  deviceScaleFactor: 1.5,
  locale: 'en-US',
});
await page.goto((await hub.owner.createSignInLink()).url);
const review = page.getByRole('link', { name: REVIEW_TITLE });
await review.waitFor();
await photograph(page, 'inbox');

await review.click();
await page.getByText('retry-test.log').waitFor();
await photograph(page, 'thread');

await page.keyboard.press('i');
await page.getByRole('button', { name: 'Create invitation' }).click();
await page.getByRole('button', { name: 'Make another' }).waitFor();
await photograph(page, 'invitation');

await page.keyboard.press('Escape');
await page.getByRole('link', { name: 'Agents' }).click();
await page.getByRole('link', { name: 'shop-reviewer' }).waitFor();
await photograph(page, 'agents');
await page.getByRole('link', { name: 'shop-reviewer' }).click();
const urgency = page.getByLabel('How soon must it react');
await urgency.selectOption('Within 5 minutes');
await urgency.evaluate((field) => field.closest('section')?.scrollIntoView());
await photograph(page, 'agent');
await page.goto(`${hub.url}/s/shop`);
await page.getByRole('link', { name: 'Board' }).click();
// Home, which is on screen until the board is drawn, has links of the same name.
const gallery = page.getByRole('region', { name: 'Board' }).getByRole('link', { name: GALLERY_TASK });
await gallery.waitFor();
await photograph(page, 'board');

await gallery.click();
await page.getByText('nothing shifts').waitFor();
await photograph(page, 'task');

demo.abort();
