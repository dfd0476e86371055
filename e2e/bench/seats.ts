import { join } from 'node:path';
import { authenticate, type AgentClient, type AgentContext } from '../../hub/agent/context.ts';
import { listenForWakes } from '../../hub/agent/wake-listener.ts';
import { ownerClient } from '../../hub/client/local.ts';
import { createRepository } from '../starting/repository.ts';
import type { Hub } from './servers/belfry.ts';

/** A repository with a commit, so that each message records where its author's worktree stood. */
export function createProject({ home }: Hub): string {
  return createRepository(join(home, 'shop'));
}

/** Or the hourly budget would end a seat's wakes in the first second. */
export async function allowEveryWake(hub: Hub, agent_id: string): Promise<void> {
  await ownerClient(await hub.find()).changeSeat({ agent_id, wakes_per_hour: 100_000 });
}

/** The seat of the nth open window in a folder. It does `onWake` for each notice. */
export async function watchSeat(
  hub: Hub,
  { folder, n }: { folder: string; n: number },
  onWake: (seat: AgentClient) => Promise<unknown>,
): Promise<AgentClient> {
  const who: AgentContext['who'] = {
    folder,
    window: { harness: 'claude-code', key: `window ${n}`, adapter: 'socket' },
  };
  const seat = await authenticate(await hub.find(), who);
  await allowEveryWake(hub, seat.agent_id);
  void listenForWakes(
    { home: join(hub.home, 'data'), who },
    'socket',
    new AbortController().signal,
    async () => {
      await onWake(seat);
      return null;
    },
  );
  return seat;
}

/** Fetches and acks all of a seat's mail. Returns how many messages that was. */
export async function clearMail(seat: AgentClient): Promise<number> {
  await seat.client.fetchMail();
  const { acked, unfetched } = await seat.client.ackMail();
  return unfetched > 0 ? acked + (await clearMail(seat)) : acked;
}
