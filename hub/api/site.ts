import type { SharingSettings, SharingState } from '../contract/companion/computer.ts';
import type { DeviceConnection } from '../contract/companion/devices.ts';
import type { Output } from '../contract/operations.ts';
import type { Profile } from '../contract/limits.ts';
import type { Hub } from '../core/base/hub.ts';
import type { DemoProcess } from '../runtime/demo-process.ts';
import type { Federation } from '../runtime/federation/federation.ts';

/** The parts that start.ts puts together, and that every listener serves. */
export interface Services {
  hub: Hub;
  sharing: Sharing;
  devices: DeviceListener;
  federation: Federation;
  demo: DemoProcess;
}

/** One listener, as its routes see it. */
export interface Site extends Services {
  profile: Profile;
  /** Trust follows the listener, never the peer's address: a proxy looks like loopback. */
  local: boolean;
  /** Set on the listener for paired phones, which knows no other credential than theirs. */
  forDevices?: true;
  /** Whether every connection is a proxy's, which names the real caller in X-Forwarded-For. */
  proxied: boolean;
  /** Each Host header that it answers to, and the origin which that stands for. */
  origins: Map<string, string>;
}

declare module 'fastify' {
  interface FastifyInstance {
    site: Site;
  }
  interface FastifyRequest {
    /** Set once the guards have passed the request. */
    origin: string;
  }
}

export interface DeviceListener {
  state(): Omit<Output<'listDevices'>, 'devices' | 'pairing_id'>;
  startPairing(connection: DeviceConnection | undefined): Promise<Output<'startPairing'>>;
  /** At start-up. It does not wait, since Tailscale may be slow. */
  resume(): void;
  close(): Promise<void>;
}

export interface Sharing {
  state(): SharingState;
  /** Null switches it off. */
  change(settings: SharingSettings | null): Promise<SharingState>;
  /** At start-up: `given` for this run alone, or else what the Owner last switched on. */
  resume(given?: SharingSettings): Promise<void>;
  /** At shutdown. The setting stays. */
  close(): Promise<void>;
}
