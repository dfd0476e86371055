import type { LogEventType } from '../../contract/events.ts';
import { DAY, HOUR, MINUTE } from '../../contract/limits.ts';
import { reasonOf } from '../../contract/reasons.ts';
import { timestamp } from '../../core/base/clock.ts';
import { transact, type Hub } from '../../core/base/hub.ts';
import { append } from '../../core/base/log.ts';
import { listSnapshots } from '../../store/snapshots.ts';
import { copyHub } from './taking.ts';

/** A hub that has just started has other things to do. */
const SETTLING = 5 * MINUTE;

/**
 * Takes a snapshot when something changes and the last is a day old, so an idle hub takes none and needs no timer.
 * Returns the function that stops it.
 */
export function scheduleSnapshots(hub: Hub): () => Promise<void> {
  const stopping = new AbortController();
  let nextCheck = hub.timekeeper.steady() + SETTLING;

  function isDue(type: LogEventType): boolean {
    // A redaction deletes the snapshots that hold the secret, so one without it comes first.
    if (type === 'snapshots_outdated') return true;
    if (hub.timekeeper.steady() < nextCheck) return false;
    nextCheck = hub.timekeeper.steady() + HOUR;
    const last = listSnapshots(hub.home).find(({ kind }) => kind === 'daily');
    return !last || Math.abs(hub.clock() - Date.parse(last.created_at)) >= DAY;
  }

  async function take(): Promise<void> {
    try {
      await copyHub(hub, 'daily', stopping.signal);
      hub.backups.failure = null;
    } catch (error) {
      if (stopping.signal.aborted) return;
      const problem = reasonOf(error);
      hub.backups.failure = { failed: 'snapshot', problem, at: timestamp(hub.clock) };
      hub.report(error);
    }
    await transact(hub, (tx) => append(tx, { type: 'snapshots_changed', actorId: null }));
  }

  const unlisten = hub.listeners.listen(
    ({ type }) => !hub.demo && isDue(type) && void hub.backups.inTurn(take).catch(hub.report),
  );
  return () => {
    unlisten();
    stopping.abort();
    return hub.backups.inTurn(() => {});
  };
}
