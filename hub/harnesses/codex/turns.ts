import { setTimeout as pause } from 'node:timers/promises';
import * as z from 'zod';
import { backoff } from '../../contract/backoff.ts';
import type { ActivityReport, Failure } from '../../contract/companion/activity.ts';
import type { HeldPrompt } from '../../contract/companion/prompts.ts';
import { SECOND } from '../../contract/limits.ts';
import type { FollowedSession } from '../following.ts';
import type { Daemon } from './daemon.ts';
import type { Turn } from './protocol.ts';

/** Codex announces a status before it has stored the turn, so the turn may have to be read again. */
const REREADING = { first: 25, longest: SECOND };
const MOST_READS = { starting: 10, ending: 6 };

const STATES: Record<string, ActivityReport['state']> = {
  active: 'working',
  idle: 'idle',
  systemError: 'failed',
};

interface Situation {
  /** The type of the thread's own status. */
  status?: string;
  path?: string | null;
  /** Whether it or one of its subagents is in a turn. */
  isAtWork: boolean;
}

export interface Turns {
  /** Resolves once the latest situation has been reported. */
  update: (situation: Situation) => Promise<void>;
  stop: () => void;
}

/** Reports a thread's state, with what it was asked and how it ended. Reading a thread does not subscribe to it. */
export function reportTurns(daemon: Daemon, session: FollowedSession, log: (error: unknown) => void): Turns {
  const threadId = session.conversation;
  let current: Situation | undefined;
  let isReplay = session.wasOpen;
  let plan: HeldPrompt | undefined;
  let reported = Promise.resolve();

  async function lastTurn(itemsView: 'summary' | 'full'): Promise<Turn | undefined> {
    const page = await daemon
      .call('thread/turns/list', { threadId, limit: 1, itemsView })
      .catch(() => undefined);
    return page?.data[0];
  }

  async function readUntil(
    situation: Situation,
    reads: number,
    isStored: (turn: Turn) => boolean,
  ): Promise<Turn | undefined> {
    for (let read = 0; read < reads && current === situation; read++) {
      const turn = await lastTurn('summary');
      if (turn && isStored(turn)) return turn;
      await pause(backoff(read, REREADING), undefined, { ref: false });
    }
    return undefined;
  }

  async function reportStart(situation: Situation): Promise<void> {
    if (!isReplay) session.report({ state: 'working' });
    const isStarted = (turn: Turn): boolean => turn.status === 'inProgress' && askedIn(turn) !== undefined;
    const turn = await readUntil(situation, isReplay ? 1 : MOST_READS.starting, isStarted);
    if (current !== situation) return;
    session.report({
      turn: turn?.id,
      asked: turn && askedIn(turn),
      state: 'working',
      since: isReplay ? timeOf(turn?.startedAt) : undefined,
    });
  }

  async function reportEnd(situation: Situation, state: ActivityReport['state']): Promise<void> {
    // Until its end is stored, a turn reads as interrupted.
    const turn = await readUntil(situation, MOST_READS.ending, ({ completedAt }) => Boolean(completedAt));
    // A summary leaves out a plan.
    const whole = turn?.status === 'completed' ? await lastTurn('full') : turn;
    if (current !== situation) return;
    session.report({
      turn: turn?.id,
      asked: turn && askedIn(turn),
      state,
      // A failure's card is known by its time, so that must be the same after a restart.
      since: isReplay || state === 'failed' ? timeOf(turn?.completedAt) : undefined,
      last_words: whole && lastWordsOf(whole),
      interrupted: turn?.status === 'interrupted',
      failure: turn?.error ? failureOf(turn.error) : undefined,
    });
    // The window asks whether to implement it, and tells the daemon nothing until the next turn.
    const proposed = state === 'idle' && whole?.items.findLast(({ type }) => type === 'plan')?.text;
    if (typeof proposed === 'string')
      plan = session.openPrompt({ kind: 'plan', plan: proposed, after_turn: true }, false, turn?.id);
  }

  async function report(situation: Situation): Promise<void> {
    const state = STATES[situation.status ?? ''];
    if (situation.path) session.report({ transcript: situation.path });
    if (!state) session.report({ state: 'unknown' });
    else if (state === 'working') await reportStart(situation);
    else await reportEnd(situation, situation.isAtWork ? 'working' : state);
    if (state) isReplay = false;
  }

  return {
    update: (situation) => {
      const { status, path, isAtWork } = situation;
      if (!status || (status === current?.status && path === current.path && isAtWork === current.isAtWork))
        return reported;
      current = situation;
      plan?.withdraw();
      return (reported = report(situation).catch(log));
    },
    stop: () => {
      current = undefined;
      plan?.withdraw();
    },
  };
}

function timeOf(seconds: number | null | undefined): string | undefined {
  return seconds ? new Date(seconds * SECOND).toISOString() : undefined;
}

const userMessage = z.object({ content: z.array(z.object({ text: z.string().optional() })) });

function askedIn({ items }: Turn): string | undefined {
  const message = userMessage.safeParse(items.find(({ type }) => type === 'userMessage')).data;
  return message?.content.flatMap(({ text }) => text ?? []).join('\n');
}

function lastWordsOf({ items }: Turn): string | undefined {
  const text = items.findLast(({ type, text }) => (type === 'agentMessage' || type === 'plan') && text)?.text;
  return typeof text === 'string' ? text : undefined;
}

/** The time at which a limit resets is in the thread's transcript, and is read with its tokens. */
function failureOf({ message, codexErrorInfo }: NonNullable<Turn['error']>): Failure {
  const isLimit = typeof codexErrorInfo === 'string' && codexErrorInfo.endsWith('LimitExceeded');
  return { code: isLimit ? 'usage_limit' : 'api_error', detail: unwrap(message), resets_at: null };
}

/** For an error that it does not know, Codex passes on the server's whole reply. */
function unwrap(message: string): string {
  try {
    return z.object({ error: z.object({ message: z.string() }) }).parse(JSON.parse(message)).error.message;
  } catch {
    return message;
  }
}
