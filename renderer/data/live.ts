import { Unreachable } from '../../hub/client/transport.ts';
import { EVENTS_PER_READ, SECOND } from '../../hub/contract/limits.ts';
import type { Output } from '../../hub/contract/operations.ts';
import { createStore } from '../ui/store.ts';
import { burstPauses } from './bursts.logic.ts';
import { cache, refresh, refreshInTurn } from './cache.ts';
import { keys } from './keys.ts';
import { dropDeadConnections, isOnPhoneNetwork, silences } from './phone-transport.ts';
import { hub, noticeRefusal } from './session.ts';
import { staleAfter } from './stale.logic.ts';

/** A poll that is not answered is how a phone learns that the laptop has gone to sleep. */
const WAIT_SECONDS = { usually: 30, onPhone: 10 };
/** The hub is said to be away when a question that needs no waiting has had no answer for this long. */
const AWAY_AFTER = 4 * SECOND;
const RECONNECT_PAUSE = SECOND;
const HIDDEN_PAUSE = 5 * SECOND;

/** `ready` turns true once there is a cursor: data fetched before that could miss a change. */
export const connection = createStore({ ready: false, away: false });

/** How far the app has followed the event log. */
export const position = createStore(0);

/** Keeps the cache in step with the hub until the signal aborts, through any number of hub restarts. */
export async function followHub(signal: AbortSignal): Promise<void> {
  connection.set({ ready: false, away: false });
  onReturn(() => isOnPhoneNetwork() && dropDeadConnections(), signal);
  while (!signal.aborted) {
    try {
      await followChanges(signal);
    } catch (error) {
      if (signal.aborted) return;
      noticeRefusal(error);
      noteAway();
      await pause(RECONNECT_PAUSE);
    }
  }
}

/** Returns when the hub has been away and answers again. */
async function followChanges(signal: AbortSignal): Promise<void> {
  // A hub that comes back may have been restored from a backup, so no cursor outlives an outage.
  let { cursor } = await promptly(hub().listChanges({}, { signal }));
  if (connection.get().ready) refresh(keys.everything);
  position.set(cursor);
  connection.set({ ready: true, away: false });
  const pauseAfter = burstPauses();

  for (;;) {
    // A browser allows six connections to a host. Background tabs that each held one would starve this one.
    if (document.hidden) await pause(HIDDEN_PAUSE);
    const news = await nextChanges(cursor, signal);
    if (connection.get().away) return;
    void cache.refetchQueries({
      type: 'active',
      predicate: ({ state }) => state.error instanceof Unreachable,
    });
    for (const { type, thread } of news.changes) {
      if (type !== 'thread_redacted' || !thread) continue;
      cache.setQueriesData<object>(
        { queryKey: keys.thread(thread) },
        (loaded) => loaded && { ...loaded, outdated: true },
      );
    }
    const stale = new Map(news.changes.flatMap(staleAfter).map((key) => [JSON.stringify(key), key]));
    for (const key of stale.values()) refreshInTurn(key);
    const rest = pauseAfter(news.cursor - cursor, performance.now());
    if (rest > 0) await pause(rest);
    position.set((cursor = news.cursor));
  }
}

/** Waits for a change. With any reason to doubt the connection that waits, it asks again without waiting. */
async function nextChanges(after: number, signal: AbortSignal): Promise<Output<'listChanges'>> {
  if (!document.hidden) {
    const doubt = new AbortController();
    const stopWatching = silences.subscribe(() => doubt.abort());
    onReturn(() => doubt.abort(), doubt.signal);
    try {
      const wait = WAIT_SECONDS[isOnPhoneNetwork() ? 'onPhone' : 'usually'];
      return await changesAfter(after, wait, AbortSignal.any([signal, doubt.signal]));
    } catch (error) {
      if (!doubt.signal.aborted) throw error;
    } finally {
      stopWatching();
      doubt.abort();
    }
  }
  return promptly(changesAfter(after, 0, signal));
}

function promptly<Answer>(asking: Promise<Answer>): Promise<Answer> {
  const timer = setTimeout(noteAway, AWAY_AFTER);
  return asking.finally(() => clearTimeout(timer));
}

function noteAway(): void {
  connection.set({ ...connection.get(), away: true });
}

/** When the screen comes on, the person comes back to the tab, or the network returns. */
function onReturn(listener: () => unknown, signal: AbortSignal): void {
  document.addEventListener('visibilitychange', () => document.hidden || listener(), { signal });
  addEventListener('online', listener, { signal });
}

/** To the end of the log, so that the pauses of a burst do not add up. */
async function changesAfter(
  after: number,
  wait: number,
  signal: AbortSignal,
): Promise<Output<'listChanges'>> {
  const { changes, cursor } = await hub().listChanges({ after, wait }, { signal });
  if (cursor - after < EVENTS_PER_READ) return { changes, cursor };
  const rest = await changesAfter(cursor, 0, signal);
  return { changes: [...changes, ...rest.changes], cursor: rest.cursor };
}

/** Ends early on a return. */
function pause(milliseconds: number): Promise<void> {
  const over = new AbortController();
  return new Promise<void>((resolve) => {
    setTimeout(resolve, milliseconds);
    onReturn(() => resolve(), over.signal);
  }).finally(() => over.abort());
}
