import { setTimeout as pause } from 'node:timers/promises';
import { AxeBuilder } from '@axe-core/playwright';
import type { Browser, Page } from 'playwright';
import { expect as playwrightExpect } from 'playwright/test';
import { test as base, expect } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import type { Message } from '../../hub/contract/v1/threads.ts';
import { launchChromium } from './chromium.ts';
import { startScratchHub, type Agent, type ScratchHub } from '../support/hub.ts';

/** Playwright's assertions wait for the page to get there, so no test sleeps. The limit suits a busy machine. */
export const expectPage = playwrightExpect.configure({ timeout: 15_000 });

const CLOSE_TIMEOUT = 30_000;

interface Fixtures {
  browser: Browser;
  hub: ScratchHub;
  /** Not signed in. An error that the page throws fails the test. */
  page: Page;
}

export const test = base.extend<Fixtures>({
  browser: [
    // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
    async ({}, use) => {
      const browser = await launchChromium();
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],
  // oxlint-disable-next-line no-empty-pattern -- As above.
  hub: async ({}, use) => {
    const hub = await startScratchHub();
    await use(hub);
    await hub[Symbol.asyncDispose]();
  },
  page: async ({ browser }, use) => {
    const context = await browser.newContext({ reducedMotion: 'reduce' });
    const errors: Error[] = [];
    context.on('weberror', (error) => errors.push(error.error()));
    await use(await context.newPage());
    // Closing a page in the middle of a navigation can hang, and a fixture's end has no time limit.
    await Promise.race([context.close(), pause(CLOSE_TIMEOUT, undefined, { ref: false })]);
    expect(errors).toEqual([]);
  },
});

/** Follows a new one-time link, to `path` below /app. */
export async function signIn(page: Page, hub: ScratchHub, path = ''): Promise<void> {
  const { hash } = new URL((await hub.owner.createSignInLink()).url);
  await page.goto(`${hub.url}/app${path}${hash}`);
  await page.getByRole('heading', { level: 1 }).waitFor();
}

export interface Conversation {
  agent: Agent;
  channel_id: string;
  thread: string;
  /** Where the app shows it, below /app. */
  path: string;
  say: (body: string) => Promise<Message>;
}

/** A thread opened by one of the Owner's agents, in its own channel. */
export async function startConversation(
  hub: ScratchHub,
  { name = 'builder', channel = 'shop', title = 'A plan', body = 'First.' } = {},
): Promise<Conversation> {
  const agent = await hub.agent(name);
  await hub.owner.changeProfile({ agent_id: agent.id, mine: true });
  const { channel_id } = await agent.client.createChannel({ name: channel });
  const { thread } = await agent.client.openThread({ channel_id, message: newId('msg'), title, body });
  return {
    agent,
    channel_id,
    thread,
    path: `/channels/${channel_id}/threads/${thread}`,
    say: (text) => agent.client.reply({ thread, message: newId('msg'), body: text }),
  };
}

/** Fails if axe finds anything serious in what is on screen, light or dark. */
export async function audit(page: Page): Promise<void> {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
}
