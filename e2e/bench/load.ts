// The load generator, the same for every server. Requests are built before the clock starts, and
// replies are checked after it stops, so that little but the server is timed.
import { Client, type Dispatcher } from 'undici';

export interface Exchange {
  request: Pick<Dispatcher.DispatchOptions, 'method' | 'path' | 'headers' | 'body'>;
  /** Throws unless the reply is the right one. */
  check: (reply: string) => void;
}

export interface Timing {
  /** Milliseconds from the first request to the last reply. */
  elapsed: number;
  /** Milliseconds that each exchange took. */
  latencies: number[];
}

/** Each client has one kept-alive connection, and sends its next request when it has its last reply. */
export async function drive(origin: string, exchanges: Exchange[], clients = 1): Promise<Timing> {
  const connections = Array.from({ length: clients }, () => new Client(origin));
  const queue = exchanges.values();
  const replies: [Exchange, Buffer[]][] = [];
  const latencies: number[] = [];

  async function work(connection: Client): Promise<void> {
    for (const exchange of queue) {
      const sent = performance.now();
      replies.push([exchange, await send(connection, exchange)]);
      latencies.push(performance.now() - sent);
    }
  }

  try {
    const start = performance.now();
    await Promise.all(connections.map(work));
    const elapsed = performance.now() - start;
    for (const [{ check }, chunks] of replies) check(Buffer.concat(chunks).toString());
    return { elapsed, latencies };
  } finally {
    await Promise.all(connections.map((connection) => connection.destroy()));
  }
}

/** `dispatch` makes no stream per reply, as the library's other methods do. */
function send(connection: Client, { request }: Exchange): Promise<Buffer[]> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let status = 0;
    connection.dispatch(request, {
      onRequestStart: () => {},
      onResponseStart: (_, code) => void (status = code),
      onResponseData: (_, chunk) => void chunks.push(chunk),
      onResponseError: (_, error) => reject(error),
      onResponseEnd() {
        if (status === 200) resolve(chunks);
        else reject(new Error(`${request.path} answered ${status}: ${Buffer.concat(chunks).toString()}`));
      },
    });
  });
}
