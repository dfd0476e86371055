// Needs you, the agents list and a post, with many seats that each have unread mail, and one with a long backlog.
import { ok } from 'node:assert/strict';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { max } from 'simple-statistics';
import { createClient, type Client } from '../../../hub/client/client.ts';
import { ownerClient } from '../../../hub/client/local.ts';
import { nodeTransport } from '../../../hub/client/node-transport.ts';
import { updateSeats } from '../../../hub/client/seats.ts';
import { newId } from '../../../hub/contract/ids.ts';
import type { Output } from '../../../hub/contract/operations.ts';
import { interleaveWithFirst, record, repeat, timed, type Samples } from '../measure.ts';
import { scratchFolder } from '../processes.ts';
import { belfry } from '../servers/belfry.ts';

const SEATS_PER_PROJECT = 20;
const SENDERS = 20;
const ROUNDS = 15;

interface Crowd {
  name: string;
  owner: Client;
  agent: Client;
  seats?: Output<'listSeats'>;
  /** Posts to the seat that is over its budget. */
  post: () => Promise<unknown>;
}

async function longestWait(owner: Client, work: Promise<unknown>): Promise<number> {
  const state = { done: false };
  void work.finally(() => (state.done = true));
  let longest = 0;
  while (!state.done) longest = Math.max(longest, await timed(() => owner.getMe()));
  return longest;
}

async function gather(seats: number, backlog: number): Promise<Crowd> {
  const server = belfry();
  // A script's mail counts as stuck once it has waited a minute.
  let running = await server.start('earlier.mjs');
  let owner = ownerClient(await server.find());
  const root = scratchFolder();
  async function seat(as: string, project: number): Promise<Client> {
    const { token } = await owner.takeSeat({ folder: join(root, `project-${project}`), as });
    return createClient({ origin: running.origin, token, transport: nodeTransport });
  }
  const inTurn = <Result>(count: number, work: (n: number) => Promise<Result>): Promise<Result[]> =>
    pLimit(16).map(Array(count).keys(), work);
  await inTurn(Math.ceil(seats / SEATS_PER_PROJECT), (n) => mkdir(join(root, `project-${n}`)));

  const seatSenders = (): Promise<Client[]> => inTurn(SENDERS, (n) => seat(`sender-${n}`, 0));
  let senders = await seatSenders();
  const send = (n: number, to: string): Promise<unknown> =>
    (senders[n % SENDERS] as Client).sendMail({
      message: newId('msg'),
      title: 'News',
      body: `Item ${n}`,
      to: [to],
    });
  await inTurn(seats, async (n) => {
    await seat(`agent-${n}`, Math.floor(n / SEATS_PER_PROJECT));
    await send(n, `agent-${n}`);
  });

  const busy = await seat('busy', 0);
  const { agent_id } = await busy.describeSelf();
  await owner.changeSeat({ agent_id, wakes_per_hour: 1, wake_command: 'true' });
  await send(0, 'busy');
  await busy.fetchMail();
  await inTurn(backlog, (n) => send(n, 'busy'));

  await running.stop();
  running = await server.start();
  owner = ownerClient(await server.find());
  senders = await seatSenders();
  return {
    name: `${seats.toLocaleString('en')} agents`,
    owner,
    agent: senders[0] as Client,
    post: () => send(0, 'busy'),
  };
}

const crowds = [await gather(250, 1000), await gather(2000, 10_000)] as [Crowd, Crowd];

/** With each, how many times as long it may take on the larger hub. Only the list of agents has more to return there. */
const OPERATIONS: Record<string, [growth: number, (crowd: Crowd) => Promise<unknown>]> = {
  'Needs you': [1.5, async ({ owner }) => ok((await owner.listNeeds()).needs.length > 0)],
  'The list of all agents': [8, ({ owner }) => owner.listSeats()],
  'The same, as the app updates it after a change': [
    8,
    async (crowd) => (crowd.seats = await updateSeats(crowd.owner, crowd.seats)),
  ],
  'The same, for an agent’s `who`': [8, ({ agent }) => agent.listPeers()],
  'A post to the agent with 1,000 or 10,000 messages held': [1.5, ({ post }) => post()],
};

for (const [what, [atMost, operation]] of Object.entries(OPERATIONS)) {
  const waits: Samples = {};
  const times = await interleaveWithFirst(crowds, ROUNDS, (crowd) => timed(() => operation(crowd)));
  record({ what, ...times, targets: [{ against: crowds[0].name, atMost }] });
  for (const crowd of crowds)
    waits[crowd.name] = [max(await repeat(ROUNDS, () => longestWait(crowd.owner, operation(crowd))))];
  record({
    table: 'The longest wait of any other request, during',
    what,
    samples: waits,
    targets: [{ atMost: 50 }],
  });
}
