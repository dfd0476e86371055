import { once } from 'node:events';
import type { Server as HttpServer } from 'node:http';
import { createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { ExplainedError } from '../contract/reasons.ts';

/** A port of loopback that the hub keeps from its start to its end, so that no other program has it during a restore. */
export interface HeldPort {
  port: number;
  /** Gives new connections to this server. The function that it returns stops that, and resolves once they have closed. */
  serve(server: HttpServer): () => Promise<void>;
  release(): void;
}

/** How often the system is asked for a port that is free on both addresses. */
const TRIES_FOR_ANY = 5;

/** Takes the first of `ports` that is free. 0 stands for any. */
export async function holdPort(ports: number[]): Promise<HeldPort> {
  let current: { server: HttpServer; sockets: Set<Socket> } | undefined;

  function accept(socket: Socket): void {
    if (!current || current.sockets.size >= (current.server.maxConnections ?? Infinity))
      return void socket.destroy();
    const { server, sockets } = current;
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
    server.emit('connection', socket);
  }

  const listeners = await listenOnFirstFree(ports, accept);
  return {
    port: portOf(listeners[0]),
    serve(server) {
      const sockets = new Set<Socket>();
      current = { server, sockets };
      // Node starts to time requests, and to keep track of idle connections, at this event.
      server.emit('listening');
      return async () => {
        current = undefined;
        await Promise.all(
          [...sockets].map((socket) => new Promise((closed) => socket.once('close', closed))),
        );
        server.close();
      };
    },
    release: () => listeners.forEach((listener) => listener.close()),
  };
}

/** Words the failure to listen on a port that cannot be had. Undefined for any other failure. */
export function portRefusal(port: number, cause: unknown): Error | undefined {
  const { code } = cause as NodeJS.ErrnoException;
  if (code === 'EADDRINUSE')
    return new ExplainedError(`Another program is using port ${port}. Choose another port.`, { cause });
  // Hyper-V and WSL reserve ranges of ports, and other ones after each restart.
  if (code === 'EACCES')
    return new ExplainedError(`The system reserves port ${port}. Choose another port.`, { cause });
  return undefined;
}

type Listeners = [Server, ...Server[]];

async function listenOnFirstFree(ports: number[], accept: (socket: Socket) => void): Promise<Listeners> {
  let refusal: Error | undefined;
  for (const port of ports.flatMap((each) => (each === 0 ? Array<number>(TRIES_FOR_ANY).fill(0) : each))) {
    try {
      return await listenOnLoopback(port, accept);
    } catch (error) {
      refusal = portRefusal(port, error);
      if (!refusal) throw error;
    }
  }
  throw refusal;
}

/** A browser tries ::1 first for a name under `localhost`, so a program that had the port there would get the app's requests. */
async function listenOnLoopback(port: number, accept: (socket: Socket) => void): Promise<Listeners> {
  const first = await listen('127.0.0.1', port, accept);
  try {
    return [first, await listen('::1', portOf(first), accept)];
  } catch (error) {
    const hasNoIpv6 = /^(EADDRNOTAVAIL|EAFNOSUPPORT)$/.test((error as NodeJS.ErrnoException).code ?? '');
    if (hasNoIpv6) return [first];
    first.close();
    throw error;
  }
}

async function listen(host: string, port: number, accept: (socket: Socket) => void): Promise<Server> {
  // As an HTTP server of Node's sets its sockets.
  const server = createServer({ allowHalfOpen: true, noDelay: true }, accept).listen({ host, port });
  await once(server, 'listening');
  return server;
}

function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}
