// A lease counts only the time in which its holder could have renewed it. While there is one, the hub looks at the
// clock every few seconds. A longer gap between two looks was sleep or a stop, and every lease is moved on by it.

import { HOUR, MINUTE, SECOND } from '../../contract/limits.ts';
import { OFFER_HOURS } from '../../contract/v0/terms.ts';
import { getSetting, putSetting } from '../../store/settings.ts';
import { append } from '../events/log.ts';
import type { Hub } from '../hub.ts';
import { spaceOf, type Space } from '../spaces/spaces.ts';
import { reopen } from './claims.ts';
import { withdrawNews } from './news.ts';
import { advance, type Task } from './tasks.ts';

const LOOK_EVERY = 5 * SECOND;
const LONGEST_GAP = 3 * LOOK_EVERY;
/** After a crash, a lease gains at most this much. */
const NOTE_EVERY = MINUTE;

/** How long before its end the holder of a lease is warned. */
export function warningTime({ lease_minutes }: Space): number {
  return Math.min(15 * MINUTE, (lease_minutes * MINUTE) / 4);
}

/** For a task that has just come to its status, or been worked on. */
export function deadlineOf(
  hub: Hub,
  { status, channel_id }: Pick<Task, 'status' | 'channel_id'>,
): Pick<Task, 'due' | 'warn'> {
  if (status === 'assigned') return { due: hub.clock() + OFFER_HOURS * HOUR, warn: null };
  if (status !== 'claimed') return { due: null, warn: null };
  const space = spaceOf(hub, channel_id);
  const due = hub.clock() + space.lease_minutes * MINUTE;
  return { due, warn: due - warningTime(space) };
}

/** Inside the write of every post in a task's thread. */
export function renewLease(hub: Hub, channelId: string, threadId: string): void {
  const renewed = hub.store.returning<{ id: number }>(
    `UPDATE tasks SET due = @due, warn = @warn WHERE thread_id = @threadId AND status = 'claimed' RETURNING id`,
    { ...deadlineOf(hub, { status: 'claimed', channel_id: channelId }), threadId },
  );
  for (const { id } of renewed) withdrawNews(hub, `task:${id}`, null, 'task_claim_expiring');
}

/** Inside a write. */
export function noteAwake(hub: Hub): void {
  putSetting(hub.store, 'awake_at', hub.clock());
}

function hasLeases(hub: Hub): boolean {
  return hub.store.value(`SELECT 1 FROM tasks WHERE status = 'claimed'`) === 1;
}

function nextAlarm(hub: Hub): number {
  return (
    hub.store.value<number>('SELECT coalesce(warn, due) FROM tasks WHERE due IS NOT NULL ORDER BY 1') ??
    Infinity
  );
}

const OF_TASKS = ['tasks'];

/** Brings leases and offers up to the present. Whatever reads or moves a task awaits this first. */
export async function keepTime(hub: Hub): Promise<void> {
  const { store } = hub;
  const isBehind = (): boolean => {
    const { leases, alarm } = store.recall(OF_TASKS, [], () => ({
      leases: hasLeases(hub),
      alarm: nextAlarm(hub),
    }));
    const now = hub.clock();
    return (
      alarm <= now ||
      (leases && (now - hub.awakeAt > LONGEST_GAP || now - (getSetting(store, 'awake_at') ?? 0) > NOTE_EVERY))
    );
  };
  if (!isBehind()) return void (hub.awakeAt = hub.clock());

  await store.write(() => {
    const now = hub.clock();
    // The stored time is the later one if another job of this batch has caught up already.
    const gap = now - Math.max(hub.awakeAt, getSetting(store, 'awake_at') ?? 0);
    if (gap > LONGEST_GAP) postpone(hub, gap);
    noteAwake(hub);
    const due = store.all<Task>(
      'SELECT * FROM tasks WHERE due IS NOT NULL AND coalesce(warn, due) <= ?',
      now,
    );
    for (const task of due) lapse(hub, task, now);
    store.afterCommit(() => (hub.awakeAt = now));
  });
}

/** A lease that was renewed since the gap ended is whole already. */
function postpone(hub: Hub, gap: number): void {
  for (const task of hub.store.all<Task>(`SELECT * FROM tasks WHERE status = 'claimed'`)) {
    const later = Math.max(0, Math.min(gap, (deadlineOf(hub, task).due ?? 0) - (task.due ?? 0)));
    hub.store.run('UPDATE tasks SET due = due + @later, warn = warn + @later WHERE id = @id', {
      later,
      id: task.id,
    });
  }
  append(hub, { type: 'leases_postponed', actorId: null });
}

function lapse(hub: Hub, task: Task, now: number): void {
  if (task.status === 'assigned') return void reopen(hub, task, 'task_assignment_expired', null);
  if ((task.due ?? 0) <= now) return void reopen(hub, task, 'task_claim_expired', null);
  hub.store.run('UPDATE tasks SET warn = NULL WHERE id = ?', task.id);
  advance(hub, task, {
    type: 'task_claim_expiring',
    actorId: null,
    facts: { holder: task.claimed_by },
    tell: task.claimed_by,
  });
}

/** There is a timer only while there is a lease or an offer. Returns the function that stops it. */
export function startLeaseClock(hub: Hub): () => void {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;

  function arm(): void {
    if (timer || stopped || nextAlarm(hub) === Infinity) return;
    timer = setTimeout(look, LOOK_EVERY).unref();
  }

  async function look(): Promise<void> {
    await keepTime(hub).catch(hub.report);
    timer = undefined;
    arm();
  }

  const unlisten = hub.listeners.listen(({ type }) => /^(task_|space_imported)/.test(type) && arm());
  void look();
  return () => {
    stopped = true;
    clearTimeout(timer);
    unlisten();
  };
}
