import { EventEmitter, once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { findHub, provesItself, reachHub } from '../hub/client/local.ts';
import { EXIT } from '../hub/contract/exit-codes.ts';
import type { HubFile } from '../hub/contract/hub-file.ts';
import { reasonOf } from '../hub/contract/reasons.ts';
import { forkHub, type HubProcess } from './hub-process.ts';

export interface HubSupervisor extends EventEmitter<{ up: [HubFile]; lost: [] }> {
  /** The hub, from when it has proved itself until it is lost. */
  current(): HubFile | undefined;
  /** Has it prove itself again. A hub never lets go of its port, so if it does, every reply until now was its own. */
  isStillThere(): Promise<boolean>;
  /** Says that it no longer answers. */
  lost(): void;
  /** Ends the hub if it is the app's own. One that the app found running is left running. */
  stop(): Promise<void>;
}

/** After this many failures in a row, the hub is started as a command would start it. */
const UTILITY_TRIES = 2;

/**
 * Attaches to the data folder's hub, or runs one, again whenever it is lost. If none will start, `askToRetry` is told
 * why, and its answer says whether to go on.
 */
export function superviseHub(home: string, askToRetry: (problem: string) => Promise<boolean>): HubSupervisor {
  const stopping = new AbortController();
  let current: HubFile | undefined;
  let child: HubProcess | undefined;
  let tries = 0;

  async function start(): Promise<void> {
    // This needs nothing of Chromium's, waits for a hub that is slow to answer, and fails in the hub's own words.
    if (++tries > UTILITY_TRIES) {
      await reachHub(home);
      return;
    }
    child = forkHub(home);
    void child.ended.then((code) => {
      child = undefined;
      // Otherwise another hub won the folder, and may have been found already.
      if (code !== EXIT.folderInUse) supervisor.lost();
    });
  }

  async function supervise({ signal } = stopping): Promise<never> {
    for (; ; await pause(25, undefined, { signal })) {
      const found = await findHub(home);
      signal.throwIfAborted();
      if (found) {
        tries = 0;
        supervisor.emit('up', (current = found));
        await once(supervisor, 'lost', { signal });
      } else if (!child) await start();
    }
  }

  async function superviseUntilRefused(): Promise<void> {
    for (;;) {
      const problem = await supervise().catch(reasonOf);
      if (stopping.signal.aborted) return;
      // The dialog's title says the first part.
      if (!(await askToRetry(problem.replace(/^The hub did not start: /, '')))) return;
      tries = 0;
    }
  }

  const supervisor: HubSupervisor = Object.assign(new EventEmitter<{ up: [HubFile]; lost: [] }>(), {
    current: () => current,
    async isStillThere() {
      const known = current;
      return known !== undefined && (await provesItself(known).catch(() => false));
    },
    lost() {
      current = undefined;
      if (!stopping.signal.aborted) supervisor.emit('lost');
    },
    async stop() {
      stopping.abort();
      current = undefined;
      await child?.stop();
    },
  });
  void superviseUntilRefused();
  return supervisor;
}
