import { setTimeout as pause } from 'node:timers/promises';
import type { Client } from '../client/client.ts';
import { findHub, ownerClient } from '../client/local.ts';
import { backoff } from '../contract/backoff.ts';
import type { ActivityReport } from '../contract/companion/activity.ts';
import { MAX_PROMPT_BYTES, type NewPrompt, type PromptAnswer } from '../contract/companion/prompts.ts';
import { ApiError } from '../contract/errors.ts';
import { KIB, SECOND } from '../contract/limits.ts';
import type { Request } from '../contract/operations.ts';
import type { Reporter } from '../harnesses/observing.ts';
import { awaitHub } from './context.ts';

/** A hub that takes longer over a report is taken to have hung. */
const PATIENCE = 10 * SECOND;

const TOO_LARGE: NewPrompt = { kind: 'other', text: 'It is too large to show here.' };

interface Open {
  prompt: Pick<Request<'holdPrompt'>, 'request' | 'answerable' | 'since'>;
  closed: AbortSignal;
  close: (answer: PromptAnswer | null) => void;
}

interface Connection {
  client: Client;
  lost: AbortController;
  /** Settles when the hub has all the reports so far. Each request waits for it, so they arrive in order. */
  sent: Promise<unknown>;
}

/**
 * Reports a session from outside the hub until the signal aborts. Whenever the hub has lost what it was told, as by a
 * restart or a new conversation, it is told the present state and prompts again. It starts no hub.
 */
export function startReporter(
  home: string,
  source: Request<'awaitLostActivity'>,
  signal: AbortSignal,
): Reporter {
  const prompts = new Set<Open>();
  let standing: ActivityReport = {};
  let connection: Connection | undefined;
  /** Tokens add up, so a later report does not stand for them. */
  const uncounted = new Set<ActivityReport['responses']>();
  /** The last words, until the hub has them. It takes none from a repeated report, since it may have redacted them. */
  let unheard: string | undefined;

  function send(to: Connection, report: ActivityReport): void {
    const post = (): Promise<unknown> =>
      to.client.reportActivity(
        { ...source, report: clipped(report) },
        { signal: AbortSignal.any([to.lost.signal, AbortSignal.timeout(PATIENCE)]) },
      );
    to.sent = to.sent.then(post).then(
      () => {
        uncounted.delete(report.responses);
        if (!report.repeated && report.last_words === unheard) unheard = undefined;
      },
      () => to.lost.abort(),
    );
  }

  async function hold(to: Connection, open: Open): Promise<void> {
    try {
      await to.sent;
      const until = AbortSignal.any([to.lost.signal, open.closed]);
      const { answer } = await to.client.holdPrompt({ ...source, ...open.prompt }, { signal: until });
      if (answer) open.close(answer);
    } catch (error) {
      const isRefused = error instanceof ApiError && /^(BODY_TOO_LARGE|INVALID_REQUEST)$/.test(error.code);
      if (isRefused) open.prompt.request = { kind: 'other' };
    }
    if (!open.closed.aborted) to.lost.abort();
  }

  async function stayConnected(): Promise<void> {
    for (let tries = 0; !signal.aborted; tries++) {
      const hub = (await findHub(home)) ?? (await awaitHub(home, signal));
      if (!hub || signal.aborted) return;
      const to = (connection = {
        client: ownerClient(hub),
        lost: new AbortController(),
        sent: Promise.resolve(),
      });
      const connectedAt = Date.now();
      send(to, { ...standing, responses: undefined, repeated: true });
      if (unheard && unheard === standing.last_words) send(to, { last_words: unheard, turn: standing.turn });
      for (const responses of uncounted) send(to, { responses });
      for (const open of prompts) void hold(to, open);
      await to.sent;
      await to.client.awaitLostActivity(source, { signal: to.lost.signal }).catch(() => {});
      to.lost.abort();
      connection = undefined;
      if (Date.now() - connectedAt > SECOND) tries = 0;
      await pause(backoff(tries, { first: 10, longest: 5 * SECOND, factor: 2 }));
    }
  }

  signal.addEventListener('abort', () => connection?.lost.abort());
  stayConnected().catch(console.error);

  return {
    report(report) {
      standing = merge(standing, { ...report, answered: undefined });
      if (report.responses) uncounted.add(report.responses);
      unheard = report.last_words ?? unheard;
      if (report.state && report.state !== 'working') for (const open of prompts) open.close(null);
      if (connection) send(connection, report);
    },
    openPrompt(given, answerable = true) {
      const { promise: answer, resolve } = Promise.withResolvers<PromptAnswer | null>();
      const closing = new AbortController();
      const request =
        Buffer.byteLength(JSON.stringify(given)) > MAX_PROMPT_BYTES - 16 * KIB ? TOO_LARGE : given;
      const open: Open = {
        prompt: { request, answerable, since: new Date().toISOString() },
        closed: closing.signal,
        close(result) {
          prompts.delete(open);
          closing.abort();
          resolve(result);
        },
      };
      prompts.add(open);
      if (connection) void hold(connection, open);
      return { answer, withdraw: () => open.close(null) };
    },
  };
}

/** The hub keeps only the start of a turn's words, and would refuse a request with too much of them. */
export function clipped(report: ActivityReport): ActivityReport {
  const [asked, last_words] = [report.asked, report.last_words].map((text) => text?.slice(0, 20_000));
  return { ...report, asked, last_words };
}

/** One report that says all that still holds of two. */
function merge(earlier: ActivityReport, later: ActivityReport): ActivityReport {
  const given = Object.fromEntries(Object.entries(later).filter(([, value]) => value !== undefined));
  if (later.state === 'unknown') return given;
  const isNewState = later.state !== undefined && later.state !== earlier.state;
  return {
    ...earlier,
    ...(later.asked !== undefined && { last_words: undefined, by_notice: undefined }),
    ...(isNewState && { since: new Date().toISOString(), failure: undefined, interrupted: undefined }),
    ...given,
    // Words that come late have a time of their own, which is not that of the state.
    ...(!later.state && { since: earlier.since }),
  };
}
