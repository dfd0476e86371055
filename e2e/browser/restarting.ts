import type { Page } from 'playwright';
import type { Client } from '../../hub/client/client.ts';
import { HANDOVER_PATH } from '../../hub/contract/app-origin.ts';
import type { ScratchHub } from '../support/hub.ts';

/** Signs in as a person does: by the link itself, to the origin that it names. */
export async function follow(page: Page, owner: Client, path = ''): Promise<void> {
  await page.goto((await owner.createSignInLink()).url.replace('#', `${path}#`));
  await page.getByRole('navigation').first().waitFor();
}

/** Resolves once the page has stored a token for the hub's next run. */
export async function readyForRestart(page: Page): Promise<void> {
  await page.waitForFunction(() => localStorage.getItem('belfry.prepared'));
}

export async function restart(hub: ScratchHub): Promise<void> {
  await hub.stop();
  await hub.resume();
}

/** Does what that page does. */
export async function tokenForNextRun(
  hub: ScratchHub,
  { answers = true } = {},
): Promise<{ origin: string; token?: string }> {
  const link = new URL((await hub.owner.createSignInLink()).url);
  const { headers } = await fetch(`${hub.url}${HANDOVER_PATH}?${link.hash.slice(1)}`, {
    redirect: 'manual',
    headers: { connection: 'close' },
  });
  const { origin, hash } = new URL(headers.get('location') ?? '');
  if (!answers) return { origin };
  return { origin, token: (await hub.anonymous.startSession({ code: hash.replace('#code=', '') })).token };
}
