import { SECOND } from '../../hub/contract/limits.ts';

/** When events come faster than this, polling less often loses the reader nothing. */
const BURST = { events: 20, within: SECOND / 5 };

/** The pause after a burst grows with it: nobody follows a thousand messages as they come, and the hub is busy. */
const PAUSE = { least: SECOND / 2, perEvent: 2, most: 2 * SECOND };

/**
 * Gives the function to call with each poll's number of events and the time, which says how long to pause before
 * the next poll. It counts across polls, because a quick page gets a burst as many small answers.
 */
export function burstPauses(): (events: number, now: number) => number {
  let recent = { events: 0, since: -Infinity };
  return (events, now) => {
    if (now - recent.since > BURST.within) recent = { events: 0, since: now };
    recent.events += events;
    if (recent.events <= BURST.events) return 0;
    return Math.min(PAUSE.least + recent.events * PAUSE.perEvent, PAUSE.most);
  };
}
