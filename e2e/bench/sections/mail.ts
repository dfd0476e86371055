// Agents' mail a second. Every message is for a seat whose window is open, and listens for notices.
import { equal, ok } from 'node:assert/strict';
import { sum } from 'simple-statistics';
import { launchChromium } from '../../browser/chromium.ts';
import { openApp } from '../app.ts';
import { interleave, record } from '../measure.ts';
import { clearMail, createProject, watchSeat } from '../seats.ts';
import { mailBetween } from '../servers/agent-mail.ts';
import { CLIENTS, openSides, post, postsPerSecond, type Side } from '../sides.ts';

const sides = await openSides(['ntfy']);
const [hub] = sides;
const folder = createProject(hub.server);
let readsAtOnce = false;
let wakes = 0;
const seats = await Promise.all(
  Array.from({ length: CLIENTS }, (_, n) =>
    watchSeat(hub.server, { folder, n }, async (seat) => {
      wakes++;
      if (readsAtOnce) await clearMail(seat);
    }),
  ),
);
const readAll = async (): Promise<number> => sum(await Promise.all(seats.map(clearMail)));
hub.conversation.post = mailBetween(seats);
await post(hub, CLIENTS, CLIENTS);
await readAll();

async function round(side: Side): Promise<number> {
  const before = { wakes, posted: side.posted };
  const rate = await postsPerSecond(side);
  if (side !== hub) return rate;
  const left = await readAll();
  if (!readsAtOnce) equal(left, side.posted - before.posted);
  ok(wakes - before.wakes >= CLIENTS, 'A seat that had mail was not woken.');
  return rate;
}

const unit = 'a second';
// A window that is in a turn keeps its one notice, and reads its mail afterwards.
record({
  what: `Messages between ${CLIENTS} agents, each writing to another by its handle`,
  unit,
  samples: await interleave(sides, 7, round),
  targets: [{ against: 'ntfy', atLeast: 2 }],
});

await using browser = await launchChromium();
await openApp(browser, hub);
readsAtOnce = true;
record({
  what: 'The same with the app open, while each agent reads its mail as soon as it is woken',
  unit,
  samples: await interleave(sides, 3, round),
});
