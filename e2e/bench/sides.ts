import { bodyOf } from './bodies.ts';
import { drive, type Exchange, type Timing } from './load.ts';
import { belfry, type Hub } from './servers/belfry.ts';
import { ntfy } from './servers/ntfy.ts';
import { echo, swarmMail } from './servers/scripts.ts';
import { PAGE, type Running, type Server } from './servers/server.ts';

/** How many messages each side holds before anything is timed. */
const STORED = 5000;

export const CLIENTS = 32;

/** Enough that each round pays its share of indexing and checkpoints. */
const POSTS = 3000;

/** A running server and its conversation. Every side is given the same messages. */
export interface Side<Of extends Server = Server> {
  name: string;
  server: Of;
  running: Running;
  conversation: Awaited<ReturnType<Of['converse']>>;
  posted: number;
}

const PEERS = { ntfy, 'swarm-mail': swarmMail, 'Node echo': async () => echo() };
type Peer = keyof typeof PEERS;

/** Starts the hub and each of the peers that can be had. */
export async function openSides(peers = Object.keys(PEERS) as Peer[]): Promise<[Side<Hub>, ...Side[]]> {
  const sides: [Side<Hub>, ...Side[]] = [await openSide('Belfry', belfry())];
  for (const name of peers) {
    const server = await PEERS[name]();
    if (server) sides.push(await openSide(name, server));
  }
  return sides;
}

export async function openSide<Of extends Server>(name: string, server: Of): Promise<Side<Of>> {
  const running = await server.start();
  const side = { name, server, running, conversation: await server.converse(running), posted: 0 } as Side<Of>;
  await post(side, STORED - 2 * PAGE, 16);
  // One at a time, so that the latest page is the same everywhere.
  await post(side, 2 * PAGE);
  return side;
}

export function post(side: Side, count: number, clients = 1): Promise<Timing> {
  const first = side.posted;
  side.posted += count;
  return repeat(side, count, (n) => side.conversation.post(first + n, bodyOf(first + n)), clients);
}

export async function postsPerSecond(side: Side): Promise<number> {
  return (1000 * POSTS) / (await post(side, POSTS, CLIENTS)).elapsed;
}

export function read(side: Side, count: number): Promise<Timing> {
  const bodies = Array.from({ length: PAGE }, (_, n) => bodyOf(side.posted - PAGE + n));
  return repeat(side, count, (n) => side.conversation.read(n, bodies));
}

function repeat(side: Side, count: number, make: (n: number) => Exchange, clients = 1): Promise<Timing> {
  const exchanges = Array.from({ length: count }, (_, n) => make(n));
  return drive(side.running.origin, exchanges, clients);
}
