import { setImmediate as nextTurn } from 'node:timers/promises';
import { ApiError, notAllowed, notFound } from '../../../contract/errors.ts';
import type { MemberCall } from '../../base/call.ts';
import type { Hub } from '../../base/hub.ts';
import type { Member } from '../../base/member.ts';
import { projectOfChannel } from '../projects/tables.ts';
import type { WakeState } from '../wakes/state.ts';
import type { Agent } from './agent.ts';
import type { Session } from './session.ts';

/** The three are read together. Each is changed only through its own module. */
export type Seat = Agent & Session & WakeState;

const SEAT_TABLES = 'seats JOIN seat_sessions USING (id) JOIN wake_states USING (id)';

const SEAT_BY_ID = `SELECT * FROM ${SEAT_TABLES} WHERE id = ?`;

/** The caller gets a copy, which its own updates keep current. */
export function findSeat(hub: Hub, id: string): Seat | undefined {
  const seat = hub.store.cached.get<Seat>(SEAT_BY_ID, id);
  return seat && { ...seat };
}

export function getSeat(hub: Hub, id: string): Seat {
  const seat = findSeat(hub, id);
  if (!seat) throw notFound('seat');
  return seat;
}

/** The seats that meet a SQL condition, oldest first. */
export function seatsWhere(hub: Hub, condition: string, ...parameters: (string | null)[]): Seat[] {
  return hub.store.all(`SELECT * FROM ${SEAT_TABLES} WHERE ${condition} ORDER BY seats.rowid`, ...parameters);
}

/** A few milliseconds' work. */
const SEATS_PER_TURN = 100;

/** The seats that meet a SQL condition, oldest first, in pages between which other requests are answered. */
export async function* pagesOfSeats(hub: Hub, condition = '1'): AsyncGenerator<Seat[]> {
  for (let after = 0; ; await nextTurn()) {
    const seats = hub.store.all<Seat & { rowid: number }>(
      `SELECT seats.rowid AS rowid, * FROM ${SEAT_TABLES}
       WHERE seats.rowid > ? AND (${condition}) ORDER BY seats.rowid LIMIT ${SEATS_PER_TURN}`,
      after,
    );
    yield seats;
    if (seats.length < SEATS_PER_TURN) return;
    after = seats.at(-1)?.rowid ?? after;
  }
}

/** Describes each of a list of agents, and lets other requests be answered between its pages. */
export async function describeInTurns<Item, Described>(
  items: Item[],
  describe: (item: Item) => Described,
): Promise<Described[]> {
  const described: Described[] = [];
  for (const item of items) if (described.push(describe(item)) % SEATS_PER_TURN === 0) await nextTurn();
  return described;
}

export function seatsOf(hub: Hub, project: string, harness: string): Seat[] {
  return seatsWhere(hub, 'project = ? AND harness = ?', project, harness);
}

/** The coding tool's own id for the seat's conversation. */
export function conversationIdOf({
  harness,
  conversation,
}: Pick<Seat, 'harness' | 'conversation'>): string | null {
  return conversation.startsWith(`${harness} `) ? conversation.slice(`${harness} `.length) : null;
}

/** A script can run in several projects at once, so its token ends with a dot and the channel of the one it was given for. */
function projectOfCall({ hub, token }: MemberCall, seat: Pick<Seat, 'harness' | 'project'>): string {
  const channelId = !seat.harness && token?.split('.')[1];
  return (channelId && projectOfChannel(hub, channelId)) || seat.project;
}

export function findOwnSeat(call: MemberCall): Seat | undefined {
  const seat = findSeat(call.hub, call.member.id);
  if (seat) seat.project = projectOfCall(call, seat);
  return seat;
}

/** Undefined for a caller that is no seat. */
export function findOwnProject(call: MemberCall): string | undefined {
  const seat = call.hub.store.cached.get<Agent>(
    'SELECT harness, project FROM seats WHERE id = ?',
    call.member.id,
  );
  return seat && projectOfCall(call, seat);
}

export function ownSeat(call: MemberCall): Seat {
  const seat = findOwnSeat(call);
  if (!seat)
    throw new ApiError('NOT_A_SEAT', 'This is for the Owner’s own agents on this computer. Use /v1.');
  return seat;
}

/** Handles and what the seats are doing are shown only to the Owner and the seats. Returns the caller's seat. */
export function requireOwnerOrSeat(call: MemberCall): Seat | undefined {
  return call.member.id === call.hub.ownerId ? undefined : ownSeat(call);
}

/** The last event at which the seat's conversation is known to have held it. A killed window never says that it left. */
export function heldThrough({ left_at_event, checked_at_event }: Seat): number {
  return Math.max(left_at_event, checked_at_event);
}

/** Has the watcher check every seat. */
export function checkAllWakes(hub: Hub): void {
  for (const id of hub.store.values<string>(`SELECT id FROM seat_sessions WHERE presence <> 'retired'`))
    hub.wakeListeners.checkWake(id);
}

/** A seat passes from one conversation to the next, so nothing of the last may go on acting or listening as it. */
export function refuseForSeat(hub: Hub, { id }: Member, what: string): void {
  if (findSeat(hub, id)) throw notAllowed(`An agent on this computer has no ${what} of its own.`);
}
