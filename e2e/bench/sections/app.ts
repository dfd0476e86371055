import { ok } from 'node:assert/strict';
import type { Page } from 'playwright';
import { MIB } from '../../../hub/contract/limits.ts';
import { launchChromium } from '../../browser/chromium.ts';
import { openApp } from '../app.ts';
import type { Measurement } from '../measure.ts';
import { belfry, type Hub } from '../servers/belfry.ts';
import { openSide, post, type Side } from '../sides.ts';

const FRAME = 1000 / 60;
const LONG_TASK = 50;
const THREAD = 10_000;

/** The app in Chromium, with a thread of 10,000 messages open. */
export async function app(): Promise<Measurement[]> {
  await using browser = await launchChromium();
  const side = await openSide('Belfry', belfry());
  try {
    await post(side, THREAD - side.posted, 16);
    const { channel_id, thread } = side.conversation;
    const page = await openApp(browser, side, `/channels/${channel_id}/threads/${thread}?at=end`);
    await page.getByText(new RegExp(`^${THREAD - 1} `)).waitFor();
    return [await paint(page, side), await memory(page, side), await scrolling(page)];
  } finally {
    await side.running.stop();
  }
}

/** From sending the post to the end of the frame in which its row is in view. */
async function paint(page: Page, side: Side<Hub>): Promise<Measurement> {
  const times: number[] = [];
  while (times.length < 41) {
    await page.waitForTimeout(700);
    const watching = await page.evaluateHandle(
      (start) => ({
        painted: new Promise<number>((resolve) => {
          const look = (): void => {
            const row = [...document.querySelectorAll('article')].at(-1);
            const list = document.querySelector('[data-virtuoso-scroller]');
            const inView =
              row?.querySelector('.prose')?.textContent.startsWith(start) &&
              list &&
              row.getBoundingClientRect().top < list.getBoundingClientRect().bottom;
            if (inView) setTimeout(() => resolve(Date.now()));
            else requestAnimationFrame(look);
          };
          look();
        }),
      }),
      `${side.posted} `,
    );
    const sent = Date.now();
    await post(side, 1);
    times.push((await watching.evaluate(({ painted }) => painted)) - sent);
  }
  const samples = { Belfry: times, 'one frame': [FRAME] };
  return {
    what: 'Post to painted row',
    unit: 'ms',
    subject: 'Belfry',
    samples,
    targets: [{ against: 'one frame', atMost: 3 }],
  };
}

/** The heap after collection, as 30 agents post into the open thread: the last third of the run against the middle one. */
async function memory(page: Page, side: Side<Hub>): Promise<Measurement> {
  const devtools = await page.context().newCDPSession(page);
  const sizes: number[] = [];
  while (sizes.length < 12) {
    for (let burst = 0; burst < 15; burst++)
      await Promise.all([post(side, 30, 30), page.waitForTimeout(250)]);
    await post(side, 1);
    await page.getByText(new RegExp(`^${side.posted - 1} `)).waitFor();
    await devtools.send('HeapProfiler.collectGarbage');
    sizes.push((await devtools.send('Runtime.getHeapUsage')).usedSize / MIB);
  }
  const samples = { Belfry: sizes.slice(8), earlier: sizes.slice(4, 8) };
  return {
    what: 'The app’s heap under 30 busy agents',
    unit: 'MiB',
    subject: 'Belfry',
    samples,
    targets: [{ against: 'earlier', atMost: 1.1 }],
  };
}

/** A fast wheel, upwards through several pages. The figure is the longest task, or 0 if none reached 50 ms. */
async function scrolling(page: Page): Promise<Measurement> {
  const longest = await page.evaluateHandle(() => {
    const seen = { duration: 0 };
    new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries()) seen.duration = Math.max(seen.duration, duration);
    }).observe({ type: 'longtask' });
    return seen;
  });
  await page.getByRole('region', { name: 'Messages' }).hover();
  const topmost = async (): Promise<number> =>
    parseInt(await page.locator('article .prose').first().innerText());
  const from = await topmost();
  for (let turn = 0; turn < 600; turn++) await page.mouse.wheel(0, -200);
  ok((await topmost()) < from - 500, 'The thread did not scroll through its pages.');
  const samples = {
    Belfry: [await longest.evaluate(({ duration }) => duration)],
    'a long task': [LONG_TASK],
  };
  return {
    what: 'Longest task while scrolling',
    unit: 'ms',
    subject: 'Belfry',
    samples,
    targets: [{ against: 'a long task', atMost: 0.99 }],
  };
}
