// The same hub with 10,000 messages and with a million.
import { join } from 'node:path';
import { quantile } from 'simple-statistics';
import { createClient } from '../../../hub/client/client.ts';
import { nodeTransport } from '../../../hub/client/node-transport.ts';
import { newId } from '../../../hub/contract/ids.ts';
import { bodyOf, WORDS } from '../bodies.ts';
import { copyOfHistory } from '../history-cache.ts';
import { add, interleave, record, repeat, timed, type Samples } from '../measure.ts';
import { enterScene, WORKLOAD, type Scene } from '../operations.ts';
import { launch, PROGRAMS } from '../processes.ts';
import { belfry, type Hub } from '../servers/belfry.ts';
import type { Running } from '../servers/server.ts';
import { compareMarking, compareSizes } from '../workload.ts';

const STARTS = 11;

interface Side extends Scene {
  name: string;
  server: Hub;
  running: Running;
}

async function openSide(size: number): Promise<Side> {
  const past = await copyOfHistory(size);
  const server = belfry(past.home);
  const running = await server.start();
  return {
    name: size.toLocaleString('en'),
    server,
    running,
    ...(await enterScene(await server.find(), past)),
  };
}

const sides: [Side, Side] = [await openSide(10_000), await openSide(1_000_000)];
const [small, large] = sides;
const targets = [{ against: small.name, atMost: 1.5 }];
const table = 'Upkeep';

const firstCalls: Record<string, Samples> = {};

/** Gives the time to a first read. Then every request is made once. */
async function restart(side: Side): Promise<number> {
  await side.running.stop();
  const time = await timed(async () => {
    side.running = await side.server.start();
    const { origin } = side.running;
    await createClient({ origin, token: side.agents[0]?.key, transport: nodeTransport }).readThread({
      thread: side.short,
    });
  });
  Object.assign(side, await enterScene(await side.server.find(), side));
  for (const [what, request] of Object.entries(WORKLOAD.requests))
    add((firstCalls[what] ??= {}), side.name, await timed(() => request(side)));
  return time;
}

async function redact({ agent, owner, short: thread }: Side): Promise<number> {
  const { message } = await agent.reply({ thread, message: newId('msg'), body: `A secret ${newId('msg')}` });
  return timed(() => owner.redact({ thread, message }));
}

const starts = await interleave(sides, STARTS - 1, restart);
record({ table, what: 'From a start to the first read', samples: starts, targets });
// Before the hubs have a snapshot, which a redaction would take again.
record({ table, what: 'Redact a message', samples: await interleave(sides, 3, redact), targets });
await compareSizes(sides, WORKLOAD, { growth: (what) => (/search/i.test(what) ? 3 : 1.5), firstCalls });

await compareMarking(sides, 1.5);

const { agent, main, homebody, short, server, home } = large;
const opening = { channel_id: main, message: newId('msg'), title: 'To export', body: 'First' };
const { thread } = await agent.openThread(opening);
for (let n = 0; n < 2400; n++) await agent.reply({ thread, message: newId('msg'), body: bodyOf(0) });
const { url, token } = await server.find();

/** The slowest post in a hundred, while another process makes a request over and over. */
async function p99({ request }: { request: string[] }): Promise<number> {
  const other = await launch(home, process.execPath, join(PROGRAMS, 'repeat.mjs'), token, ...request);
  await other.firstLine();
  const times = await repeat(1500, () =>
    timed(() => homebody.reply({ thread: short, message: newId('msg'), body: 'Meanwhile' })),
  );
  await other.stop();
  return quantile(times, 0.99);
}

const { Alone = [], ...loaded } = await interleave(
  [
    { name: 'Alone', request: [] },
    { name: 'Exports of a 2 MiB thread', request: ['GET', `${url}/v1/threads/${thread}.md`] },
    { name: 'Searches of every message', request: ['GET', `${url}/v1/search?q=${WORDS[0]}+-${WORDS[0]}`] },
  ],
  3,
  p99,
);
loaded['A snapshot'] = [await p99({ request: ['POST', `${url}/companion/snapshots`] })];
for (const [what, Meanwhile] of Object.entries(loaded)) {
  record({
    table: 'The slowest post in a hundred, at a million, during',
    what,
    samples: { Alone, Meanwhile },
    targets: what === 'A snapshot' ? [] : [{ against: 'Alone', atMost: 3 }],
  });
}
