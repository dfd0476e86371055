import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { MIB, MINUTE, SECOND } from './contract/limits.ts';

/** A collection also drops compiled code, so after the first none comes between the calls of a turn. */
const QUIET = { first: 2 * SECOND, later: 5 * MINUTE };

/** Less growth than this is not worth a collection. */
const WORTH_RELEASING = 4 * MIB;

function heapSize(): number {
  return getHeapStatistics().total_physical_size;
}

function collectEverything(): void {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as (options: object) => void;
  // Compiled code is cached for one set of flags.
  setFlagsFromString('--no-expose-gc');
  collect({ type: 'major', execution: 'sync', flavor: 'last-resort' });
}

/**
 * V8 keeps what start-up and a burst of work made it take, about 10 MiB, for as long as the process lives. This gives
 * that back whenever the process has been quiet for a while. Returns the function to call on each piece of work.
 */
export function releaseMemoryWhenIdle(): () => void {
  let released = 0;
  function release(): void {
    if (heapSize() - released < WORTH_RELEASING) return;
    collectEverything();
    released = heapSize();
  }
  let timer = setTimeout(() => {
    release();
    timer = setTimeout(release, QUIET.later).unref();
  }, QUIET.first).unref();
  return () => void timer.refresh();
}
