// Whole exchanges a second, through the tools of 30 real `belfry mcp` processes, with the app open.
import { ok } from 'node:assert/strict';
import { ownerClient } from '../../../hub/client/local.ts';
import { launchChromium } from '../../browser/chromium.ts';
import { openApp } from '../app.ts';
import { bodyOf } from '../bodies.ts';
import { interleave, record, timed } from '../measure.ts';
import { scratchFolder } from '../processes.ts';
import { RELEASED, versions } from '../released.ts';
import { allowEveryWake, createProject } from '../seats.ts';
import { belfry } from '../servers/belfry.ts';
import { openWindow, type Window } from '../windows.ts';

const PAIRS = 15;
const EXCHANGES_PER_PAIR = 10;

interface Pair {
  asker: Window;
  answerer: Window;
  /** The answerer's. */
  handle: string;
}

async function openPairs(checkout: string): Promise<Pair[]> {
  const server = belfry(scratchFolder(), checkout);
  await server.start();
  const folder = createProject(server);
  const open = async (n: number): Promise<Window> =>
    stack.use(await openWindow(server, { folder, n, checkout }));
  const pairs: Pair[] = [];
  for (let n = 0; n < PAIRS; n++) {
    const [asker, answerer] = await Promise.all([open(2 * n), open(2 * n + 1)]);
    pairs.push({ asker, answerer, handle: /@([\w-]+)/.exec(await answerer.call('whoami'))?.[1] ?? '' });
  }
  for (const { agent_id } of (await ownerClient(await server.find()).listSeats()).seats)
    await allowEveryWake(server, agent_id);
  await openApp(browser, { server });
  return pairs;
}

async function exchange({ asker, answerer, handle }: Pair, question: string, answer: string): Promise<void> {
  const sent = await asker.call('post', { title: 'Bench', to: [handle], body: question });
  await fetchWhenWoken(answerer, question);
  await answerer.call('reply', { thread: /th_\w+/.exec(sent)?.[0], body: answer });
  await fetchWhenWoken(asker, answer);
  await asker.call('ack');
}

async function fetchWhenWoken(window: Window, body: string): Promise<void> {
  await window.nextNotice();
  const inbox = await window.call('inbox');
  ok(inbox.includes(body), inbox);
}

await using stack = new AsyncDisposableStack();
const browser = stack.use(await launchChromium());
const sides = [];
for (const { name, checkout } of await versions()) sides.push({ name, pairs: await openPairs(checkout) });

let written = 0;

async function converse(pair: Pair): Promise<void> {
  for (let n = 0; n < EXCHANGES_PER_PAIR; n++) await exchange(pair, bodyOf(written++), bodyOf(written++));
}

record({
  what: `A question and its answer, between ${2 * PAIRS} windows with the app open`,
  unit: 'a second',
  samples: await interleave(sides, 5, async ({ pairs }) => {
    const elapsed = await timed(() => Promise.all(pairs.map(converse)));
    return (1000 * PAIRS * EXCHANGES_PER_PAIR) / elapsed;
  }),
  targets: [{ against: RELEASED, atLeast: 2 }],
});
