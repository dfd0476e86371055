import { backoff } from '../../contract/backoff.ts';
import type { LinkRecord } from '../../contract/companion/links.ts';
import { ApiError } from '../../contract/errors.ts';
import { MINUTE, SECOND } from '../../contract/limits.ts';
import { reasonOf } from '../../contract/reasons.ts';
import { endLink } from '../../core/actions/links/linking.ts';
import { timestamp } from '../../core/base/clock.ts';
import { transact, type Hub } from '../../core/base/hub.ts';
import { announceLink, getLiveLink, liveLink, liveLinks } from '../../core/channels/linked/links.ts';
import { listGaps } from '../../core/links/gaps.ts';
import { endPauses, firstQueuedPerThread, requeueLost } from '../../core/links/outbox.ts';
import { pull } from './pull.ts';
import { push } from './push.ts';
import { readGaps } from './reading.ts';
import { fetchRedactions, sendRedactions } from './redactions.ts';
import { Outage, Refusal, waitFor } from './transport.ts';
import { findChannelUpstream, type SyncContext, type Upstream } from './upstream.ts';
import { announceWorkers } from './workers.ts';

export type Status = Pick<LinkRecord, 'health' | 'problem' | 'retry_at' | 'last_sync_at' | 'progress'>;

export const STARTING: Status = {
  health: 'starting',
  problem: null,
  retry_at: null,
  last_sync_at: null,
  progress: null,
};

/** Keeps one link in step. One thing happens at a time, so fetching and sending never race. */
export interface Runner {
  status(): Status;
  /** Syncs now, unless it waits for a budget. Resolves once a sync that began after this call is over. */
  syncNow(): Promise<void>;
  /** The same, and tries at once whatever is paused after a fault. */
  retryNow(): Promise<void>;
  /** Gives up the request under way, as after sleep, when its connection is dead. */
  restart(): void;
  stop(): Promise<void>;
}

/** The pause between polls is a tenth of the time since the channel's last news, but stays within these two. */
const SHORTEST_PAUSE = 2 * SECOND;
const LONGEST_PAUSE = MINUTE;

/** Where another Belfry says when there is news, polling is only a safeguard. */
const PAUSE_WITH_HINTS = 10 * MINUTE;

/** Each link adds this to the shortest pause, which keeps many busy links to half of the hosted budget of requests. */
const PER_LINK = 100;

/** How upstream says that the hub may no longer read the channel, or list its members. */
const REMOVED = ['NOT_FOUND', 'NOT_MEMBER', 'REMOVED'];

