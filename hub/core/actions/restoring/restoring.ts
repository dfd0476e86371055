// What a restored database needs before it serves anyone. Clients remember a later time than it does.

import { SECOND } from '../../../contract/limits.ts';
import { putSetting } from '../../../store/settings.ts';
import type { Reader } from '../../../store/reader.ts';
import { switchOffAutomation } from '../../agents/projects/settings.ts';
import { switchOffAlertsAfterRestore } from '../../attention/alerts/settings.ts';
import { timestamp } from '../../base/clock.ts';
import type { TxHub } from '../../base/hub.ts';
import { appendToChannel, headOf } from '../../base/log.ts';
import { revokeInvites } from '../../channels/invites/revocation.ts';
import { forgetDevices } from '../../identity/devices/devices.ts';
import { closeTeam } from '../../identity/team/settings.ts';
import { findFile, type StoredFile } from '../../messages/attachments/attachments.ts';
import { retireFile } from '../../messages/attachments/removal.ts';
import { cancelAllLandings } from '../../work/landing/records.ts';
import { carryRevocations, type Revocations } from './revocations.ts';

/** Counted from here, and faster than any hub writes, the clock gives a number that no event has had. */
const EPOCH = Date.UTC(2026, 0, 1);
const EVENTS_PER_MILLISECOND = 50;

/** The highest numbers that a database has given out. */
export interface Counters {
  events: number;
  /** Tasks, proposals, versions and notices, which people and models read, so that they are kept short. */
  short: number;
}

export function countersOf(store: Reader): Counters {
  return store.get(
    `SELECT (SELECT coalesce(max(id), 0) FROM events) AS events,
            (SELECT coalesce(max(last), 0) FROM (
               SELECT max(id) AS last FROM tasks UNION ALL SELECT max(id) FROM proposals UNION ALL SELECT max(version) FROM resources
               UNION ALL SELECT max(notices) FROM seats UNION ALL SELECT value FROM settings WHERE name = 'id_floor')) AS short`,
  ) as Counters;
}

export function lastEventTime(store: Reader): string | undefined {
  return store.value('SELECT created_at FROM events ORDER BY id DESC');
}

export interface Restoration {
  /** Of the database that is being replaced, if that can be read. */
  replaced: Counters | undefined;
  revocations: Revocations | undefined;
  /** The attachments whose files did not come with it. */
  missing: string[];
}

/** Returns the time of the last thing that the database holds. */
export function settleRestore(hub: TxHub, { replaced, revocations, missing }: Restoration): string | null {
  const asOf = lastEventTime(hub.store) ?? null;
  jumpCounters(hub, replaced, asOf);
  revokeAccessAfterRestore(hub);
  carryRevocations(hub, revocations);
  for (const id of missing) retireFile(hub, findFile(hub, id) as StoredFile, 'removed');
  hub.store.run('UPDATE links SET recover_through = 0 WHERE ended IS NULL');
  putSetting(hub.store, 'restored_at', timestamp(hub.clock));
  return asOf;
}

function jumpCounters(hub: TxHub, replaced: Counters | undefined, asOf: string | null): void {
  const { store, ownerId: actorId } = hub;
  const own = countersOf(store);
  const events = Math.max(
    own.events + 1e6,
    (replaced?.events ?? 0) + 1e6,
    Math.floor(hub.clock() - EPOCH) * EVENTS_PER_MILLISECOND,
  );
  const secondsLost = asOf ? Math.max(0, Math.floor((hub.clock() - Date.parse(asOf)) / SECOND)) : 0;
  const short = Math.max(own.short + 10_000 + secondsLost, replaced?.short ?? 0);

  store.run(
    `INSERT INTO events (id, type, actor_id, weight, created_at) VALUES (?, 'hub_restored', ?, 0, ?)`,
    events,
    actorId,
    timestamp(hub.clock),
  );
  // A channel has no more events than the hub has, so this is above every sequence number too.
  for (const channelId of store.values<string>('SELECT id FROM channels')) {
    appendToChannel(
      hub,
      { type: 'possibly_lost', channelId, actorId, payload: { after: headOf(hub, channelId) } },
      events,
    );
  }
  putSetting(store, 'id_floor', short);
  store.run('UPDATE seats SET notices = ?', short);
}

/** Any of these may have been used up, ended or switched off since. */
function revokeAccessAfterRestore(hub: TxHub): void {
  const { store, ownerId } = hub;
  revokeInvites(hub, ownerId, {});
  store.run(
    `UPDATE activations SET expires_at = min(expires_at, ?) WHERE status IN ('pending', 'approved')`,
    timestamp(hub.clock),
  );
  store.run(`DELETE FROM credentials WHERE kind = 'session'`);
  store.run(`DELETE FROM settings WHERE name = 'sharing'`);
  store.run(`UPDATE connections SET status = 'disabled'`);
  store.run('DELETE FROM tickets');
  store.run('DELETE FROM browser_sessions');
  forgetDevices(hub);
  closeTeam(hub);
  switchOffAutomation(hub);
  switchOffAlertsAfterRestore(hub);
  cancelAllLandings(hub);
  // The Owner reviews their own keys and the agents', and could not know which of a teammate's were revoked.
  store.run(
    'DELETE FROM credentials WHERE member_id <> ? AND member_id IN (SELECT member_id FROM accounts)',
    ownerId,
  );
}
