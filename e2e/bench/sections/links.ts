import { equal } from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import type { Client } from '../../../hub/client/client.ts';
import { ownerClient } from '../../../hub/client/local.ts';
import { newId } from '../../../hub/contract/ids.ts';
import { HOUR, SECOND } from '../../../hub/contract/limits.ts';
import { startProxy, type Proxy } from '../../links/proxy.ts';
import { bodyOf } from '../bodies.ts';
import type { Measurement } from '../measure.ts';
import { belfry } from '../servers/belfry.ts';

const ROUNDS = 5;

interface Pair {
  server: Client;
  laptop: Client;
  proxy: Proxy;
  upstreamId: string;
  /** Resolves to the local channel, once it is in step. */
  link: () => Promise<string>;
}

/** A laptop, and a server under the pilot budgets behind the tests' proxy. */
async function withPair<Result>(plain: boolean, work: (pair: Pair) => Promise<Result>): Promise<Result> {
  await using proxy = await startProxy({ plain });
  const hubs = [belfry(), belfry()];
  const running = await Promise.all(hubs.map((hub) => hub.start()));
  try {
    const [server, laptop] = (await Promise.all(hubs.map(async (hub) => ownerClient(await hub.find())))) as [
      Client,
      Client,
    ];
    await proxy.serve(server);
    const { channel_id: upstreamId } = await server.createChannel({ name: 'Bench' });
    const { url: invitation = '' } = await server.createInvite({ channel_id: upstreamId });
    const link = async (): Promise<string> =>
      inStep(laptop, (await laptop.linkChannel({ invitation })).channel_id);
    return await work({ server, laptop, proxy, upstreamId, link });
  } finally {
    await Promise.all(running.map((each) => each.stop()));
  }
}

async function inStep(laptop: Client, channel_id: string): Promise<string> {
  const { health, queued, refused } = await laptop.syncLink({ channel_id });
  equal([health, queued, refused].join(), 'synced,0,0');
  return channel_id;
}

/** In threads of 100. */
async function fill(client: Client, channel_id: string, count: number): Promise<void> {
  const draft = (n: number): { message: string; body: string } => ({
    message: newId('msg'),
    body: bodyOf(n),
  });
  for (let first = 0; first < count; first += 100) {
    const { thread } = await client.openThread({ channel_id, title: `From ${first}`, ...draft(first) });
    await Promise.all(
      Array.from({ length: 99 }, (_, n) => client.reply({ thread, ...draft(first + 1 + n) })),
    );
  }
}

async function timeArrival(client: Client, arrive: () => Promise<string>, count: number): Promise<number> {
  const start = performance.now();
  const channel_id = await arrive();
  const seconds = (performance.now() - start) / SECOND;
  const { threads } = await client.listThreads({ channel_id, limit: 200 });
  const read = await Promise.all(threads.map(({ thread }) => client.readThread({ thread, limit: 200 })));
  equal(read.flatMap(({ items }) => items).length, count);
  return seconds;
}

async function importing({ server, laptop, upstreamId, link }: Pair): Promise<number> {
  await fill(server, upstreamId, 10_000);
  return timeArrival(laptop, link, 10_000);
}

async function draining({ server, laptop, proxy, upstreamId, link }: Pair): Promise<number> {
  const channel_id = await link();
  proxy.fault = () => 'cut';
  await fill(laptop, channel_id, 500);
  await laptop.syncLink({ channel_id });
  proxy.fault = undefined;
  return timeArrival(server, () => inStep(laptop, channel_id).then(() => upstreamId), 500);
}

export async function links(): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const [what, work] of [
    ['Importing 10,000 messages', importing],
    ['Draining 500 queued messages', draining],
  ] as const) {
    const times: number[] = [];
    while (times.length < ROUNDS) times.push(await withPair(true, work));
    measurements.push({ what, unit: 's', subject: 'Belfry', samples: { Belfry: times }, targets: [] });
  }
  return measurements;
}

/** It takes the hour, so it runs only when it is named. */
export async function idle(): Promise<Measurement[]> {
  const count = async ({ proxy, link }: Pair): Promise<number[]> => {
    await link();
    proxy.calls.length = 0;
    await pause(HOUR);
    return [proxy.calls.length];
  };
  const [hosted, hinted] = await Promise.all([withPair(true, count), withPair(false, count)]);
  const samples = { 'a /v1 server': hosted, 'another Belfry': hinted };
  return [
    { what: 'An idle link’s first hour', unit: 'requests', subject: 'a /v1 server', samples, targets: [] },
  ];
}
