import { join } from 'node:path';
import { openBlobs } from '../../store/blobs.ts';
import { openDatabase } from '../../store/database.ts';
import { getSetting, putSetting } from '../../store/settings.ts';
import { DATABASE_FILE } from '../../store/snapshots.ts';
import { createStore, type TxStore } from '../../store/store.ts';
import { moveWindowsBack } from '../base/budgets/meter.ts';
import { newSecret } from '../base/crypto.ts';
import type { Hub } from '../base/hub.ts';
import { createAlertState } from '../base/state/alerts.ts';
import { createBackups } from '../base/state/backups.ts';
import { createInboxPages } from '../base/state/inbox-pages.ts';
import { createListeners } from '../base/state/listeners.ts';
import { createOwnerSessions } from '../base/state/owner-sessions.ts';
import { createSearcher } from '../base/state/searcher.ts';
import { createTranscriptRequests } from '../base/state/transcript-requests.ts';
import { createWakeListeners } from '../base/state/wake-listeners.ts';
import { createTimekeeper } from '../base/timekeeper.ts';
import { loadSeatChanges } from '../channels/changes.ts';
import { createOwner } from '../identity/members.ts';

export type HubOptions = Pick<
  Hub,
  'home' | 'secretKey' | 'clock' | 'demo' | 'revision' | 'env' | 'connectedHarnesses' | 'report'
> &
  Partial<ProcessState & Pick<Hub, 'harnesses' | 'outdatedHarnesses'>>;

/** What stays the same across a restart within one process. */
export type ProcessState = Pick<Hub, 'runToken' | 'ownerSessions' | 'restart' | 'report' | 'backups'>;

/** The caller holds the folder's lock. */
export async function openHub(options: HubOptions): Promise<Hub> {
  const { home } = options;
  const store = createStore(openDatabase(join(home, DATABASE_FILE)));
  try {
    const identity = await store.write((tx) => ({
      ownerId: getSetting(tx, 'owner_id') ?? saveSetting(tx, 'owner_id', createOwner(tx, options.clock)),
      secret: getSetting(tx, 'secret') ?? saveSetting(tx, 'secret', newSecret()),
    }));
    const timekeeper = createTimekeeper(store, options.clock);
    const hub: Hub = {
      runToken: newSecret('run_'),
      ownerSessions: createOwnerSessions(home),
      restart: () => {},
      harnesses: [],
      outdatedHarnesses: () => [],
      backups: createBackups(),
      ...options,
      ...identity,
      store,
      clock: timekeeper.now,
      timekeeper,
      awakeAt: getSetting(store, 'awake_at') ?? options.clock(),
      blobs: openBlobs(home, (id) => store.value('SELECT on_disk FROM attachments WHERE id = ?', id) === 1),
      searcher: createSearcher(home),
      listeners: createListeners(),
      rateWindows: new Map(),
      inboxPages: createInboxPages(),
      seatChanges: loadSeatChanges(store),
      wakeListeners: createWakeListeners(),
      activity: new Map(),
      transcriptRequests: createTranscriptRequests(),
      alerts: createAlertState(),
      unread: new Map(),
      listedSeats: new Map(),
      repositories: new Map(),
      startJobs: new Map(),
      seatTokens: new Map(),
      uploading: new Set(),
    };
    timekeeper.onSetBack((step) => {
      moveWindowsBack(hub.rateWindows, step);
      hub.awakeAt -= step;
    });
    return hub;
  } catch (error) {
    store.close();
    throw error;
  }
}

function saveSetting(store: TxStore, name: 'owner_id' | 'secret', value: string): string {
  putSetting(store, name, value);
  return value;
}
