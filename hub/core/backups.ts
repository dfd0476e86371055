import type { Progress } from '../contract/companion/backups.ts';

/** What a hub knows of the work on its snapshots. `hub/backup` does that work. */
export interface Backups {
  /** Runs one piece of it, or one export, at a time. What erases something waits here for those that could copy it. */
  inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result>;
  progress: Progress | null;
  /** What last failed with no caller there to be told. */
  failure: { summary: string; problem: string; at: string } | null;
}

export function createBackups(): Backups {
  let last: Promise<unknown> = Promise.resolve();
  const backups: Backups = {
    inTurn(work) {
      const turn = last.then(work).finally(() => (backups.progress = null));
      last = turn.catch(() => {});
      return turn;
    },
    progress: null,
    failure: null,
  };
  return backups;
}
