// A phone's connections die without a word: when its screen goes off, when it changes network, when the laptop sleeps.
// The browser would wait on such a connection for minutes, so here a silent request is given up and sent again.

import { fetchTransport, Unreachable, type Outgoing, type Transport } from '../../hub/client/transport.ts';
import { SECOND } from '../../hub/contract/limits.ts';
import { createStore } from '../ui/store.ts';
import { isTouchScreen } from '../ui/touch.ts';
import { wasEverPaired } from './device.ts';

/** How long each try may be silent. They grow, so that a slow network gets its answer in the end. */
const PATIENCE = { repeatable: [2 * SECOND, 4 * SECOND, 8 * SECOND], once: [10 * SECOND] };

/** A reply that has begun may pause this long. */
const LONGEST_GAP = 10 * SECOND;

/** What a browser keeps open to one host. */
const CONNECTIONS = 6;
const PROBE_TIME = 1.5 * SECOND;

/** Counts the requests that got no reply in time. Each is a reason to check that the hub is still there. */
export const silences = createStore(0);

export function noteSilence(): void {
  silences.set(silences.get() + 1);
}

/** A paired phone, or a touch screen at a team's hub. */
export function isOnPhoneNetwork(): boolean {
  return wasEverPaired() || (location.protocol === 'https:' && isTouchScreen());
}

/** How long the hub may hold a request that waits for news. */
export function heldFor({ url }: Outgoing): number {
  return Number(url.searchParams.get('wait')) * SECOND;
}

export const phoneTransport: Transport = async (request) => {
  // The time that an upload needs cannot be told from silence.
  if (!isOnPhoneNetwork() || typeof request.body === 'object') return fetchTransport(request);
  const isSignedIn = 'authorization' in request.headers;
  // Pairing waits for a person.
  if (!isSignedIn && !request.repeatable) return fetchTransport(request);

  for (const patience of PATIENCE[request.repeatable ? 'repeatable' : 'once']) {
    const reply = await unlessSilent(request, heldFor(request) + patience);
    if (reply) return reply;
    noteSilence();
    await dropDeadConnections();
  }
  throw new Unreachable(request.url, new Error('The connection was silent.'));
};

async function unlessSilent(
  request: Outgoing,
  patience: number,
): Promise<Awaited<ReturnType<Transport>> | null> {
  const silent = new AbortController();
  let timer = setTimeout(() => silent.abort(), patience);
  function onProgress(): void {
    clearTimeout(timer);
    timer = setTimeout(() => silent.abort(), LONGEST_GAP);
  }
  try {
    const signal = AbortSignal.any(request.signal ? [request.signal, silent.signal] : [silent.signal]);
    return await fetchTransport({ ...request, signal }, onProgress);
  } catch (error) {
    if (request.signal?.aborted || !silent.signal.aborted) throw error;
    return null;
  } finally {
    clearTimeout(timer);
  }
}

let dropping: Promise<unknown> | undefined;

/** Giving a request up closes its connection. So one small request on each leaves only those that work. */
export function dropDeadConnections(): Promise<unknown> {
  const probe = (): Promise<unknown> =>
    fetch('/app', {
      method: 'HEAD',
      cache: 'no-store',
      // A browser has other connections for requests with credentials.
      credentials: 'omit',
      signal: AbortSignal.timeout(PROBE_TIME),
    });
  dropping ??= Promise.allSettled(Array.from({ length: CONNECTIONS }, probe)).then(
    () => (dropping = undefined),
  );
  return dropping;
}
