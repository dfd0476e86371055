// Every HTTP request that the hub sends to another server leaves through `sendRequest`.

import { lookup } from 'node:dns';
import { isIP } from 'node:net';
import { promisify } from 'node:util';
import type { Dispatcher } from 'undici';
import { knownCauseOf } from '../../../contract/reasons.ts';
import { hostOf, isPublicAddress, OutboundRefusal, privateAddressError, publicOnly } from './addresses.ts';
import { proxyFor } from './proxy-settings.ts';

export interface OutboundRequest extends Pick<Dispatcher.RequestOptions, 'method' | 'body'> {
  /** Sent as it is, in place of the URL's path and query. */
  path?: string;
  headers?: Record<string, string>;
  /** The only limit on how long the request and its reply may take. */
  signal: AbortSignal;
  /** Whether it may go to this computer or its network. Only an address that the Owner chose may. */
  mayBePrivate: boolean;
  /** Keeps the connection for the next request. That one fails if the server closes it meanwhile. */
  keepAlive?: boolean;
}

export type OutboundReply = Dispatcher.ResponseData;

const COMMON = { allowH2: false, headersTimeout: 0, bodyTimeout: 0 };

/** A pool of connections for each proxy's address, one for `direct` requests and one for those that stay `public`. */
const pools = new Map<string, Dispatcher>();

/**
 * Sends one request, through the proxy that `env` names for the URL if there is one. It follows no redirect. The caller
 * reads the reply's body or destroys it. `whyUnreached` words what it throws.
 */
export async function sendRequest(
  env: NodeJS.ProcessEnv,
  url: URL,
  { mayBePrivate, keepAlive = false, path = url.pathname + url.search, ...request }: OutboundRequest,
): Promise<OutboundReply> {
  const host = hostOf(url);
  if (!mayBePrivate && isIP(host) && !isPublicAddress(host)) throw privateAddressError();
  const proxy = proxyFor(env, url);
  const dispatcher = await poolFor(proxy, mayBePrivate);
  const sending = dispatcher.request({
    ...request,
    origin: proxy && !mayBePrivate ? await checkedOrigin(url) : url.origin,
    path,
    // The certificate is checked against this name too.
    headers: { ...request.headers, host: url.host },
    reset: !keepAlive,
  });
  const reply = await unlessAborted(sending, request.signal);
  // Destroying a body that is unread makes it emit an error.
  reply.body.on('error', () => {});
  return reply;
}

async function poolFor(proxy: string | undefined, mayBePrivate: boolean): Promise<Dispatcher> {
  const { Agent, ProxyAgent } = await import('undici');
  const key = proxy || (mayBePrivate ? 'direct' : 'public');
  const connect = mayBePrivate ? undefined : { lookup: publicOnly(lookup) };
  const pool =
    pools.get(key) ?? (proxy ? new ProxyAgent({ ...COMMON, uri: proxy }) : new Agent({ ...COMMON, connect }));
  pools.set(key, pool);
  return pool;
}

/** A proxy would look the name up again and could get a private answer, so it is given the address that was checked. */
async function checkedOrigin(url: URL): Promise<string> {
  const found = await promisify(publicOnly(lookup))(hostOf(url), { all: true });
  const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
  const pinned = new URL(url.origin);
  pinned.hostname = addresses.find((address) => isIP(address) === 4) ?? `[${addresses[0]}]`;
  return pinned.origin;
}

/** undici heeds a signal only once it has a connection, which a proxy can delay for ever. */
function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** A few words for what `sendRequest` threw. They never quote the error, which could hold a secret from the request. */
export function whyUnreached(env: NodeJS.ProcessEnv, url: URL, error: unknown): string {
  if (error instanceof OutboundRefusal) return error.message;
  // oxlint-disable-next-line typescript/no-deprecated -- Only the status is taken from it.
  const { code, message } = error as NodeJS.ErrnoException;
  const status = /^Proxy (?:response|Authentication Required) \((\d{3})\)/.exec(message)?.[1];
  if (status) return `the proxy refused it with ${status}`;
  const cause = typeof code === 'string' ? (knownCauseOf(error) ?? code) : 'no answer';
  return proxyFor(env, url) ? `${cause}, with a proxy in use` : cause;
}
