import { bodyOf } from './bodies.ts';
import { drive, type Exchange, type Timing } from './load.ts';
import { belfry } from './servers/belfry.ts';
import { ntfy } from './servers/ntfy.ts';
import { echo, swarmMail } from './servers/scripts.ts';
import { PAGE, type Running, type Server } from './servers/server.ts';

/** How many messages each side holds before anything is timed. */
const STORED = 5000;

/** A running server and its conversation. Every side is given the same messages. */
export interface Side<Of extends Server = Server> {
  name: string;
  server: Of;
  running: Running;
  conversation: Awaited<ReturnType<Of['converse']>>;
  posted: number;
}

/** Starts the hub and each peer that can be had, and stops them after `work`. */
export async function withSides<Result>(work: (sides: Side[]) => Promise<Result>): Promise<Result> {
  const servers = { Belfry: belfry(), ntfy: await ntfy(), 'swarm-mail': await swarmMail(), echo: echo() };
  const sides: Side[] = [];
  try {
    for (const [name, server] of Object.entries(servers)) {
      if (server) sides.push(await openSide(name, server));
    }
    return await work(sides);
  } finally {
    await Promise.all(sides.map(({ running }) => running.stop()));
  }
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

export function read(side: Side, count: number): Promise<Timing> {
  const bodies = Array.from({ length: PAGE }, (_, n) => bodyOf(side.posted - PAGE + n));
  return repeat(side, count, (n) => side.conversation.read(n, bodies));
}

/** A server with no headers to poll has to send the bodies. */
export function poll(side: Side, count: number): Promise<Timing> {
  return side.conversation.poll ? repeat(side, count, side.conversation.poll) : read(side, count);
}

function repeat(side: Side, count: number, make: (n: number) => Exchange, clients = 1): Promise<Timing> {
  const exchanges = Array.from({ length: count }, (_, n) => make(n));
  return drive(side.running.origin, exchanges, clients);
}
