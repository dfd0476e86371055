import type { Browser, Page } from 'playwright';

interface TraceEvent {
  pid: number;
  tid: number;
  tdur?: number;
  args?: { name?: string };
}

/** The page's longest task during `work`, in milliseconds of CPU time. */
export async function longestTask(page: Page, work: () => Promise<unknown>): Promise<number> {
  const browser = page.context().browser() as Browser;
  await browser.startTracing(page, { categories: ['toplevel', '__metadata'] });
  await work();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as {
    traceEvents: TraceEvent[];
  };
  const main = new Set(
    traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(({ pid, tid }) => `${pid} ${tid}`),
  );
  return traceEvents
    .filter(({ pid, tid }) => main.has(`${pid} ${tid}`))
    .reduce((longest, { tdur = 0 }) => Math.max(longest, tdur / 1000), 0);
}

/** The same, from going to an address within the app until a message with the text is shown. */
export function longestTaskOpening(page: Page, address: string, text: string): Promise<number> {
  return longestTask(page, async () => {
    await page.evaluate((path) => {
      history.pushState(null, '', path);
      dispatchEvent(new PopStateEvent('popstate'));
    }, address);
    await page.locator('.prose', { hasText: text }).waitFor({ state: 'attached' });
  });
}
