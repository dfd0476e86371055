import type { Window } from '../../contract/companion/seats.ts';
import { ApiError, invalid } from '../../contract/errors.ts';
import { SECOND } from '../../contract/limits.ts';
import type { Input, Output } from '../../contract/operations.ts';
import { slugOf } from '../../contract/slugs.ts';
import type { MemberCall } from '../call.ts';
import { timestamp } from '../clock.ts';
import type { Hub } from '../hub.ts';
import { isFreeHandle } from '../members/handles.ts';
import { getMember, handleOf } from '../members/members.ts';
import { newSecret } from '../secrets.ts';
import { closeWindow, findWindowSeat, seatWindow } from './conversations.ts';
import { createSeat, workplaceAt } from './projects.ts';
import { findSeat, presenceOf, updateSeat, type Seat } from './seats.ts';

/** "Last heard" is only this exact, so that most calls write nothing. */
const HEARD_PRECISION = 30 * SECOND;

export async function takeSeat({ hub }: MemberCall, input: Input<'takeSeat'>): Promise<Output<'takeSeat'>> {
  const { folder, as: name, window } = input;
  if (!name === !window) throw invalid('as, window', 'send exactly one of them');

  const seat = await hub.store.write(() => {
    const taken = window ? seatWindow(hub, folder, window) : seatScript(hub, folder, name ?? '');
    if ((taken.last_heard_at ?? '') < timestamp(hub.clock, -HEARD_PRECISION)) {
      updateSeat(hub, taken, { last_heard_at: timestamp(hub.clock) });
    }
    return taken;
  });
  const { handle } = getMember(hub.store, seat.id);
  return { token: tokenOf(hub, seat), agent_id: seat.id, handle, folder: seat.folder, project: seat.project };
}

function tokenOf({ seatTokens }: Hub, { id }: Seat): string {
  for (const [token, seatId] of seatTokens) if (seatId === id) return token;
  const token = newSecret('seat_');
  seatTokens.set(token, id);
  return token;
}

function seatScript(hub: Hub, folder: string, name: string): Seat {
  // A checkout names its seat by id, which outlasts a renaming.
  const handle = findSeat(hub, name) ? handleOf(hub, name) : slugOf(name, 64);
  if (!handle) throw invalid('as', 'needs a letter from a to z, or a digit');
  if (isFreeHandle(hub.store, handle)) return createSeat(hub, workplaceAt(hub, folder), handle, null);

  const id = hub.store.value<string>('SELECT id FROM members WHERE handle = ?', handle);
  const seat = id ? findSeat(hub, id) : undefined;
  const problem = seat ? whyNotFree(hub, seat) : id ? whoElse(hub, id) : 'is a reserved word';
  if (seat && !problem) return seat;
  throw new ApiError('SEAT_UNAVAILABLE', `"${handle}" ${problem}. Choose another name.`);
}

function whyNotFree(hub: Hub, seat: Seat): string | undefined {
  const presence = presenceOf(hub, seat);
  if (presence === 'open') return 'is the seat of an open window';
  return presence === 'retired' ? 'is retired' : undefined;
}

function whoElse(hub: Hub, id: string): string {
  return getMember(hub.store, id).kind === 'human'
    ? 'is a human’s handle'
    : 'is an agent with a key of its own';
}

export async function leaveSeat(
  { hub }: MemberCall,
  input: Input<'leaveSeat'>,
): Promise<Output<'leaveSeat'>> {
  await hub.store.write(() => {
    const seat = findWindowSeat(hub, input.window);
    if (seat?.presence !== 'open') return;
    if (input.clearing) updateSeat(hub, seat, { presence: 'clearing', last_heard_at: timestamp(hub.clock) });
    else if (!isOutlived(hub, seat, input.window)) closeWindow(hub, seat);
  });
  return {};
}

/** A window can have two MCP servers for a while, and only the end of the last says that it has closed. */
function isOutlived(hub: Hub, seat: Seat, { pid = seat.pid ?? undefined }: Window): boolean {
  return (seat.pid ?? pid) !== pid || hub.lines.of(seat.id).some(({ via }) => via === 'socket');
}
