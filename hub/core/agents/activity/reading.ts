import type { Input, Output } from '../../../contract/operations.ts';
import type { MemberCall } from '../../base/call.ts';
import { getSeat } from '../seats/seats.ts';
import { sharedActivity } from './shared.ts';
import {
  activityCursor,
  activityOf,
  activitySettled,
  changeActivity,
  describeActivity,
  recentTurns,
} from './state.ts';

/** A cursor from the future was given before a restart, by a clock that has since been set back. */
export function trustedCursor(given: number, now: number): number {
  return given > now ? 0 : given;
}

export function listActivity({ hub }: MemberCall, { after }: Input<'listActivity'>): Output<'listActivity'> {
  const cursor = activityCursor();
  const from = trustedCursor(after, cursor);
  const sessions = [...hub.activity]
    .filter(([, { changed }]) => changed >= from)
    .map(([id]) => getSeat(hub, id))
    .map((seat) => ({ agent_id: seat.id, ...sharedActivity(hub, seat), ...describeActivity(hub, seat) }));
  return { sessions, cursor };
}

export function listTurns({ hub }: MemberCall, { agent_id }: Input<'listTurns'>): Output<'listTurns'> {
  const turns = recentTurns(hub, activityOf(hub, getSeat(hub, agent_id)));
  return { turns: turns.map(({ id: _, ...turn }) => turn).toReversed() };
}

export async function markSeen(
  { hub }: MemberCall,
  { agent_id, state_since }: Input<'markSeen'>,
): Promise<Output<'markSeen'>> {
  const seat = getSeat(hub, agent_id);
  const { unseen, since } = activityOf(hub, seat) ?? {};
  if (unseen && (state_since === undefined || state_since === since))
    changeActivity(hub, seat, (activity) => void (activity.unseen = false));
  await activitySettled(hub);
  return {};
}
