import { once } from 'node:events';
import type { Socket } from 'node:net';
import { WebSocket } from 'ws';
import * as z from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import { SECOND } from '../../contract/limits.ts';
import { ExplainedError } from '../../contract/reasons.ts';
import { RESULTS, type Method, type Params, type Result } from './protocol.ts';
import { daemonConnector } from './socket.ts';

const PATIENCE = 30 * SECOND;

const envelope = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});
type Envelope = z.infer<typeof envelope>;
export type RequestId = NonNullable<Envelope['id']>;

/** What the daemon sends unasked. With an `id` it is a request, which any of its clients may answer. */
export interface DaemonMessage {
  id?: RequestId;
  method: string;
  params?: unknown;
}

/** A connection to the daemon that Codex's windows share. */
export interface Daemon {
  /** Rejects with Codex's own words if it refuses, and if its reply is not of the shape that Belfry knows. */
  call: <Name extends Method>(method: Name, params: Params[Name]) => Promise<Result<Name>>;
  respond: (id: RequestId, result: object) => void;
  /** Ends its subscriptions too. */
  close: () => void;
  closed: Promise<void>;
}

/** Joins the daemon of a Codex home, and rejects if none runs. It never starts one. */
export async function connectDaemon(
  home: string,
  onMessage: (message: DaemonMessage) => void = () => {},
): Promise<Daemon> {
  // A `ws+unix:` address cannot hold a path with a space or a colon.
  const socket = new WebSocket('ws://localhost/', {
    createConnection: (await daemonConnector(home)) as () => Socket,
    perMessageDeflate: false,
  });
  const opening = setTimeout(() => socket.terminate(), PATIENCE);
  const waiting = new Map<RequestId, (reply: Envelope) => void>();
  let calls = 0;

  const closed = new Promise<void>((resolve) => socket.on('close', () => resolve()));
  void closed.then(() => waiting.forEach((settle) => settle({ error: { message: 'its daemon stopped' } })));
  // An error is followed by `close`.
  socket.on('error', () => {});
  socket.on('message', (data: Buffer) => {
    const { id, method, params, ...reply } = parse(data);
    if (method) onMessage({ id, method, params });
    else if (id !== undefined) waiting.get(id)?.(reply);
  });
  const send = (message: Envelope): void => socket.send(JSON.stringify(message));

  async function call<Name extends Method>(method: Name, params: Params[Name]): Promise<Result<Name>> {
    if (socket.readyState !== WebSocket.OPEN) throw new ExplainedError('Codex’s daemon has stopped.');
    const id = ++calls;
    const { promise, resolve } = Promise.withResolvers<Envelope>();
    const timer = setTimeout(resolve, PATIENCE, { error: { message: 'its daemon did not answer' } });
    waiting.set(id, resolve);
    send({ id, method, params });
    const { result, error } = await promise;
    clearTimeout(timer);
    waiting.delete(id);

    if (error) throw new ExplainedError(`Codex did not carry out ${method}: ${error.message}`);
    const read = RESULTS[method].safeParse(result);
    if (!read.success)
      throw new ExplainedError(`This version of Codex answers ${method} in a way that Belfry does not know.`);
    return read.data as Result<Name>;
  }

  try {
    await once(socket, 'open').finally(() => clearTimeout(opening));
    await call('initialize', {
      clientInfo: { name: 'belfry', version: manifest.version },
      capabilities: { experimentalApi: true },
    });
  } catch (error) {
    socket.terminate();
    throw error;
  }
  send({ method: 'initialized' });
  return { call, respond: (id, result) => send({ id, result }), close: () => socket.terminate(), closed };
}

function parse(data: Buffer): Envelope {
  try {
    return envelope.parse(JSON.parse(data.toString()));
  } catch {
    return {};
  }
}
