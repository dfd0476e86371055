import type { Store, TxStore } from './store.ts';

interface Settings {
  owner_id: string;
  /** The channel that all seats share. It is made with the first. */
  lobby_id: string;
  /** JSON: what is alerted, and where alerts go. */
  alerts: string;
  /** JSON: the places that the last alert did not reach. */
  alert_failures: string;
  wakes_paused: 0 | 1;
  /** JSON: how the shared listener was last switched on, or null. */
  sharing: string;
  /** JSON: how phones reach the hub, as at the last pairing. */
  device_connection: string;
  /** When the hub was last known to run, in milliseconds. Kept up only while there are leases. */
  awake_at: number;
  /** The hub's time at a recent request or at its stop, in milliseconds. */
  clock_seen_at: number;
  /** JSON: the sign-in provider, the mail server and who may sign up, or null on a personal hub. */
  team: string;
  /** JSON: where in Infisical connections' secrets are kept, or null. */
  infisical: string;
  /** JSON: the names of secrets that are still to be deleted there. */
  infisical_discarded: string;
  restored_at: string;
  /** After a restore: tasks, proposals and older Resources' versions are numbered from above this. */
  id_floor: number;
  /** The cursor of `GET /companion/changes` at which a seat last changed. */
  seat_change_cursor: number;
  /** Signs receipts. */
  secret: string;
  /** Counts the writes made only to settle an unknown outcome. */
  fence: number;
}

export function getSetting<Name extends keyof Settings>(
  store: Store,
  name: Name,
): Settings[Name] | undefined {
  return store.cached.value('SELECT value FROM settings WHERE name = ?', name) ?? undefined;
}

export function putSetting<Name extends keyof Settings>(
  store: TxStore,
  name: Name,
  value: Settings[Name],
): void {
  store.run('INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)', name, value);
}

/** SQL: the number after `last` for a task, a proposal or a version. */
export function nextNumber(last: string): string {
  return `(1 + max(coalesce(${last}, 0), coalesce((SELECT value FROM settings WHERE name = 'id_floor'), 0)))`;
}
