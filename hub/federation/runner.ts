import type { LinkRecord } from '../contract/companion/links.ts';
import { ApiError } from '../contract/errors.ts';
import { MINUTE, SECOND } from '../contract/limits.ts';
import { timestamp } from '../core/clock.ts';
import type { Hub } from '../core/hub.ts';
import { endLink } from '../core/links/linking.ts';
import { announceLink, liveLink, liveLinks } from '../core/links/links.ts';
import { headsOfLines } from '../core/links/outbox.ts';
import { pull } from './pull.ts';
import { push } from './push.ts';
import type { Round } from './round.ts';
import { Outage, Refusal, waitFor } from './transport.ts';
import type { Upstream } from './upstream.ts';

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
  /** Has it look now, unless it waits for a budget. Resolves once a round that began after this call is over. */
  poke(): Promise<void>;
  /** Gives up the request under way, as after sleep, when its connection is dead. */
  restart(): void;
  stop(): Promise<void>;
}

/** A channel is asked about a tenth as long after its last news as that lies back, within these. */
const LIVELY = 2 * SECOND;
const QUIET = MINUTE;

/** Where another Belfry says when there is news, a look of our own is only a safeguard. */
const HINTED = 10 * MINUTE;

/** The pause of one of many lively links, which keeps them all to half of the hosted budget of requests. */
const PER_LINK = 100;

/** Upstream no longer lets the hub read the channel, or list its members. */
const REMOVED = ['NOT_FOUND', 'NOT_MEMBER', 'REMOVED'];

export function startRunner(
  hub: Hub,
  upstream: Upstream,
  channelId: string,
  isHinted: () => boolean,
): Runner {
  const { clock } = hub;
  let status = STARTING;
  let attempt = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let running: Promise<void> | undefined;
  let following: Promise<void> | undefined;
  let stopped = false;
  let failures = 0;
  let lastNews = clock();
  /** Sending has a budget of its own, and fetching goes on while that is spent. */
  const held = { pull: { until: 0, why: '' }, push: { until: 0, why: '' } };

  async function report(next: Partial<Status>): Promise<void> {
    const before = status;
    status = { ...status, problem: null, retry_at: null, progress: null, ...next };
    if (before.health === status.health && before.problem === status.problem) return;
    await hub.store.write(() => announceLink(hub, channelId)).catch(hub.report);
  }

  /** Returns false at once while its budget is spent. */
  async function unlessHeld(what: keyof typeof held, work: () => Promise<boolean>): Promise<boolean> {
    if (clock() < held[what].until) return false;
    return work().catch((error: unknown) => {
      if (!(error instanceof Refusal && error.code === 'RATE_LIMITED')) throw error;
      held[what] = { until: clock() + waitFor(clock(), error.until, MINUTE), why: error.message };
      return false;
    });
  }

  async function exchange(): Promise<void> {
    const isFirst = liveLink(hub, channelId)?.pulled_through === 0;
    const onProgress = (progress: number): void =>
      void (isFirst && report({ health: 'importing', progress }));
    const roundOf = async (): Promise<Round> => ({
      hub,
      upstream,
      channelId,
      family: await upstream.family(),
      signal: attempt.signal,
    });
    // Fetching comes first: it shows what has arrived of sends whose reply was lost.
    for (let again = true; again;) {
      const news = await unlessHeld('pull', async () => pull(await roundOf(), onProgress));
      again = clock() >= held.pull.until && (await unlessHeld('push', async () => push(await roundOf())));
      if (news || again) lastNews = clock();
    }
  }

  /** Returns how long to rest. */
  async function round(): Promise<number> {
    attempt = new AbortController();
    try {
      await exchange();
      failures = 0;
      return await rest();
    } catch (error) {
      if (attempt.signal.aborted || !liveLink(hub, channelId)) return 0;
      return afterFailure(error as Error);
    }
  }

  async function rest(): Promise<number> {
    const now = clock();
    const heads = headsOfLines(hub, channelId);
    const waits = [
      held.pull,
      ...(heads.length > 0 ? [held.push] : []),
      ...heads
        .filter(({ reason }) => reason)
        .map(({ retry_at, reason }) => ({ until: Date.parse(retry_at ?? ''), why: reason })),
    ].filter(({ until }) => until > now);
    const [first] = waits.toSorted((one, other) => one.until - other.until);
    const last_sync_at = now < held.pull.until ? status.last_sync_at : timestamp(clock);
    await report(
      first
        ? {
            health: 'waiting',
            problem: first.why,
            retry_at: new Date(first.until).toISOString(),
            last_sync_at,
          }
        : { health: 'synced', last_sync_at },
    );

    if (now < held.pull.until) return held.pull.until - now;
    const isBuffered = heads.some(({ state }) => state === 'buffered');
    const polling = Math.min(
      Math.max((now - lastNews) / 10, isBuffered ? SECOND / 4 : LIVELY, PER_LINK * liveLinks(hub).length),
      QUIET,
    );
    return Math.min(isHinted() && !isBuffered ? HINTED : polling, (first?.until ?? Infinity) - now);
  }

  async function afterFailure(error: Error): Promise<number> {
    if (error instanceof Refusal && REMOVED.includes(error.code)) {
      await hub.store.write(() => endLink(hub, channelId, 'removed'));
      return 0;
    }
    if (!(error instanceof Outage || error instanceof Refusal || error instanceof ApiError))
      hub.report(error);
    const backOff = Math.min((SECOND / 2) * 2 ** failures++, QUIET);
    const until = error instanceof Refusal ? error.until : undefined;
    const pause = waitFor(clock(), until, backOff);
    // A new post does not cut short a pause that the server asked for.
    if (until) held.pull = { until: clock() + pause, why: error.message };
    await report({ health: 'failing', problem: error.message, retry_at: timestamp(clock, pause) });
    return pause;
  }

  function poke(): Promise<void> {
    if (stopped || !liveLink(hub, channelId)) return Promise.resolve();
    if (running) {
      return (following ??= running.then(() => {
        following = undefined;
        return poke();
      }));
    }
    clearTimeout(timer);
    return (running = round()
      .catch((error: unknown) => (hub.report(error), QUIET))
      .then((pause) => {
        running = undefined;
        if (!stopped) timer = setTimeout(poke, pause).unref();
      }));
  }

  void poke();
  return {
    status: () => status,
    poke,
    restart() {
      attempt.abort();
      void poke();
    },
    async stop() {
      stopped = true;
      clearTimeout(timer);
      attempt.abort();
      await running;
    },
  };
}
