import type { Transport } from '../client/transport.ts';
import { parseJson } from '../contract/json.ts';
import { DAY, MAX_WAIT_SECONDS, MIB, SECOND } from '../contract/limits.ts';
import { refusal } from './replies.ts';

/** A full page of the longest messages, with every byte escaped, fits. */
const MOST_BYTES = 20 * MIB;

const CAUSES: Record<string, string> = {
  ENOTFOUND: 'its name was not found',
  EAI_AGAIN: 'its name could not be looked up',
  ECONNREFUSED: 'nothing listens there',
  UND_ERR_SOCKET: 'the connection broke',
};

/** The server answered with a no. Its words have been made one short line. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  status = 0;
  code = '';
  retryable = false;
  /** When it asked to be tried again, by our clock. */
  until: number | undefined;
  /** Where a write's outcome can be checked. */
  check: string | undefined;
}

/** No usable answer came. A write may or may not have happened. */
export class Outage extends Error {
  override readonly name = 'Outage';
}

export interface Pace {
  /** How long a request may take, beyond any time that it asks to be held. */
  patience: number;
  now: () => number;
  /** Called when a reply says that the budget of requests is used up. */
  onSpent: (until: number) => void;
}

/** Throws all but a success as a `Refusal` or an `Outage`. It follows no redirect, and reads no more than a page can hold. */
export function upstreamTransport({ patience, now, onSpent }: Pace): Transport {
  return async ({ url, signal, ...request }) => {
    const limit = AbortSignal.timeout(
      patience + (url.searchParams.has('wait') ? MAX_WAIT_SECONDS * SECOND : 0),
    );
    const chunks: Uint8Array[] = [];
    let response: Response;
    try {
      response = await fetch(url, {
        ...request,
        redirect: 'manual',
        signal: AbortSignal.any(signal ? [signal, limit] : [limit]),
      });
      let size = 0;
      for await (const chunk of response.body ?? []) {
        if ((size += chunk.length) > MOST_BYTES)
          throw new Outage(`${url.host} sent a reply that is too large.`);
        chunks.push(chunk);
      }
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof Outage) throw error;
      const { code = '' } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
      const why = limit.aborted ? 'it timed out' : (CAUSES[code] ?? code);
      throw new Outage(`${url.host} did not answer${why ? ` (${why})` : ''}.`, { cause: error });
    }

    const { status, headers } = response;
    const isSpent =
      headers.get('x-ratelimit-remaining') === '0' && headers.get('x-ratelimit-name')?.startsWith('requests');
    if (isSpent) onSpent(now() + (Number(headers.get('x-ratelimit-reset')) || 0) * SECOND);
    const bytes = Buffer.concat(chunks);
    if (status >= 200 && status < 300) return { status: 200, bytes };
    throw failureOf(url, response, bytes, now());
  };
}

function failureOf({ host }: URL, { status, headers }: Response, bytes: Buffer, now: number): Error {
  const after = headers.get('retry-after') ?? '';
  const asked = /^\d+$/.test(after) ? now + Number(after) * SECOND : Date.parse(after);
  const error = refusal.safeParse(parseJson(bytes.toString())).data?.error;
  if (error) {
    const remedied = Math.max(...error.remedies.map(({ until }) => Date.parse(until ?? '') || -Infinity));
    const until = [asked, remedied].find(Number.isFinite);
    const check = error.remedies.find(({ url }) => url)?.url ?? undefined;
    return Object.assign(new Refusal(error.message), {
      status,
      code: error.code,
      retryable: error.retryable,
      until,
      check,
    });
  }

  // A proxy before the server has no envelope.
  if (status === 413)
    return Object.assign(new Refusal('It is larger than the server takes.'), { code: 'BODY_TOO_LARGE' });
  if (status === 429)
    return Object.assign(new Refusal('Too many requests.'), {
      code: 'RATE_LIMITED',
      retryable: true,
      until: asked || undefined,
    });
  const what = status < 400 ? 'a redirect, which is not followed' : `${status}, and not as a /v1 server does`;
  return new Outage(`${host} answered with ${what}.`);
}

/** The milliseconds until a time that a server named: long enough not to spin, and no longer than any budget lasts. */
export function waitFor(now: number, until: number | undefined, otherwise: number): number {
  return until === undefined ? otherwise : Math.min(Math.max(until - now, SECOND), DAY);
}
