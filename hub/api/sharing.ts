import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { createSecureContext } from 'node:tls';
import pLimit from 'p-limit';
import type { SharingSettings, SharingState } from '../contract/companion/computer.ts';
import { ApiError, invalid } from '../contract/errors.ts';
import { knownCauseOf, reasonOf } from '../contract/reasons.ts';
import { transact, type Hub } from '../core/base/hub.ts';
import { append } from '../core/base/log.ts';
import { parseOrigin } from '../core/base/network/addresses.ts';
import { getSetting, putSetting } from '../store/settings.ts';
import { listenShared, type Listening, type SharedPlace } from './server.ts';
import type { Services, Sharing } from './site.ts';

/** The listener for other computers: off until the Owner switches it on. */
export function createSharing(hub: Hub, services: () => Services): Sharing {
  let current: (Listening & { settings: SharingSettings }) | undefined;
  let problem: string | null = null;
  const turn = pLimit(1);

  const state = (): SharingState => ({
    url: current?.url ?? null,
    settings: current?.settings ?? null,
    problem,
    addresses: networkAddresses(),
  });

  /** One change at a time, or two could each open a listener. */
  function inTurn(change: () => Promise<void>): Promise<SharingState> {
    return turn(() => change().then(state));
  }

  async function open(settings: SharingSettings | null): Promise<void> {
    const place = settings && placeFor(settings);
    const old = current;
    current = undefined;
    hub.sharedOrigin = undefined;
    problem = null;
    await old?.close();
    if (!place) return;
    const listening = await listenShared(services(), place);
    hub.sharedOrigin = listening.url;
    // Kept to this address, so that the hub is not shared on the next network that the computer joins.
    current = { ...listening, settings: { ...settings, address: place.address, port: listening.port } };
  }

  async function switchTo(settings: SharingSettings | null): Promise<void> {
    try {
      await open(settings);
    } catch (error) {
      throw error instanceof ApiError ? error : new ApiError('INVALID_REQUEST', reasonOf(error, hub.report));
    } finally {
      await transact(hub, (tx) => {
        putSetting(tx.store, 'sharing', JSON.stringify(current?.settings ?? null));
        append(tx, { type: 'sharing_changed', actorId: tx.ownerId });
      });
    }
  }

  return {
    state,
    change: (settings) => inTurn(() => switchTo(settings)),
    async resume(given) {
      if (given) return open(given);
      const saved = JSON.parse(getSetting(hub.store, 'sharing') ?? 'null') as SharingSettings | null;
      await open(saved).catch((error: unknown) => (problem = reasonOf(error, hub.report)));
    },
    async close() {
      await inTurn(() => open(null));
    },
  };
}

/** Those that a phone on the same network is likeliest to reach come first. */
export function networkAddresses(): SharingState['addresses'] {
  const isVirtual = (name: string): number =>
    Number(/^(docker|br-|veth|virbr|vmnet|vEthernet|utun|tun)/.test(name));
  return Object.entries(networkInterfaces())
    .flatMap(([name, all = []]) =>
      all
        .filter(({ internal, family }) => !internal && family === 'IPv4')
        .map(({ address }) => ({ address, name })),
    )
    .toSorted((one, other) => isVirtual(one.name) - isVirtual(other.name));
}

function placeFor(settings: SharingSettings): SharedPlace {
  const { port, public_url } = settings;
  const url = public_url === undefined ? undefined : originIn(public_url);
  const tls = certificateIn(settings);
  if (tls && url?.protocol === 'http:')
    throw invalid('public_url', 'must start with https://, since there is a certificate');

  const own = networkAddresses().map(({ address }) => address);
  const namesThisPort = url?.protocol === 'http:' && Number(url.port || 80) === port;
  const proxied = url !== undefined && !tls && !namesThisPort;
  const named = url && !proxied && isIP(url.hostname) ? url.hostname : undefined;
  const local = proxied || url?.hostname === 'localhost';
  const address = settings.address ?? named ?? (local ? '127.0.0.1' : own[0]);
  if (!address) throw invalid('address', 'this computer is on no network');
  if (!url && /^[0.:]+$/.test(address)) throw invalid('public_url', 'is needed to listen on every address');
  return { address, port, origin: url?.origin, tls, proxied };
}

function originIn(text: string): URL {
  const url = parseOrigin(text);
  if (url) return url;
  throw invalid('public_url', 'must be an address with no path, such as https://hub.example.com');
}

function certificateIn({ certificate, private_key }: SharingSettings): SharedPlace['tls'] {
  if (!certificate && !private_key) return undefined;
  if (!certificate || !private_key) throw invalid('certificate, private_key', 'give both, or neither');
  try {
    const tls = { cert: readFileSync(certificate), key: readFileSync(private_key) };
    createSecureContext(tls);
    return tls;
  } catch (error) {
    throw invalid(
      'certificate, private_key',
      `must be the paths of a PEM certificate and its key (${knownCauseOf(error) ?? 'these are not, or do not belong together'})`,
    );
  }
}