export function startRunner(
  hub: Hub,
  upstream: Upstream,
  channelId: string,
  isHinted: () => boolean,
): Runner {
  const { steady } = hub.timekeeper;
  let status = STARTING;
  let attempt = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let running: Promise<void> | undefined;
  let following: Promise<void> | undefined;
  let stopped = false;
  let failures = 0;
  let lastNews = steady();
  /** When what could not be read is next tried, and how often it has been. */
  let gaps = { due: 0, tries: 0 };
  let redactionProblem: string | undefined;
  let announced: string | undefined;
  /** Sending has a budget of its own, and fetching goes on while that is spent. */
  const spent = { pull: { until: 0, why: '' }, push: { until: 0, why: '' } };

  async function report(next: Partial<Status>): Promise<void> {
    const before = status;
    status = { ...status, problem: null, retry_at: null, progress: null, ...next };
    if (before.health === status.health && before.problem === status.problem) return;
    await transact(hub, (tx) => announceLink(tx, channelId)).catch(hub.report);
  }

  /** Returns false at once while its budget is spent. */
  async function ifBudgetAllows(what: keyof typeof spent, work: () => Promise<boolean>): Promise<boolean> {
    if (steady() < spent[what].until) return false;
    return work().catch((error: unknown) => {
      if (!(error instanceof Refusal && error.code === 'RATE_LIMITED')) throw error;
      spent[what] = { until: steady() + waitFor(hub, error.until, MINUTE), why: error.message };
      return false;
    });
  }

  async function retryGaps(context: SyncContext): Promise<void> {
    if (listGaps(hub, channelId, 1).length === 0) gaps = { due: 0, tries: 0 };
    else if (steady() >= gaps.due) {
      gaps.due = steady() + backoff(gaps.tries++, { first: SHORTEST_PAUSE, longest: PAUSE_WITH_HINTS });
      await readGaps(context);
    }
  }

  /** A redaction that cannot be sent or fetched is reported, and holds up no message. */
  async function syncRedactions(work: Promise<void>, problem: string): Promise<void> {
    await work.catch((error: unknown) => {
      if (!(error instanceof Outage || error instanceof Refusal)) throw error;
      redactionProblem = `${problem} ${error.message}`;
    });
  }

  async function newContext(): Promise<SyncContext> {
    return { hub, upstream, channelId, family: await upstream.family(), signal: attempt.signal };
  }

  async function fetchAndSend(): Promise<void> {
    const isFirst = liveLink(hub, channelId)?.pulled_through === 0;
    const onProgress = (progress: number): void =>
      void (isFirst && report({ health: 'importing', progress }));
    async function fetchAll(): Promise<boolean> {
      const context = await newContext();
      const { isNews, through } = await pull(context, onProgress);
      await retryGaps(context);
      await syncRedactions(fetchRedactions(context), 'The server’s redactions could not be fetched.');
      // Nothing goes again until it is known what upstream has redacted in it.
      if (through !== null && !redactionProblem) await requeueLost(hub, channelId, through);
      return isNews;
    }
    async function sendAll(): Promise<boolean> {
      const context = await newContext();
      await syncRedactions(sendRedactions(context), 'A redaction has not reached the server.');
      announced = await announceWorkers(context, announced);
      return push(context);
    }
    // Fetching comes first: it shows what has arrived of sends whose reply was lost.
    for (let again = true; again;) {
      redactionProblem = undefined;
      const news = await ifBudgetAllows('pull', fetchAll);
      again = steady() >= spent.pull.until && (await ifBudgetAllows('push', sendAll));
      if (news || again) lastNews = steady();
    }
  }

  /** Returns the pause before the next sync. */
  async function syncOnce(): Promise<number> {
    attempt = new AbortController();
    try {
      await fetchAndSend();
      failures = 0;
      return await reportAndPlan();
    } catch (error) {
      if (attempt.signal.aborted || !liveLink(hub, channelId)) return 0;
      return afterFailure(error as Error);
    }
  }

  async function reportAndPlan(): Promise<number> {
    const now = steady();
    const heads = firstQueuedPerThread(hub, channelId);
    const waits = [
      spent.pull,
      ...(heads.length > 0 ? [spent.push] : []),
      ...heads
        .filter(({ reason }) => reason)
        .map(({ retry_at, reason }) => ({
          until: now + Date.parse(retry_at ?? '') - hub.clock(),
          why: reason,
        })),
    ].filter(({ until }) => until > now);
    const [first] = waits.toSorted((one, other) => one.until - other.until);
    const [gap] = listGaps(hub, channelId, 1);
    const faults = [
      ...(gap ? [{ until: gaps.due, why: `Part of the channel has not been read yet. ${gap.reason}` }] : []),
      ...(redactionProblem ? [{ until: now + LONGEST_PAUSE, why: redactionProblem }] : []),
    ];
    const trouble = first ?? faults[0];
    await report({
      health: first ? 'waiting' : trouble ? 'failing' : 'synced',
      ...(trouble && { problem: trouble.why, retry_at: timestamp(hub.clock, trouble.until - steady()) }),
      last_sync_at: now < spent.pull.until ? status.last_sync_at : timestamp(hub.clock),
    });

    if (now < spent.pull.until) return spent.pull.until - now;
    const isBuffered = heads.some(({ state }) => state === 'buffered');
    const least = Math.max(isBuffered ? SECOND / 4 : SHORTEST_PAUSE, PER_LINK * liveLinks(hub).length);
    const polling = Math.min(Math.max((now - lastNews) / 10, least), LONGEST_PAUSE);
    const next = Math.min(
      first?.until ?? Infinity,
      ...faults.map(({ until }) => Math.max(until, now + SECOND)),
    );
    return Math.min(isHinted() && !isBuffered ? PAUSE_WITH_HINTS : polling, next - now);
  }

  /** One such refusal may be a passing fault, so the server's list of channels must agree. */
  async function isRemoved(error: Error): Promise<boolean> {
    if (!(error instanceof Refusal && REMOVED.includes(error.code))) return false;
    const { upstream_id, role } = getLiveLink(hub, channelId);
    return findChannelUpstream(upstream.ask, upstream_id, attempt.signal).then(
      (channel) => !channel || (role !== null && channel.role === null),
      () => false,
    );
  }

  async function afterFailure(error: Error): Promise<number> {
    if (await isRemoved(error)) {
      await transact(hub, (tx) => endLink(tx, channelId, 'removed'));
      return 0;
    }
    if (!(error instanceof Outage || error instanceof Refusal || error instanceof ApiError))
      hub.report(error);
    const ownPause = backoff(failures++, { first: SECOND / 2, longest: LONGEST_PAUSE });
    const until = error instanceof Refusal ? error.until : undefined;
    const pause = waitFor(hub, until, ownPause);
    // A new post does not cut short a pause that the server asked for.
    if (until) spent.pull = { until: steady() + pause, why: reasonOf(error) };
    await report({ health: 'failing', problem: reasonOf(error), retry_at: timestamp(hub.clock, pause) });
    return pause;
  }

  function syncNow(): Promise<void> {
    if (stopped || !liveLink(hub, channelId)) return Promise.resolve();
    if (running) {
      return (following ??= running.then(() => {
        following = undefined;
        return syncNow();
      }));
    }
    clearTimeout(timer);
    return (running = syncOnce()
      .catch((error: unknown) => (hub.report(error), LONGEST_PAUSE))
      .then((pause) => {
        running = undefined;
        if (!stopped) timer = setTimeout(syncNow, pause).unref();
      }));
  }

  void syncNow();
  return {
    status: () => status,
    syncNow,
    async retryNow() {
      gaps.due = 0;
      if (firstQueuedPerThread(hub, channelId).some((head) => head.failures > 0))
        await transact(hub, (tx) => endPauses(tx, channelId));
      return syncNow();
    },
    restart() {
      attempt.abort();
      void syncNow();
    },
    async stop() {
      stopped = true;
      clearTimeout(timer);
      attempt.abort();
      await running;
    },
  };
}
