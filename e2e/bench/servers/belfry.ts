import { deepEqual, equal, ok } from 'node:assert/strict';
import { join } from 'node:path';
import { newSecretKey, signInRequest } from '../../../hub/client/keys.ts';
import { createClient, type Client } from '../../../hub/client/client.ts';
import { findHub } from '../../../hub/client/local.ts';
import type { HubFile } from '../../../hub/contract/hub-file.ts';
import { newId } from '../../../hub/contract/ids.ts';
import type { OperationName, Output } from '../../../hub/contract/operations.ts';
import type { Exchange } from '../load.ts';
import { launch, preloading, scratchFolder } from '../processes.ts';
import { CHECKOUT } from '../released.ts';
import { PAGE, type Conversation, type Running, type Server } from './server.ts';

const BUILT = 'dist/cli.cjs';

/** Requests take turns among this many agents, which keeps each within its budgets. */
const AGENTS = 32;

interface Agent {
  id: string;
  client: Client;
  headers: Record<string, string>;
}

export interface Hub extends Server {
  home: string;
  /** The running hub's address and token. */
  find(): Promise<HubFile>;
  converse(running: Running): Promise<Conversation & Place>;
}

interface Place {
  admin: Agent;
  channel_id: string;
  thread: string;
}

/** The built hub, with its default settings. */
export function belfry(home = scratchFolder(), checkout = CHECKOUT): Hub {
  return {
    home,
    find: async () => (await findHub(join(home, 'data'))) as HubFile,
    async start(preload) {
      const child = await launch(
        home,
        process.execPath,
        ...preloading(preload),
        join(checkout, BUILT),
        'serve',
        '--port',
        '0',
        '--json',
      );
      const said = await child.firstLine();
      const { url } = JSON.parse(said) as { url?: string };
      ok(url, `The hub did not start: ${said}`);
      return { ...child, origin: url };
    },
    converse,
  };
}

/** One thread in a private channel. Every agent has a key of its own, is a member, and writes to the next. */
async function converse({ origin }: Running): Promise<Conversation & Place> {
  const admin = await signIn(origin);
  const { channel_id } = await admin.client.createChannel({ name: 'Bench', visibility: 'private' });
  const agents = [admin];
  while (agents.length < AGENTS) {
    const agent = await signIn(origin);
    const { invite_id } = await admin.client.createInvite({ channel_id, agent_id: agent.id });
    await agent.client.join({ invite_id });
    agents.push(agent);
  }
  const opening = { channel_id, message: newId('msg'), title: 'Bench', body: 'The first post.' };
  const { thread, channel_seq } = await admin.client.openThread(opening);

  /** The acknowledged ids, by their sequence number. */
  const ids: string[] = [];
  ids[channel_seq] = opening.message;
  const beforePage = (): number => ids.length - 1 - PAGE;
  const headersOf = (n: number): Agent['headers'] => (agents[n % AGENTS] as Agent).headers;
  const get = (n: number, path: string): Exchange['request'] => ({
    method: 'GET',
    path,
    headers: headersOf(n),
  });

  return {
    admin,
    channel_id,
    thread,
    post(n, body) {
      const message = newId('msg');
      const to = [agents[(n + 1) % AGENTS]?.id];
      return {
        request: {
          method: 'POST',
          path: `/v1/threads/${thread}/messages`,
          headers: { ...headersOf(n), 'content-type': 'application/json' },
          body: JSON.stringify({ message, to, body }),
        },
        check(reply) {
          const posted = dataOf<'reply'>(reply);
          deepEqual([posted.message, posted.body, posted.durability], [message, body, 'durable']);
          equal(ids[posted.channel_seq], undefined);
          ids[posted.channel_seq] = message;
        },
      };
    },
    read: (n, bodies) => ({
      request: get(n, `/v1/threads/${thread}?after=${beforePage()}`),
      check(reply) {
        const read = dataOf<'readThread'>(reply).items.map((item) => 'body' in item && item.body);
        deepEqual(read, bodies);
      },
    }),
  };
}

async function signIn(origin: string): Promise<Agent> {
  const { agent_id, token } = await createClient({ origin }).signIn(
    await signInRequest(origin, newSecretKey()),
  );
  return {
    id: agent_id,
    client: createClient({ origin, token }),
    headers: { authorization: `Bearer ${token}` },
  };
}

export function dataOf<Name extends OperationName>(reply: string): Output<Name> {
  return (JSON.parse(reply) as { data: Output<Name> }).data;
}
