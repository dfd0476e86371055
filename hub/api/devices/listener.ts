import { networkInterfaces } from 'node:os';
import pLimit from 'p-limit';
import type { DeviceConnection, DeviceListenerFacts } from '../../contract/companion/devices.ts';
import { ApiError } from '../../contract/errors.ts';
import { HOUR, MINUTE, SECOND } from '../../contract/limits.ts';
import { reasonOf } from '../../contract/reasons.ts';
import { transact, type Hub } from '../../core/base/hub.ts';
import { parseOrigin } from '../../core/base/network/addresses.ts';
import { announceDevices, pairedDevices } from '../../core/identity/devices/devices.ts';
import { beginPairing, openPairing } from '../../core/identity/devices/pairing.ts';
import { fingerprintOf } from '../../runtime/devices/certificate.ts';
import { getSetting, putSetting } from '../../store/settings.ts';
import { listenForDevices, type Listening } from '../server.ts';
import type { DeviceListener, Services } from '../site.ts';
import { originOf, placeFor, type DevicePlace } from './place.ts';

const USUAL_PORT = 7431;

/** How often it looks for a change of network, and for a pairing or a device that has expired. */
const CHECK_EVERY = SECOND;

/** How long it stays open after the last phone has gone, so that one which is between two requests learns why. */
const LAST_CALL = 3 * SECOND;

/** With no change of network: how long until it tries again, and until it looks for a renewed certificate. */
const AFTER_FAILURE = MINUTE / 2;
const AFTER_SUCCESS = HOUR;

/** The listener for paired phones. It is open only while a device is paired or pairing. */
export function createDeviceListener(hub: Hub, services: () => Services): DeviceListener {
  const turn = pLimit(1);
  const stopping = new AbortController();
  let current: (Listening & { facts: DeviceListenerFacts; address: string }) | undefined;
  let problem: string | null = null;
  let checked: { circumstances: string; until: number } | undefined;
  /** The connection of the pairing under way. */
  let trial: { connection: DeviceConnection; url: string } | undefined;
  let closesAt: number | undefined;
  let timer: NodeJS.Timeout | undefined;

  const saved = (): DeviceConnection =>
    JSON.parse(getSetting(hub.store, 'device_connection') ?? '{"via":"auto"}') as DeviceConnection;

  const inForce = (): DeviceConnection => trial?.connection ?? saved();
  const circumstances = (): string => JSON.stringify([networkInterfaces(), openPairing(hub)?.id]);

  /** A pairing that came to nothing must not take the listener away from the phones that are paired. */
  async function settleTrial(): Promise<void> {
    if (!trial) return;
    const { connection, url } = trial;
    const paired = pairedDevices(hub);
    const isKept = paired.length === 0 || paired.some((device) => device.url === url);
    const value = JSON.stringify(connection);
    if (isKept && value !== JSON.stringify(saved()))
      await transact(hub, (tx) => putSetting(tx.store, 'device_connection', value));
    if (!openPairing(hub)) trial = undefined;
  }

  async function shut(): Promise<void> {
    const old = current;
    current = undefined;
    hub.deviceOrigin = undefined;
    await old?.close();
  }

  /** It leaves the listener alone if nothing has changed, and if the connection is at fault. */
  async function open(connection: DeviceConnection, isNew: boolean): Promise<NonNullable<typeof current>> {
    const place = await placeFor(hub, connection, { isNew, signal: stopping.signal });
    const port = portFor(connection, place);
    const fingerprint = place.tls ? fingerprintOf(place.tls) : null;
    const factsAt = (at: number): DeviceListenerFacts => ({
      url: originOf(place, at),
      certificate: place.certificate,
      fingerprint,
      tailscale_problem: place.tailscaleProblem ?? null,
    });
    const isSame =
      current?.address === place.address &&
      [0, current.port].includes(port) &&
      current.facts.url === originOf(place, current.port) &&
      current.facts.fingerprint === fingerprint;
    if (current && isSame) return Object.assign(current, { facts: factsAt(current.port) });

    await shut();
    const listen = (at: number): Promise<Listening> =>
      listenForDevices(services(), { ...place, port: at, origin: (bound) => originOf(place, bound) });
    // Another hub on this computer may have the usual port.
    const mayMove = connection.port === undefined && !place.origin;
    const listening = await listen(port).catch((error: unknown) =>
      mayMove ? listen(0) : Promise.reject(error),
    );
    current = { ...listening, address: place.address, facts: factsAt(listening.port) };
    hub.deviceOrigin = listening.url;
    return current;
  }

  async function follow(): Promise<void> {
    clearTimeout(timer);
    await settleTrial();
    if (stopping.signal.aborted) return;
    if (!openPairing(hub) && pairedDevices(hub).length === 0) {
      [problem, checked] = [null, undefined];
      closesAt ??= hub.timekeeper.steady() + LAST_CALL;
      if (current && hub.timekeeper.steady() < closesAt) return lookLater();
      return shut();
    }
    closesAt = undefined;
    const present = circumstances();
    if (present !== checked?.circumstances || hub.timekeeper.steady() >= checked.until) {
      const before = JSON.stringify([current?.facts, problem]);
      problem = await open(inForce(), false).then(
        () => null,
        (error: Error) => shut().then(() => reasonOf(error, hub.report)),
      );
      if (stopping.signal.aborted) return;
      checked = {
        circumstances: present,
        until: hub.timekeeper.steady() + (problem ? AFTER_FAILURE : AFTER_SUCCESS),
      };
      if (before !== JSON.stringify([current?.facts, problem]))
        transact(hub, announceDevices).catch(hub.report);
    }
    lookLater();
  }

  function lookLater(): void {
    timer = setTimeout(followInTurn, CHECK_EVERY).unref();
  }

  function followInTurn(): void {
    turn(follow).catch(hub.report);
  }

  const unlisten = hub.listeners.listen(({ type }) => type === 'devices_changed' && followInTurn());

  return {
    state: () => ({ connection: inForce(), listener: current?.facts ?? null, problem }),
    resume: followInTurn,
    startPairing: (given) =>
      turn(async () => {
        const connection = given ? withKnownPort(given, inForce()) : inForce();
        try {
          const { facts, port } = await open(connection, true);
          const started = beginPairing(hub, facts);
          trial = { connection: { ...connection, port }, url: facts.url };
          problem = null;
          checked = { circumstances: circumstances(), until: hub.timekeeper.steady() + AFTER_SUCCESS };
          await transact(hub, announceDevices);
          return started;
        } catch (error) {
          // The phones that are paired get their listener back.
          checked = undefined;
          followInTurn();
          throw error instanceof ApiError ? error : new ApiError('CONFLICT', reasonOf(error, hub.report));
        }
      }),
    async close() {
      stopping.abort();
      unlisten();
      clearTimeout(timer);
      await turn(shut);
    },
  };
}

/** A paired phone knows the port, so it stays unless another is asked for. */
function withKnownPort(given: DeviceConnection, saved: DeviceConnection): DeviceConnection {
  const isSameAddress = given.url === saved.url;
  return { ...given, port: given.port ?? (isSameAddress ? saved.port : undefined) };
}

/** With the user's own certificate, the port is the one in their address. */
function portFor({ port }: DeviceConnection, { origin, tls }: DevicePlace): number {
  return port ?? (origin && tls ? Number(parseOrigin(origin)?.port || 443) : USUAL_PORT);
}
