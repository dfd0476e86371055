import { request } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { createClient, type Client } from '../../hub/client/client.ts';
import { Unreachable, type Transport } from '../../hub/client/transport.ts';
import type { Device, DeviceConnection, DeviceSwitches } from '../../hub/contract/companion/devices.ts';
import { checkReply } from '../support/contract-check.ts';
import type { ScratchHub } from '../support/hub.ts';

/** With no connection given, the hub would listen on this computer's network. */
export const ON_LOOPBACK = { via: 'network', address: '127.0.0.1', port: 0 } satisfies DeviceConnection;

export const BOTH_ON: DeviceSwitches = { answers_prompts: true, starts_and_lands: true };
export const BOTH_OFF: DeviceSwitches = { answers_prompts: false, starts_and_lands: false };

/** Like a phone whose owner has passed the warning, it takes any certificate. Every name leads to loopback. */
export const overTls: Transport = ({ url, body, headers, ...options }) =>
  new Promise((resolve, reject) => {
    const fail = (cause: unknown): void => reject(new Unreachable(url, cause));
    const place = { hostname: '127.0.0.1', headers: { ...headers, host: url.host } };
    request(url, { ...options, ...place, agent: false, rejectUnauthorized: false }, (response) => {
      buffer(response).then((bytes) => resolve({ status: response.statusCode ?? 0, bytes }), fail);
    })
      .on('error', fail)
      .end(body);
  });

export function phoneClient(origin: string, token?: string): Client {
  const transport: Transport = async (outgoing) => {
    const reply = await overTls(outgoing);
    checkReply(outgoing.method, outgoing.url, reply.status, reply.bytes);
    return reply;
  };
  return createClient({ origin, token, retries: 0, transport });
}

export function codeIn(link: string): string {
  return new URLSearchParams(new URL(link).hash.slice(1)).get('pair') ?? '';
}

export interface Phone extends Device {
  token: string;
  client: Client;
}

export async function pairPhone(
  { owner }: Pick<ScratchHub, 'owner'>,
  switches = BOTH_ON,
  connection: DeviceConnection = ON_LOOPBACK,
): Promise<Phone> {
  const { pairing_id, link, listener } = await owner.startPairing({ connection });
  const { token, digits } = await phoneClient(listener.url).claimPairing({
    code: codeIn(link),
    name: 'Pixel',
  });
  const device = await owner.confirmPairing({ pairing_id, digits, ...switches });
  return { ...device, token, client: phoneClient(listener.url, token) };
}
