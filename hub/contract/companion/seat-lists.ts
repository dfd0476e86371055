// Which agents a list shows, and in what order. The app, the tray and the terminal agree on it.

import type { OwnedSeat } from './seats.ts';

/** A seat that no window has ever had, or that is retired, is in no list or picker. */
export function isInUse({ presence }: Pick<OwnedSeat, 'presence'>): boolean {
  return presence !== 'unused' && presence !== 'retired';
}

export function byProject(one: Pick<OwnedSeat, 'project'>, other: Pick<OwnedSeat, 'project'>): number {
  return compare(one.project, other.project);
}

function compare(one: string, other: string): number {
  return Number(one > other) - Number(one < other);
}

/** What most needs a look comes first. `finished` is idle, and not yet looked at. */
export const SEAT_GROUPS = ['blocked', 'failed', 'finished', 'working', 'idle', 'unknown', 'closed'] as const;
export type SeatGroup = (typeof SEAT_GROUPS)[number];

type Ranked = Pick<OwnedSeat, 'state' | 'unseen' | 'state_since' | 'handle'>;

export function groupOf({ state, unseen }: Pick<Ranked, 'state' | 'unseen'>): SeatGroup {
  return state === 'idle' && unseen ? 'finished' : state;
}

/** The blocked ones that have waited longest come first, and of the others the latest. Only a change of state moves one. */
export function inOrderOfAttention<Seat extends Ranked>(seats: Seat[]): Seat[] {
  const rank = (seat: Seat): number => SEAT_GROUPS.indexOf(groupOf(seat));
  return seats.toSorted(
    (one, other) =>
      rank(one) - rank(other) ||
      compare(one.state_since ?? '', other.state_since ?? '') * (one.state === 'blocked' ? 1 : -1) ||
      compare(one.handle, other.handle),
  );
}

export type StateCounts = Record<'blocked' | 'failed' | 'working', number>;

export function countStates(seats: Pick<OwnedSeat, 'state'>[]): StateCounts {
  const { blocked = [], failed = [], working = [] } = Object.groupBy(seats, ({ state }) => state);
  return { blocked: blocked.length, failed: failed.length, working: working.length };
}

/** Such as "1 blocked, 3 working". Empty if all are 0. */
export function describeCounts(counts: Partial<StateCounts>): string {
  return Object.entries(counts)
    .flatMap(([state, count]) => (count > 0 ? `${count} ${state}` : []))
    .join(', ');
}
