// Where devices reach the hub, and under which certificate.

import { X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { isIP, isIPv6 } from 'node:net';
import { createSecureContext } from 'node:tls';
import ipaddr from 'ipaddr.js';
import type { CertificateKind, DeviceConnection } from '../../contract/companion/devices.ts';
import { invalid } from '../../contract/errors.ts';
import { ExplainedError, reasonOf } from '../../contract/reasons.ts';
import type { Hub } from '../../core/base/hub.ts';
import { hostOf, parseOrigin } from '../../core/base/network/addresses.ts';
import { pairedDevices } from '../../core/identity/devices/devices.ts';
import { openPairing } from '../../core/identity/devices/pairing.ts';
import { hubCertificate, type KeyPair } from '../../runtime/devices/certificate.ts';
import { askTailscale, findTailscale } from '../../runtime/devices/tailscale.ts';
import { networkAddresses } from '../sharing.ts';

export interface DevicePlace {
  certificate: CertificateKind;
  address: string;
  /** The name in the phone's address, to which the listener's port is added. */
  host: string;
  /** The whole address, where the user gave one. */
  origin?: string;
  /** Missing only on loopback, behind the user's https proxy. */
  tls?: KeyPair;
  tailscaleProblem?: string;
}

/** `isNew` is for a new pairing, which may move to another network. Otherwise the place is one that a device knows. */
export async function placeFor(
  hub: Hub,
  connection: DeviceConnection,
  { isNew, signal }: { isNew: boolean; signal: AbortSignal },
): Promise<DevicePlace> {
  checkFields(connection);
  if (connection.via === 'own') return ownPlace(hub, connection);
  const inUse = (!isNew && openPairing(hub)?.certificate) || pairedDevices(hub)[0]?.certificate;
  const via =
    connection.via === 'auto' && inUse === 'hub'
      ? 'network'
      : connection.via === 'auto' && inUse === 'tailscale'
        ? 'tailscale'
        : connection.via;
  if (via === 'network') return networkPlace(hub, connection, isNew);

  const program = await findTailscale(hub);
  if (!program && via === 'auto') return networkPlace(hub, connection, isNew);
  if (!program) throw new ExplainedError('Tailscale’s command, “tailscale”, was not found on this computer.');
  try {
    const { domain, address, tls } = await askTailscale(hub, program, signal);
    return { certificate: 'tailscale', address, host: domain, tls };
  } catch (error) {
    if (via === 'tailscale') throw error;
    return { ...(await networkPlace(hub, connection, isNew)), tailscaleProblem: reasonOf(error, hub.report) };
  }
}

function checkFields({ via, url, certificate, private_key, host, address }: DeviceConnection): void {
  if (via !== 'own' && (url || certificate || private_key))
    throw invalid('url, certificate, private_key', 'go only with an address of your own');
  if (via !== 'network' && host) throw invalid('host', 'goes only with the hub’s own certificate');
  if (address && !isIP(address)) throw invalid('address', 'must be an IP address of this computer');
  if (address && via === 'tailscale') throw invalid('address', 'is Tailscale’s to choose');
}

async function networkPlace(hub: Hub, connection: DeviceConnection, isNew: boolean): Promise<DevicePlace> {
  const name = connection.host === undefined ? undefined : parseOrigin(connection.host);
  if (connection.host && (!name || name.port || name.protocol !== 'https:'))
    throw invalid('host', 'must be a name alone, such as laptop.local');
  const address = connection.address ?? networkAddress(hub, isNew || name !== undefined);
  if (!name && ipaddr.parse(address).range() === 'unspecified')
    throw invalid('host', 'is needed to listen on every address');
  const host = name ? hostOf(name) : address;
  return { certificate: 'hub', address, host, tls: await hubCertificate(hub, host) };
}

/** The hub stays off a network on which no phone could find it, such as a café's. */
function networkAddress(hub: Hub, anyWillDo: boolean): string {
  const own = networkAddresses().map(({ address }) => address);
  const origins = [openPairing(hub)?.origin, ...pairedDevices(hub).map(({ url }) => url)];
  const known = origins.flatMap((origin) => (origin ? hostOf(new URL(origin)) : []));
  const address = known.find((each) => own.includes(each)) ?? (anyWillDo ? own[0] : undefined);
  if (address) return address;
  throw new ExplainedError(
    own.length === 0
      ? 'This computer is on no network.'
      : `This computer no longer has the address ${known[0]}. Go back to that network, or pair the phone again on this one.`,
  );
}

async function ownPlace(hub: Hub, connection: DeviceConnection): Promise<DevicePlace> {
  const url = parseOrigin(connection.url ?? '');
  if (url?.protocol !== 'https:')
    throw invalid('url', 'must be an https address with no path, such as https://laptop.example.com');
  const host = hostOf(url);
  const place = { certificate: 'own', host, origin: url.origin } as const;
  const tls = await readKeyPair(hub, connection, host);
  if (tls)
    return { ...place, tls, address: connection.address ?? (isIP(host) ? host : networkAddress(hub, true)) };

  const { address = '127.0.0.1' } = connection;
  if (ipaddr.parse(address).range() !== 'loopback')
    throw invalid('address', 'must be loopback behind a proxy, since that last step has no TLS');
  return { ...place, address };
}

async function readKeyPair(
  hub: Hub,
  { certificate, private_key }: DeviceConnection,
  host: string,
): Promise<KeyPair | undefined> {
  if (!certificate && !private_key) return undefined;
  if (!certificate || !private_key) throw invalid('certificate, private_key', 'give both, or neither');
  const read = (field: string, path: string): Promise<Buffer> =>
    readFile(path).catch(() => Promise.reject(invalid(field, `${path} cannot be read`)));
  const tls = { cert: await read('certificate', certificate), key: await read('private_key', private_key) };
  let parsed: X509Certificate;
  try {
    createSecureContext(tls);
    parsed = new X509Certificate(tls.cert);
  } catch {
    throw invalid('certificate, private_key', 'must be a PEM certificate and its own key, with no password');
  }
  if (!(isIP(host) ? parsed.checkIP(host) : parsed.checkHost(host)))
    throw invalid('certificate', `is not for ${host}`);
  if (Date.parse(parsed.validTo) < hub.clock()) throw invalid('certificate', 'has expired');
  return tls;
}

export function originOf({ origin, host }: DevicePlace, port: number): string {
  return origin ?? new URL(`https://${isIPv6(host) ? `[${host}]` : host}:${port}`).origin;
}
