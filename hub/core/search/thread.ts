// The search thread's own script. searcher.ts is the hub's end of it.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import type { Database } from 'better-sqlite3';
import { causeOf } from '../../contract/reasons.ts';
import { DAMAGE, hasSqliteCode } from '../../store/database.ts';
import { openSearchFile, StaleIndex } from '../../store/search-file.ts';
import { deleteSearchFile } from '../../store/snapshots.ts';
import type { Answer, Question } from '../base/state/searcher.ts';
import { createIndex, type Index } from './indexing.ts';

const hub = parentPort as MessagePort;
const home = workerData as string;

let open: { db: Database; index: Index } | undefined;
let stopping = false;

async function attempt({ through, query }: Question): Promise<unknown[] | undefined> {
  if (!open) {
    const db = openSearchFile(home);
    open = { db, index: createIndex(db) };
  }
  while (!open.index.advance(through)) {
    await nextTurn();
    // Only a hub that is stopping ends the thread with a question unanswered.
    if (stopping) return undefined;
  }
  return query ? open.index.ask(query) : [];
}

function close(): void {
  open?.db.close();
  open = undefined;
}

/** An index that is damaged, or is not of this database, is made again. */
async function answer(question: Question): Promise<unknown[] | undefined> {
  try {
    return await attempt(question);
  } catch (error) {
    if (!(error instanceof StaleIndex) && !hasSqliteCode(error, DAMAGE)) throw error;
    close();
    deleteSearchFile(home);
    return attempt(question);
  }
}

let queue = Promise.resolve();
hub.on('message', (question: Question | 'stop') => {
  stopping ||= question === 'stop';
  queue = queue.then(async () => {
    if (question === 'stop') {
      close();
      return hub.close();
    }
    const reply: Answer | undefined = await answer(question).then(
      (rows) => rows && { rows },
      (error: unknown) => ({ problem: causeOf(error) }),
    );
    if (!stopping) hub.postMessage(reply);
  });
});
