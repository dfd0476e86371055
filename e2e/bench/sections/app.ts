// The app in Chromium, with a thread of 10,000 messages open.
import { ok } from 'node:assert/strict';
import { newId } from '../../../hub/contract/ids.ts';
import { MAX_BODY_BYTES, MIB } from '../../../hub/contract/limits.ts';
import { launchChromium } from '../../browser/chromium.ts';
import { longestTaskOpening } from '../../browser/long-tasks.ts';
import { hostileTexts } from '../../fuzz/hostile-markdown.ts';
import { FRAME, openApp, timeToPaint } from '../app.ts';
import { bodyOf } from '../bodies.ts';
import { record, repeat, type Measurement } from '../measure.ts';
import { belfry } from '../servers/belfry.ts';
import { openSide, post } from '../sides.ts';

const THREAD = 10_000;

await using browser = await launchChromium();
const side = await openSide('Belfry', belfry());
await post(side, THREAD - side.posted, 16);
const { admin, channel_id, thread } = side.conversation;
const page = await openApp(browser, side, `/channels/${channel_id}/threads/${thread}?at=end`);
await page.getByText(new RegExp(`^${THREAD - 1} `)).waitFor();

/** From sending the post to the end of the frame in which its row is in view. */
async function paint(): Promise<Measurement> {
  const times = await repeat(21, () =>
    timeToPaint(page, { selector: 'article .prose', text: bodyOf(side.posted).slice(0, 40) }, () =>
      post(side, 1),
    ),
  );
  return {
    what: 'From a post to its painted row',
    samples: { Belfry: times },
    targets: [{ atMost: 3 * FRAME }],
  };
}

/** The heap after collection, as 30 agents post into the open thread: the last third of the run against the middle one. */
async function memory(): Promise<Measurement> {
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
  return {
    what: 'The app’s heap while 30 agents post 5,400 messages, in the last third of that time',
    unit: 'MiB',
    samples: { Belfry: sizes.slice(8), 'the middle third': sizes.slice(4, 8) },
    targets: [{ against: 'the middle third', atMost: 1.1 }],
  };
}

/** A fast wheel, upwards through several pages. */
async function scrolling(): Promise<Measurement> {
  const longTasks = await page.evaluateHandle(() => {
    const seen = { count: 0 };
    new PerformanceObserver((tasks) => (seen.count += tasks.getEntries().length)).observe({
      type: 'longtask',
    });
    return seen;
  });
  await page.getByRole('region', { name: 'Messages' }).hover();
  const topmost = async (): Promise<number> =>
    parseInt(await page.locator('article .prose').first().innerText());
  const from = await topmost();
  for (let turn = 0; turn < 600; turn++) await page.mouse.wheel(0, -200);
  ok((await topmost()) < from - 500, 'The thread did not scroll through its pages.');
  return {
    what: 'Tasks of 50 ms or more, while scrolling back through over 500 messages',
    unit: '',
    samples: { Belfry: [await longTasks.evaluate(({ count }) => count)] },
    targets: [{ atMost: 0 }],
  };
}

/** Each text is as long as a message may be, and is made to be slow to parse or to lay out. */
async function worstMessage(): Promise<Measurement> {
  let worst = 0;
  const texts = Object.values(hostileTexts(MAX_BODY_BYTES - 30));
  for (const [n, text] of texts.entries()) {
    const opening = { channel_id, message: newId('msg'), title: 'Look', body: `${text}\n\nend${n}` };
    const address = `/app/channels/${channel_id}/threads/${(await admin.client.openThread(opening)).thread}`;
    worst = Math.max(worst, await longestTaskOpening(page, address, `end${n}`));
  }
  return {
    what: `The longest task, on opening ${texts.length} messages that are made to be slow`,
    samples: { Belfry: [worst] },
    targets: [{ atMost: 100 }],
  };
}

for (const measure of [paint, memory, scrolling, worstMessage]) record(await measure());
