import {
  request,
  type ClientRequest,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type OutgoingHttpHeaders,
} from 'node:http';
import { connect } from 'node:net';
import { createClient, type Client } from '../../hub/client/client.ts';
import { errorEnvelope } from '../../hub/contract/envelope.ts';
import type { ErrorBody } from '../../hub/contract/errors.ts';
import { checkedTransport, checkReply } from '../support/contract-check.ts';

export interface RawOptions {
  token?: string;
  headers?: OutgoingHttpHeaders;
  /** Text and bytes go as they are, and anything else as JSON. */
  body?: unknown;
}

export interface RawReply {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
  error: ErrorBody | undefined;
}

/** Starts a request such as `GET /v1/me`, whose body the caller writes. The reply is checked against the contract. */
export function begin(
  hub: { url: string },
  line: string,
  { token, headers }: RawOptions = {},
): { outgoing: ClientRequest; reply: Promise<RawReply> } {
  const [method = '', path = ''] = line.split(' ');
  const authorization = token === undefined ? {} : { authorization: `Bearer ${token}` };
  const outgoing = request(hub.url, { method, path, headers: { ...authorization, ...headers } });
  const reply = (async () => {
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      outgoing.on('response', resolve).on('error', reject),
    );
    const bytes = Buffer.concat(await response.toArray());
    const { statusCode: status = 0 } = response;
    checkReply(method, new URL(hub.url + path), status, bytes);
    const text = bytes.toString();
    const error = status === 200 ? undefined : (JSON.parse(text) as { error: ErrorBody }).error;
    return { status, headers: response.headers, text, error };
  })();
  return { outgoing, reply };
}

export function send(hub: { url: string }, line: string, options: RawOptions = {}): Promise<RawReply> {
  const { body } = options;
  const { outgoing, reply } = begin(hub, line, options);
  outgoing.end(typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body));
  return reply;
}

/** Writes text that no HTTP client would, half-closes, and returns the hub's refusal. */
export async function sendBytes(hub: { url: string }, text: string): Promise<ErrorBody> {
  const { hostname, port } = new URL(hub.url);
  const socket = connect(Number(port), hostname).end(text);
  const [, body = ''] = Buffer.concat(await socket.toArray())
    .toString()
    .split('\r\n\r\n');
  return errorEnvelope.parse(JSON.parse(body)).error as ErrorBody;
}

/** Presses "Open channel" on a browser link's page. Returns a client that sends only the cookie, if one was set. */
export async function openInBrowser(
  link: string | null | undefined,
  secret = '',
): Promise<Client | undefined> {
  const { origin } = new URL(link ?? '');
  const response = await fetch(link ?? '', {
    method: 'POST',
    headers: { origin },
    body: new URLSearchParams(secret ? { secret } : {}),
    redirect: 'manual',
  });
  await response.arrayBuffer();
  const cookie = response.headers.getSetCookie()[0]?.split(';')[0];
  if (!cookie) return undefined;
  return createClient({
    origin,
    retries: 0,
    transport: (outgoing) => checkedTransport({ ...outgoing, headers: { ...outgoing.headers, cookie } }),
  });
}
