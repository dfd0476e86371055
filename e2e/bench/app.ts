import type { Browser, Page } from 'playwright';
import { ownerClient } from '../../hub/client/local.ts';
import type { Hub } from './servers/belfry.ts';
import type { Side } from './sides.ts';

/** Opens the app as the Owner, who can see the side's conversation, at `path` below /app. */
export async function openApp(browser: Browser, side: Pick<Side<Hub>, 'server'>, path = ''): Promise<Page> {
  const owner = ownerClient(await side.server.find());
  for (const { agent_id, kind, awaits_owner } of (await owner.listProfiles()).members) {
    if (kind === 'agent' && awaits_owner) await owner.changeProfile({ agent_id, mine: true });
  }
  const { origin, hash } = new URL((await owner.createSignInLink()).url);
  const page = await browser.newPage();
  await page.goto(`${origin}/app${path}${hash}`);
  await page.getByRole('heading', { level: 1 }).waitFor();
  return page;
}

export const FRAME = 1000 / 60;

/** Not a multiple of any of the app's own intervals, so that changes fall at every point of those. */
const BETWEEN_CHANGES = 430;

/** From `cause` to the end of the first frame in which an element with the text is in view. */
export async function timeToPaint(
  page: Page,
  wanted: { selector: string; text: string },
  cause: () => unknown,
): Promise<number> {
  await page.waitForTimeout(BETWEEN_CHANGES);
  const watching = await page.evaluateHandle(
    ({ selector, text }) => ({
      painted: new Promise<number>((resolve, reject) => {
        setTimeout(() => reject(new Error(`"${text}" was never painted.`)), 20_000);
        const look = (): void => {
          const row = [...document.querySelectorAll(selector)].find((each) =>
            each.textContent.includes(text),
          );
          const frame =
            row?.closest('[data-virtuoso-scroller]')?.getBoundingClientRect().bottom ?? innerHeight;
          if (row && row.getBoundingClientRect().top < frame) setTimeout(() => resolve(Date.now()));
          else requestAnimationFrame(look);
        };
        look();
      }),
    }),
    wanted,
  );
  const began = Date.now();
  const [painted] = await Promise.all([watching.evaluate((watch) => watch.painted), cause()]);
  return painted - began;
}
