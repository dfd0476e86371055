import { Worker } from 'node:worker_threads';
import { ApiError } from '../../../contract/errors.ts';
import { MINUTE } from '../../../contract/limits.ts';
import { causeOf } from '../../../contract/reasons.ts';
import { paths } from '../../../paths.ts';

export interface Query {
  /** It has `{part}` for the table, and a LIMIT of `@fetch`. */
  sql: string;
  parameters: { fetch: number } & Record<string, unknown>;
}

export interface Question {
  /** The event that the index must have reached first. */
  through: number;
  query?: Query;
}

export type Answer = { rows: unknown[] } | { problem: string };

/** The index has a file and a thread of its own, so that neither indexing nor a slow search holds up a post. */
export interface Searcher {
  ask<Row>(question: Question): Promise<Row[]>;
  close(): Promise<void>;
}

export const STOPPING = 'the hub is stopping';

/** A thread with nothing to do ends, and gives its memory back. */
const IDLE_TIMEOUT = 5 * MINUTE;

export function createSearcher(home: string): Searcher {
  let running: Searcher | undefined;
  let ending = Promise.resolve();
  let closed = false;
  let idleTimer: NodeJS.Timeout | undefined;
  let unanswered = 0;

  function stop(): Promise<void> {
    clearTimeout(idleTimer);
    if (running) ending = running.close();
    running = undefined;
    return ending;
  }

  return {
    async ask(question) {
      unanswered++;
      clearTimeout(idleTimer);
      try {
        await ending;
        if (closed) throw unavailable(STOPPING);
        running ??= startThread(home, () => (running = undefined));
        return await running.ask(question);
      } finally {
        if (--unanswered === 0) idleTimer = setTimeout(stop, IDLE_TIMEOUT).unref();
      }
    },
    close() {
      closed = true;
      return stop();
    },
  };
}

function startThread(home: string, onExit: () => void): Searcher {
  const worker = new Worker(paths.searchThread, { workerData: home, execArgv: [] });
  // It answers in the order it is asked.
  const waiting: ((answer: Answer) => void)[] = [];
  let problem = STOPPING;
  worker.on('message', (answer: Answer) => waiting.shift()?.(answer));
  worker.on('error', (error) => (problem = causeOf(error)));
  const exited = new Promise<void>((resolve) => {
    worker.on('exit', () => {
      onExit();
      for (const settle of waiting.splice(0)) settle({ problem });
      resolve();
    });
  });

  return {
    async ask<Row>(question: Question) {
      worker.postMessage(question);
      const answer = await new Promise<Answer>((resolve) => waiting.push(resolve));
      if ('problem' in answer) throw unavailable(answer.problem);
      return answer.rows as Row[];
    },
    close() {
      worker.postMessage('stop');
      return exited;
    },
  };
}

function unavailable(problem: string): ApiError {
  return new ApiError('OVERLOADED', `The search index is out of use just now (${problem}).`, {
    reason: problem,
  });
}
