import { byProject } from '../../../contract/companion/seat-lists.ts';
import type { OwnedSeat } from '../../../contract/companion/seats.ts';
import { wakeStatusText } from '../../../contract/companion/wake-status-text.ts';
import { ApiError } from '../../../contract/errors.ts';
import type { Role } from '../../../contract/fields.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import { getSetting, putSetting } from '../../../store/settings.ts';
import { trustedCursor } from '../../agents/activity/reading.ts';
import { activityCursor, describeActivity } from '../../agents/activity/state.ts';
import { heldThreads } from '../../agents/mail/loop-guard.ts';
import { joinHomeChannels } from '../../agents/projects/projects.ts';
import { updateAgent } from '../../agents/seats/agent.ts';
import { releaseSeat } from '../../agents/seats/conversations.ts';
import { describeSeat } from '../../agents/seats/records.ts';
import { checkAllWakes, getSeat, pagesOfSeats, type Seat } from '../../agents/seats/seats.ts';
import { updateSession } from '../../agents/seats/session.ts';
import { usageOfSeat } from '../../agents/usage/sessions.ts';
import { NO_NOTICE, updateWakeState } from '../../agents/wakes/state.ts';
import { nextChange, unreachable, wakeFactsOf } from '../../agents/wakes/status.ts';
import { startWakeTest } from '../../agents/wakes/wake-tests.ts';
import type { MemberCall, TxCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { append } from '../../base/log.ts';
import { admit, findMembership } from '../../channels/memberships.ts';
import { handleOf } from '../../identity/members.ts';
import { leaveChannel } from '../members/leaving.ts';

// What the Owner can do about the seats.

function forOwner(hub: Hub, seat: Seat): OwnedSeat {
  return {
    ...describeSeat(hub, seat),
    ...describeActivity(hub, seat),
    ...usageOfSeat(hub, seat),
    wake_command: seat.wake_command,
  };
}

/** A record also follows processes and files, which announce nothing. So a change is found by comparing. */
function lastChangeOf({ listedSeats }: Hub, seat: OwnedSeat): number {
  const json = JSON.stringify(seat);
  let listed = listedSeats.get(seat.agent_id);
  if (listed?.json !== json) listedSeats.set(seat.agent_id, (listed = { json, changed: activityCursor() }));
  return listed.changed;
}

export async function listSeats(
  { hub }: MemberCall,
  { after }: Input<'listSeats'>,
): Promise<Output<'listSeats'>> {
  const cursor = activityCursor();
  const isWanted = (seat: OwnedSeat): boolean =>
    after === undefined || lastChangeOf(hub, seat) >= trustedCursor(after, cursor);
  let [soonest, total] = [Infinity, 0];
  const seats: OwnedSeat[] = [];
  for await (const page of pagesOfSeats(hub)) {
    total += page.length;
    soonest = Math.min(soonest, ...page.map((seat) => nextChange(hub, seat)));
    seats.push(...page.map((seat) => forOwner(hub, seat)).filter(isWanted));
  }
  return {
    seats: seats.toSorted(byProject),
    total,
    cursor,
    all_paused: getSetting(hub.store, 'wakes_paused') === 1,
    held_threads: heldThreads(hub),
    recheck_at: soonest < Infinity ? new Date(soonest).toISOString() : null,
  };
}

export function changeSeat({ hub }: TxCall, change: Input<'changeSeat'>): OwnedSeat {
  const { agent_id, paused, retired, ...settings } = change;
  const seat = getSeat(hub, agent_id);
  const { mode = seat.mode, cadence_seconds = seat.cadence_seconds } = settings;
  if (mode !== seat.mode || cadence_seconds !== seat.cadence_seconds) {
    updateAgent(hub, seat, { cadence_since: timestamp(hub.clock) });
    updateWakeState(hub, seat, { knows_cadence: 0 });
  }
  // What the old command did, or failed to do, says nothing about the new one.
  if (settings.wake_command !== undefined && settings.wake_command !== seat.wake_command) {
    updateWakeState(hub, seat, NO_NOTICE);
  }
  updateAgent(hub, seat, { ...settings, paused: paused === undefined ? undefined : paused ? 1 : 0 });
  if (retired === true) retireSeat(hub, seat);
  if (retired === false && seat.presence === 'retired') restoreSeat(hub, seat);
  return forOwner(hub, seat);
}

export function restoreSeat(hub: TxHub, seat: Seat): void {
  updateSession(hub, seat, { presence: seat.harness ? 'closed' : 'script' });
  // Where someone else is in charge, it is for them to invite it again.
  const left = hub.store.all<{ channelId: string; role: Role }>(
    `SELECT channel_id AS channelId, iif(role = 'guest', role, 'member') AS role FROM retired_memberships r
     WHERE seat_id = @id AND EXISTS (
       SELECT 1 FROM memberships m JOIN members ON id = member_id
       WHERE m.channel_id = r.channel_id AND m.role = 'admin' AND @owner IN (id, operator_id))`,
    { id: seat.id, owner: hub.ownerId },
  );
  hub.store.run('DELETE FROM retired_memberships WHERE seat_id = ?', seat.id);
  for (const membership of left)
    if (!findMembership(hub, membership.channelId, seat.id)) admit(hub, { ...membership, memberId: seat.id });
  joinHomeChannels(hub, seat);
}

export function retireSeat(hub: TxHub, seat: Seat): void {
  releaseSeat(hub, seat);
  updateSession(hub, seat, { presence: 'retired' });
  updateWakeState(hub, seat, NO_NOTICE);
  hub.store.run(
    'INSERT OR REPLACE INTO retired_memberships SELECT member_id, channel_id, role FROM memberships WHERE member_id = ?',
    seat.id,
  );
  const channels = hub.store.values<string>(
    'SELECT channel_id FROM memberships WHERE member_id = ?',
    seat.id,
  );
  for (const channelId of channels) leaveChannel(hub, channelId, seat.id);
}

/** The human asked for it, so no mode, pause or budget stands in its way. */
export function wakeSeat({ hub }: TxCall, { agent_id }: Input<'wakeSeat'>): OwnedSeat {
  const seat = getSeat(hub, agent_id);
  const waiting = hub.wakeListeners.find(seat.id, 'wait');
  const obstacle = seat.presence === 'retired' ? wakeFactsOf(hub, seat) : !waiting && unreachable(hub, seat);
  if (obstacle) {
    const text = `@${handleOf(hub, seat.id)} ${wakeStatusText(obstacle, hub.clock())}.`;
    throw new ApiError('SEAT_UNAVAILABLE', text, { reason: obstacle.code });
  }
  startWakeTest(hub, seat.id);
  updateWakeState(hub, seat, { ...NO_NOTICE, test_requested: 1 });
  return forOwner(hub, seat);
}

export function pauseWakes({ hub, member }: TxCall, { paused }: Input<'pauseWakes'>): Output<'pauseWakes'> {
  putSetting(hub.store, 'wakes_paused', paused ? 1 : 0);
  append(hub, { type: paused ? 'wakes_paused' : 'wakes_resumed', actorId: member.id });
  hub.store.afterCommit(() => checkAllWakes(hub));
  return { paused };
}
