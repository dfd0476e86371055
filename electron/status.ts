import { setTimeout as pause } from 'node:timers/promises';
import { ownerClient } from '../hub/client/local.ts';
import { updateSeats, type Seats } from '../hub/client/seats.ts';
import type { Need } from '../hub/contract/companion/attention.ts';
import { countNeeds } from '../hub/contract/companion/news.ts';
import { countStates, type StateCounts } from '../hub/contract/companion/seat-lists.ts';
import type { HubFile } from '../hub/contract/hub-file.ts';
import { MAX_WAIT_SECONDS, SECOND } from '../hub/contract/limits.ts';
import type { HubSupervisor } from './hub-supervisor.ts';

export interface Status {
  needs: Need[];
  /** As the inbox counts them. */
  count: number;
  agents: StateCounts;
  paused: boolean;
  shared: boolean;
}

/** Busy agents change the log all the time, and nobody reads a tray that fast. */
const POLL_INTERVAL = SECOND / 2;

/** Calls `show` with what the tray and the badge need, or with null while the hub is away. */
export function followStatus(hub: HubSupervisor, show: (status: Status | null) => void): void {
  async function follow(running: HubFile): Promise<void> {
    const owner = ownerClient(running);
    let { cursor } = await owner.listChanges();
    let known: Seats | undefined;
    while (hub.current() === running) {
      const [{ needs, recheck_at }, listed, { url }] = await Promise.all([
        owner.listNeeds(),
        updateSeats(owner, known),
        owner.getSharing(),
      ]);
      if (hub.current() !== running) return;
      known = listed;
      show({
        needs,
        count: countNeeds(needs),
        agents: countStates(listed.seats),
        paused: listed.all_paused,
        shared: url !== null,
      });
      const seconds = recheck_at ? (Date.parse(recheck_at) - Date.now()) / SECOND : Infinity;
      const before = cursor;
      ({ cursor } = await owner.listChanges({
        after: cursor,
        wait: Math.min(Math.max(1, seconds), MAX_WAIT_SECONDS),
      }));
      if (cursor > before) await pause(POLL_INTERVAL);
    }
  }

  show(null);
  hub.on('lost', () => show(null));
  hub.on('up', async (running) => {
    while (hub.current() === running) {
      await follow(running).catch(async () => {
        // One refused request must not cut the window off from a hub that is there.
        if (await hub.isStillThere()) await pause(SECOND, undefined, { ref: false });
        else if (hub.current() === running) hub.lost();
      });
    }
  });
}
