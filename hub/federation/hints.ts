import { setTimeout as pause } from 'node:timers/promises';
import { MAX_WAIT_SECONDS, SECOND } from '../contract/limits.ts';
import * as replies from './replies.ts';
import { Refusal, waitFor } from './transport.ts';
import type { Upstream } from './upstream.ts';

/** Keeps within the hosted budget of 60 polls a minute. */
const BETWEEN_POLLS = 1.1 * SECOND;
const LONGEST_PAUSE = 30 * SECOND;

export interface Hints {
  /** Whether news of this channel would be heard of. */
  covers(upstreamId: string): boolean;
  stop(): Promise<void>;
}

/**
 * Another Belfry holds a poll of the inbox until there is news. That is taken only as the hint to fetch:
 * `onNews` gets the id of each channel that has moved on, or that the hints no longer cover.
 */
export function listenForHints(
  upstream: Upstream,
  now: () => number,
  onNews: (upstreamId: string) => void,
): Hints {
  const stopping = new AbortController();
  const { signal } = stopping;
  let heads = new Map<string, number>();

  function learn(next: Map<string, number>): boolean {
    const moved = [...new Set([...heads.keys(), ...next.keys()])].filter(
      (id) => heads.get(id) !== next.get(id),
    );
    heads = next;
    moved.forEach(onNews);
    return moved.length > 0;
  }

  async function listen(): Promise<void> {
    let isBelfry: boolean | undefined;
    for (let idle = 0; !signal.aborted;) {
      const started = performance.now();
      let rest = 0;
      try {
        isBelfry ??=
          (await upstream.ask(replies.identity, (client) => client.getMe({}, { signal }))).software ===
          'belfry';
        if (!isBelfry) return;
        const request = { positions: Object.fromEntries(heads), wait: heads.size > 0 ? MAX_WAIT_SECONDS : 0 };
        const { memberships } = await upstream.ask(replies.heads, (client) =>
          client.pollInbox(request, { signal }),
        );
        idle = learn(new Map(memberships.map(({ channel_id, head }) => [channel_id, head]))) ? 0 : idle + 1;
      } catch (error) {
        if (signal.aborted) return;
        learn(new Map());
        idle++;
        if (error instanceof Refusal) rest = waitFor(now(), error.until, 0);
      }
      // A poll that keeps coming back with nothing, as when an invitation waits, is made less often.
      const spacing = Math.min(BETWEEN_POLLS * 2 ** idle, LONGEST_PAUSE) - (performance.now() - started);
      await pause(Math.max(rest, spacing, 0), undefined, { signal, ref: false }).catch(() => {});
    }
  }

  const listening = listen();
  return {
    covers: (upstreamId) => heads.has(upstreamId),
    stop() {
      stopping.abort();
      return listening;
    },
  };
}
