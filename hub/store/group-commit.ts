import type { Database } from 'better-sqlite3';
import { ApiError } from '../contract/errors.ts';
import { causeOf, ExplainedError } from '../contract/reasons.ts';
import { DAMAGE, hasSqliteCode } from './database.ts';

export interface Writer {
  /**
   * Runs `job` in a transaction, and settles once that is on disk. A job that throws is undone.
   * Jobs that arrive together share one sync.
   */
  write<Result>(job: () => Result): Promise<Result>;
  /** From inside a job: runs `effect` if, and after, the job's writes are on disk. */
  afterCommit(effect: () => void): void;
  isWriting(): boolean;
  /** Commits what is queued, now. */
  flush(): void;
}

interface Queued {
  job: () => unknown;
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
}

const FULL_BATCH = 64;
const MAX_QUEUED = 10_000;
const DISK_FAULTS = /^SQLITE_(FULL|IOERR|BUSY|NOMEM|READONLY|CANTOPEN)/;

/** A batch begins and ends within one turn of the event loop, so no reader ever sees a write that is not durable. */
export function groupCommit(db: Database, onUndo: () => void): Writer {
  const begin = db.prepare('BEGIN IMMEDIATE');
  const commit = db.prepare('COMMIT');
  const rollback = db.prepare('ROLLBACK');
  const savepoint = db.prepare('SAVEPOINT job');
  const release = db.prepare('RELEASE job');
  const undo = db.prepare('ROLLBACK TO job');

  let queue: Queued[] = [];
  let effects: (() => void)[] = [];
  let writing = false;

  /** Returns how to settle the job. Even a refusal waits, since it may rest on an earlier job's write. */
  function attempt({ job, resolve, reject }: Queued): () => void {
    const effectsBefore = effects.length;
    savepoint.run();
    try {
      const result = job();
      release.run();
      return () => resolve(result as never);
    } catch (error) {
      if (!db.inTransaction) throw error;
      onUndo();
      undo.run();
      release.run();
      effects.length = effectsBefore;
      return () => reject(hasSqliteCode(error, DISK_FAULTS) ? notApplied(error) : error);
    }
  }

  function flush(): void {
    const batch = queue;
    if (batch.length === 0) return;
    queue = [];
    effects = [];

    let failure = notApplied;
    let outcomes: (() => void)[];
    try {
      begin.run();
      writing = true;
      outcomes = batch.map(attempt);
      // A commit that throws may still have reached the disk.
      failure = outcomeUnknown;
      commit.run();
    } catch (error) {
      onUndo();
      // Once a job has met damage, SQLite refuses the commit outright.
      const isDamage = hasSqliteCode(error, DAMAGE);
      // A commit's mark is the last thing written, so one that ran out of room cannot come back.
      if (hasSqliteCode(error, /^SQLITE_FULL/)) failure = notApplied;
      for (const { reject } of batch) reject(isDamage ? error : failure(error));
      if (db.inTransaction) rollback.run();
      return;
    } finally {
      writing = false;
    }
    for (const settle of outcomes) settle();
    for (const effect of effects) effect();
  }

  /** Requests that came in during this turn of the event loop suggest more in the next, and one sync can cover them all. */
  function gather(before: number): void {
    if (queue.length > before && queue.length < FULL_BATCH) setImmediate(gather, queue.length);
    else flush();
  }

  return {
    write: (job) =>
      new Promise((resolve, reject) => {
        if (queue.length === 0 && !db.open) throw notApplied(new ExplainedError('the hub is stopping'));
        if (queue.length >= MAX_QUEUED) throw new ApiError('OVERLOADED', 'Too many writes are waiting.');
        if (queue.push({ job, resolve, reject }) === 1) setImmediate(gather, 1);
      }),
    afterCommit: (effect) => void effects.push(effect),
    isWriting: () => writing,
    flush,
  };
}

export function notApplied(cause: unknown): ApiError {
  const message = `The hub could not write to its disk, and nothing was stored (${causeOf(cause)}).`;
  return new ApiError('NOT_APPLIED', message, { remedies: [{ action: 'resend' }] }, { cause });
}

function outcomeUnknown(cause: unknown): ApiError {
  const message = `The hub's disk failed while storing this, so it may or may not be stored (${causeOf(cause)}).`;
  return new ApiError('OUTCOME_UNKNOWN', message, { remedies: [{ action: 'resend' }] }, { cause });
}
