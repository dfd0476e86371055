// A link's first import, and its queue after an outage.
import { equal } from 'node:assert/strict';
import type { Client } from '../../../hub/client/client.ts';
import { newId } from '../../../hub/contract/ids.ts';
import { SECOND } from '../../../hub/contract/limits.ts';
import { bodyOf } from '../bodies.ts';
import { inStep, withPair, type Pair } from '../linked-pair.ts';
import { record, repeat } from '../measure.ts';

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

const timings = { 'Importing 10,000 messages': importing, 'Sending 500 queued messages': draining };
for (const [what, work] of Object.entries(timings))
  record({ what, unit: 's', samples: { Belfry: await repeat(3, () => withPair(true, work)) } });
