import type { HarnessFacts } from '../../contract/companion/computer.ts';
import type { Blobs } from '../../store/blobs.ts';
import type { Store, TxStore } from '../../store/store.ts';
import type { RateWindows } from './budgets/meter.ts';
import type { Clock } from './clock.ts';
import type { Activity } from './state/activity.ts';
import type { AlertState } from './state/alerts.ts';
import type { Backups } from './state/backups.ts';
import type { InboxPages } from './state/inbox-pages.ts';
import type { Listeners } from './state/listeners.ts';
import type { OwnerSessions } from './state/owner-sessions.ts';
import type { Pairing } from './state/pairing.ts';
import type { RepositoryState } from './state/repositories.ts';
import type { Searcher } from './state/searcher.ts';
import type { TranscriptRequests } from './state/transcript-requests.ts';
import type { StartJob } from './state/starts.ts';
import type { UnreadCounts } from './state/unread-counts.ts';
import type { WakeListeners } from './state/wake-listeners.ts';
import type { Timekeeper } from './timekeeper.ts';

/** What the rules work on: one data folder, and what is held about it in memory. */
export interface Hub {
  home: string;
  store: Store;
  blobs: Blobs;
  searcher: Searcher;
  clock: Clock;
  timekeeper: Timekeeper;
  ownerId: string;
  /** Signs receipts; kept in the store. */
  secret: string;
  /** Acts as the Owner until the hub stops. Only the Owner's OS account can read it, from `hub.json`. */
  runToken: string;
  ownerSessions: OwnerSessions;
  /** The operator's key for stored secrets, in place of the keychain's. */
  secretKey?: string;
  demo: boolean;
  /** The commit that it was built from. */
  revision: string;
  /** When the hub last saw the time, for telling sleep from a lease's running down. */
  awakeAt: number;
  /** Where set-up looks for the harnesses and their settings. */
  env: NodeJS.ProcessEnv;
  /** The coding tools that Belfry knows. */
  harnesses: HarnessFacts[];
  /** The harnesses that `belfry setup` has connected. */
  connectedHarnesses: () => string[];
  /** Those of them whose set-up is an earlier release's. */
  outdatedHarnesses: () => string[];
  /** Where other computers reach the hub, while they can. */
  sharedOrigin?: string;
  pairing?: Pairing;
  /** Why the last sign-in email did not go. */
  mailProblem?: string;
  /** The access token from Infisical, and the client secret that it was got with. */
  infisicalSession?: { sealedSecret: string; token: string };
  /** Where paired phones reach the app, while they can. */
  deviceOrigin?: string;
  /** By channel. */
  repositories: Map<string, RepositoryState>;
  alerts: AlertState;
  backups: Backups;
  /** By the start's id. */
  startJobs: Map<number, StartJob>;
  /** Stops the hub once its present requests are answered, does `meanwhile`, and starts it again. */
  restart: (meanwhile: () => Promise<unknown>) => void;
  listeners: Listeners;
  rateWindows: RateWindows;
  inboxPages: InboxPages;
  wakeListeners: WakeListeners;
  transcriptRequests: TranscriptRequests;
  seatChanges: SeatChanges;
  /** By seat. */
  activity: Map<string, Activity>;
  unread: UnreadCounts;
  /** By seat: its record as it was last listed, and since when it has been so. */
  listedSeats: Map<string, { json: string; changed: number }>;
  /** The seat that each seat token acts as. They end with the hub. */
  seatTokens: Map<string, string>;
  /** The uploader and Idempotency-Key of each upload under way. */
  uploading: Set<string>;
  /** Where a fault goes that no caller is waiting to hear of. */
  report: (error: unknown) => void;
}

/**
 * A change to a seat or its mail is not logged, yet `GET /companion/changes` must report it to a client that has only
 * a cursor. So the change takes the number after every cursor given out, and later events are numbered above that.
 */
export interface SeatChanges {
  /** The number that the latest change took. It is also stored, so that cursors stay good across a restart. */
  cursor: number;
  highestCursorGiven: number;
}

/** The hub inside a transaction. Only `transact` and `commit` give one, and only its store can write. */
export interface TxHub extends Hub {
  store: TxStore;
}

/** Runs `job` in a transaction, and settles once that is on disk. A job that throws is undone. */
export function transact<Result>(hub: Hub, job: (tx: TxHub) => Result): Promise<Result> {
  return hub.store.write(() => job(hub as TxHub));
}
