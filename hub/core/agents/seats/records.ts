import { presenceOf, updateSession } from './session.ts';
import type { Peer, SeatRecord } from '../../../contract/companion/seats.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import type { MemberCall, TxCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub } from '../../base/hub.ts';
import type { Member } from '../../base/member.ts';
import { findReadable } from '../../channels/access.ts';
import { spaceOf } from '../../channels/spaces/spaces.ts';
import { handleOf } from '../../identity/members.ts';
import { sharedActivity } from '../activity/shared.ts';
import { countMail } from '../mail/deliveries.ts';
import { homeChannels } from '../projects/projects.ts';
import { adapterOf, wakeStatusOf, wakeStatusOfMember, wakesThisHour } from '../wakes/status.ts';
import { describeInTurns, findOwnSeat, findSeat, ownSeat, requireOwnerOrSeat, type Seat } from './seats.ts';
import { heldTasks } from './unfinished.ts';
import { whyNotResumable } from './resumable.ts';

export function describeSeat(hub: Hub, seat: Seat): SeatRecord {
  const { harness, project, folder, last_heard_at, doing, doing_at, mode, cadence_seconds } = seat;
  const { inbox_checked_at, notices, notice_at, wakes_per_hour, wakes_caused } = seat;
  const [adapter, tool] = [adapterOf(seat), hub.harnesses.find(({ id }) => id === harness)];
  return {
    agent_id: seat.id,
    handle: handleOf(hub, seat.id),
    harness,
    harness_name: tool?.name ?? harness,
    harness_wakes: tool?.wakes ?? false,
    project,
    channel_id: homeChannels(hub, seat)[0],
    folder,
    presence: presenceOf(hub, seat),
    resumable: whyNotResumable(hub, seat) === undefined,
    ...sharedActivity(hub, seat),
    last_heard_at,
    doing,
    doing_at,
    mode,
    cadence_seconds,
    last_looked_at: inbox_checked_at,
    adapter: adapter === 'queue' ? harness : adapter,
    paused: seat.paused === 1,
    outlook: wakeStatusOf(hub, seat),
    unfetched: countMail(hub, seat.id, 'stored'),
    fetched: countMail(hub, seat.id, 'fetched'),
    notices,
    notice_at,
    wakes_per_hour,
    wakes_this_hour: wakesThisHour(hub, seat),
    wakes_caused,
  };
}

export function describeSelf(call: TxCall, { doing }: Input<'describeSelf'>): Output<'describeSelf'> {
  const { hub } = call;
  const seat = ownSeat(call);
  if (doing) updateSession(hub, seat, { doing, doing_at: timestamp(hub.clock) });
  const archived = spaceOf(hub, homeChannels(hub, seat)[0]).status === 'archived';
  return {
    ...describeSeat(hub, seat),
    archived,
    human: handleOf(hub, hub.ownerId),
    tasks: heldTasks(hub, seat),
  };
}

/** Those who share a channel with a member, the member included. */
export function membersSharingChannels(hub: Hub, memberId: string): Member[] {
  return hub.store.all(
    `SELECT * FROM members WHERE id IN (
       SELECT theirs.member_id FROM rights mine JOIN memberships theirs USING (channel_id) WHERE mine.member_id = ?) AND identifier IS NULL
     ORDER BY handle`,
    memberId,
  );
}

export async function listPeers(
  call: MemberCall,
  { only }: Input<'listPeers'>,
): Promise<Output<'listPeers'>> {
  const { hub } = call;
  requireOwnerOrSeat(call);
  const project = findOwnSeat(call)?.project;
  const members = membersSharingChannels(hub, call.member.id).filter(({ id }) => only?.includes(id) ?? true);
  const peers = await describeInTurns(members, (member) => describePeer(call, member));
  const distance = (peer: Peer): number => (peer.kind === 'human' ? 0 : peer.project === project ? 1 : 2);
  return { peers: peers.toSorted((one, other) => distance(one) - distance(other)) };
}

function describePeer(call: MemberCall, member: Member): Peer {
  const { hub } = call;
  const seat = findSeat(hub, member.id);
  const { project = null, doing = null, doing_at = null, last_heard_at = null } = seat ?? {};
  const { id: agent_id, handle, kind, default_harness: harness } = member;
  const outlook = wakeStatusOfMember(hub, member);
  const activity = seat ? sharedActivity(hub, seat) : { state: 'unknown' as const, branch: null, task: null };
  const sql = 'SELECT channel_id FROM spaces WHERE slug = ?';
  if (activity.task && !findReadable(call, hub.store.value<string>(sql, activity.task.space) ?? ''))
    activity.task = null;
  return { agent_id, handle, kind, project, harness, ...activity, doing, doing_at, last_heard_at, outlook };
}
