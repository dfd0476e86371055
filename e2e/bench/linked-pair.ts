import { equal } from 'node:assert/strict';
import type { Client } from '../../hub/client/client.ts';
import { ownerClient } from '../../hub/client/local.ts';
import { startProxy, type Proxy } from '../links/proxy.ts';
import { belfry } from './servers/belfry.ts';

export interface Pair {
  server: Client;
  laptop: Client;
  proxy: Proxy;
  upstreamId: string;
  /** Resolves to the local channel, once it is in step. */
  link: () => Promise<string>;
}

/** A laptop, and a server under the pilot budgets behind the tests' proxy. */
export async function withPair<Result>(
  plain: boolean,
  work: (pair: Pair) => Promise<Result>,
): Promise<Result> {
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

export async function inStep(laptop: Client, channel_id: string): Promise<string> {
  const { health, queued, refused } = await laptop.syncLink({ channel_id });
  equal([health, queued, refused].join(), 'synced,0,0');
  return channel_id;
}
