import type { Transport } from '../../client/transport.ts';
import { parseJson } from '../../contract/json.ts';
import { DAY, MAX_WAIT_SECONDS, MIB, SECOND } from '../../contract/limits.ts';
import { ExplainedError } from '../../contract/reasons.ts';
import type { Hub } from '../../core/base/hub.ts';
import { sendRequest, whyUnreached, type OutboundReply } from '../../core/base/network/outbound.ts';
import { readPast } from '../../streams.ts';
import { refusal } from './replies.ts';

/** A full page of the longest messages, with every byte escaped, fits. */
const MOST_BYTES = 20 * MIB;

/** The server answered with a no. Its words have been made one short line. */
export class Refusal extends ExplainedError {
  override readonly name = 'Refusal';
  status = 0;
  code = '';
  retryable = false;
  /** When it asked to be tried again, by the timekeeper's steady clock. */
  until: number | undefined;
  /** Where a write's outcome can be checked. */
  check: string | undefined;

  constructor(message: string, facts?: Partial<Refusal>) {
    super(message);
    Object.assign(this, facts);
  }
}

export function rateLimited(message: string, until: number | undefined): Refusal {
  return new Refusal(message, { code: 'RATE_LIMITED', retryable: true, until });
}

/** No usable answer came. A write may or may not have happened. */
export class Outage extends ExplainedError {
  override readonly name = 'Outage';
  /** Set if there was an answer, though not that of a `/v1` server. */
  status = 0;
}

export interface Limits {
  /** How long a request may take, beyond any time that it asks to be held. */
  patience: number;
  /** Called when a reply says that the budget of requests is used up. */
  onSpent: (until: number) => void;
}

/** Throws all but a success as a `Refusal` or an `Outage`. It follows no redirect, and reads no more than a page can hold. */
export function upstreamTransport(hub: Hub, { patience, onSpent }: Limits): Transport {
  return async ({ url, signal, body, ...request }) => {
    const limit = AbortSignal.timeout(
      patience + (url.searchParams.has('wait') ? MAX_WAIT_SECONDS * SECOND : 0),
    );
    let reply: OutboundReply;
    let bytes: Buffer;
    try {
      reply = await sendRequest(hub.env, url, {
        method: request.method,
        headers: { ...request.headers, 'user-agent': 'Belfry' },
        body: body instanceof Blob ? await body.bytes() : body,
        signal: AbortSignal.any(signal ? [signal, limit] : [limit]),
        mayBePrivate: true,
        keepAlive: true,
      });
      bytes = await readPast(MOST_BYTES, reply.body);
    } catch (error) {
      signal?.throwIfAborted();
      const why = limit.aborted ? 'it timed out' : whyUnreached(hub.env, url, error);
      throw new Outage(`${url.host} did not answer (${why}).`, { cause: error });
    }
    if (bytes.length > MOST_BYTES) throw new Outage(`${url.host} sent a reply that is too large.`);

    const { statusCode, headers } = reply;
    const isSpent =
      headers['x-ratelimit-remaining'] === '0' && String(headers['x-ratelimit-name']).startsWith('requests');
    if (isSpent) onSpent(hub.timekeeper.steady() + (Number(headers['x-ratelimit-reset']) || 0) * SECOND);
    if (statusCode >= 200 && statusCode < 300) return { status: 200, bytes };
    throw failureOf(hub, url, reply, bytes);
  };
}

function failureOf(
  hub: Hub,
  { host }: URL,
  { statusCode: status, headers }: OutboundReply,
  bytes: Buffer,
): Error {
  const now = hub.timekeeper.steady();
  const fromDate = (date: string): number => now + Date.parse(date) - hub.clock();
  const after = String(headers['retry-after']);
  const asked = /^\d+$/.test(after) ? now + Number(after) * SECOND : fromDate(after);
  const error = refusal.safeParse(parseJson(bytes.toString())).data?.error;
  if (error) {
    const remedied = Math.max(...error.remedies.map(({ until }) => fromDate(until ?? '') || -Infinity));
    const until = [asked, remedied].find(Number.isFinite);
    const check = error.remedies.find(({ url }) => url)?.url ?? undefined;
    return new Refusal(error.message, { status, code: error.code, retryable: error.retryable, until, check });
  }

  // A proxy before the server has no envelope.
  if (status === 413) return new Refusal('It is larger than the server takes.', { code: 'BODY_TOO_LARGE' });
  if (status === 429) return rateLimited('Too many requests.', asked || undefined);
  const what = status < 400 ? 'a redirect, which is not followed' : `${status}, and not as a /v1 server does`;
  return Object.assign(new Outage(`${host} answered with ${what}.`), { status });
}

/** The milliseconds until a time that a server named: long enough not to spin, and no longer than any budget lasts. */
export function waitFor({ timekeeper }: Hub, until: number | undefined, otherwise: number): number {
  return until === undefined ? otherwise : Math.min(Math.max(until - timekeeper.steady(), SECOND), DAY);
}
