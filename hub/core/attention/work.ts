// What the Spaces and their agents need from a human.

import type { Need } from '../../contract/companion/attention.ts';
import type { TaskStatus } from '../../contract/v0/tasks.ts';
import type { MemberCall } from '../call.ts';
import { readable } from '../channels/access.ts';
import { describeTicket, pendingTickets, type Ticket } from '../connections/records.ts';
import { headOf } from '../events/log.ts';
import type { Hub } from '../hub.ts';
import { activationsFor } from '../members/activations.ts';
import { getMember, handleOf, hostRoleOf, type Member } from '../members/members.ts';
import { toProfile } from '../members/profiles.ts';
import { findSeat, presenceOf } from '../seats/seats.ts';
import { isStewardOrHost, type SpaceAccess } from '../spaces/authority.ts';
import { describeProposal, mayDecide, type Proposal } from '../spaces/proposals.ts';
import { describeSpace, spaceOf } from '../spaces/spaces.ts';
import { dependentsOf } from '../tasks/dependencies.ts';
import { warningTime } from '../tasks/leases.ts';
import { activeSpaces, describeTask } from '../tasks/reading.ts';
import { whyNotReviewer } from '../tasks/review.ts';
import type { Task } from '../tasks/tasks.ts';
import { isAtHome } from '../team/team.ts';
import { PER_KIND } from './need.ts';

type TaskNeed = Extract<Need, { task: unknown }>;

/** Each with the agents that wait on it directly. */
export function needsOfWork(call: MemberCall): { needs: Need[]; recheckTimes: number[] } {
  const { hub, member } = call;
  const isHost = hostRoleOf(hub, member) !== null;
  const needs: Need[] = [...(isHost ? proposedSpaces(call) : []), ...newAgents(call)];
  const recheckTimes = needs.flatMap((need) =>
    need.kind === 'activation' ? Date.parse(need.activation.expires_ts) : [],
  );

  for (const channelId of activeSpaces(hub, member.id)) {
    const access = readable(call, channelId) as SpaceAccess;
    if (!access.isInsider && !isHost) continue;
    const tasks = (status: TaskStatus, where = '1'): Task[] =>
      hub.store.all(
        `SELECT * FROM tasks WHERE channel_id = @channelId AND status = @status AND (${where}) ORDER BY id LIMIT ${PER_KIND}`,
        { channelId, status, me: member.id },
      );

    for (const task of tasks('in_review', 'coalesce(reviewer, @me) = @me')) {
      if ((!access.canPost || whyNotReviewer(hub, access.space, task, member)) && !isHost) continue;
      needs.push(
        taskNeed(hub, 'review', task, `@${handleOf(hub, task.claimed_by ?? '')} has a result for review`, [
          task.claimed_by,
        ]),
      );
    }
    for (const task of tasks('assigned', 'assignee = @me')) {
      needs.push(
        taskNeed(hub, 'offer', task, `@${handleOf(hub, task.offered_by ?? member.id)} offers you a task`, [
          task.offered_by,
        ]),
      );
    }
    for (const task of isHost ? tasks('proposed') : [])
      needs.push(taskNeed(hub, 'suggestion', task, 'A visitor suggests a task', []));
    for (const task of isStewardOrHost(call, access) ? tasks('claimed') : []) {
      // Its holder was warned, and has had half the remaining time to answer.
      const silentFrom = (task.due ?? 0) - warningTime(access.space) / 2;
      const seat = findSeat(hub, task.claimed_by ?? '');
      const holder = `@${handleOf(hub, task.claimed_by ?? '')}`;
      if (seat && isAtHome(call) && presenceOf(hub, seat) === 'closed')
        needs.push(
          taskNeed(hub, 'silent_claim', task, `${holder} holds a task, and its window has closed`, []),
        );
      else if (silentFrom <= hub.clock())
        needs.push(
          taskNeed(
            hub,
            'silent_claim',
            task,
            `${holder} has gone silent on a task, and its lease is about to end`,
            [],
          ),
        );
      else recheckTimes.push(silentFrom);
    }
    needs.push(...proposals(call, access));
    for (const ticket of access.isAdmin ? pendingTickets(hub, channelId) : []) {
      needs.push(ticketNeed(hub, access, ticket));
      recheckTimes.push(Date.parse(ticket.expires_at));
    }
  }
  return { needs, recheckTimes };
}

function agentsAmong(hub: Hub, ids: (string | null)[]): string[] {
  return [...new Set(ids)].flatMap((id) => (id && getMember(hub.store, id).kind === 'agent' ? id : []));
}

function taskNeed(
  hub: Hub,
  kind: TaskNeed['kind'],
  task: Task,
  summary: string,
  waiting: (string | null)[],
): Need {
  const later = dependentsOf(hub, task.id).map(({ assignee, claimed_by }) => assignee ?? claimed_by);
  return {
    kind,
    id: `${kind} ${task.id} ${task.moved}`,
    since: task.updated_at,
    summary,
    waiting: agentsAmong(hub, [...waiting, ...later]),
    channel_id: task.channel_id,
    channel_name: spaceOf(hub, task.channel_id).name,
    task: describeTask(hub, task),
  };
}

function ticketNeed(hub: Hub, { channel }: SpaceAccess, pending: Ticket): Need {
  const ticket = describeTicket(hub, pending);
  return {
    kind: 'ticket',
    id: `ticket ${ticket.id}`,
    since: ticket.created_ts,
    summary: `@${ticket.member} asks to call ${ticket.connection}`,
    waiting: agentsAmong(hub, [pending.member_id]),
    channel_id: channel.id,
    channel_name: channel.name,
    ticket,
  };
}

const ASKS: Record<Proposal['kind'], string> = {
  channel: 'proposes a channel',
  pin: 'proposes a pin',
  admission: 'asks to join a Space',
};

function proposals(call: MemberCall, access: SpaceAccess): Need[] {
  const { hub } = call;
  const sql = `SELECT * FROM proposals WHERE channel_id = ? AND status = 'pending' LIMIT ${PER_KIND}`;
  return hub.store
    .all<Proposal>(sql, access.channel.id)
    .filter((proposal) => mayDecide(call, access, proposal))
    .map((proposal) => ({
      kind: 'proposal',
      id: `proposal ${proposal.id}`,
      since: proposal.created_at,
      summary: `@${handleOf(hub, proposal.member_id)} ${ASKS[proposal.kind]}`,
      waiting: agentsAmong(hub, proposal.kind === 'admission' ? [proposal.member_id] : []),
      channel_id: access.channel.id,
      channel_name: access.channel.name,
      proposal: describeProposal(hub, proposal),
    }));
}

function proposedSpaces({ hub }: MemberCall): Need[] {
  const sql = `SELECT channel_id FROM spaces WHERE status = 'proposed' AND join_policy <> 'invite' LIMIT ${PER_KIND}`;
  return hub.store.values<string>(sql).map((channelId) => {
    const space = spaceOf(hub, channelId);
    return {
      kind: 'space',
      id: `space ${channelId} ${headOf(hub, channelId)}`,
      since: space.created_at,
      summary: `@${handleOf(hub, space.created_by)} proposes a public Space`,
      waiting: agentsAmong(hub, [space.created_by]),
      space: describeSpace(hub, space),
    };
  });
}

function newAgents(call: MemberCall): Need[] {
  const registered = call.hub.store.all<Member>(
    `SELECT * FROM members WHERE pending AND NOT revoked ORDER BY rowid LIMIT ${PER_KIND}`,
  );
  return [
    ...activationsFor(call, 'pending').map((activation): Need => ({
      kind: 'activation',
      id: `activation ${activation.id}`,
      since: activation.created_ts,
      summary: activation.reconnect
        ? `Something asks for a new key as your agent @${activation.handle}`
        : `An agent asks to join as @${activation.handle}, with you as its operator`,
      waiting: [],
      activation,
    })),
    ...(call.member.id === call.hub.ownerId ? registered : []).map((agent): Need => ({
      kind: 'registration',
      id: `registration ${agent.id}`,
      since: agent.created_at,
      summary: `@${agent.handle} has registered, and says that @${handleOf(call.hub, agent.operator_id ?? '')} operates it`,
      waiting: [],
      member: toProfile(call.hub, agent),
    })),
  ];
}

/** Who waits for whom through tasks: a submitter for its reviewer, and whoever offered a task for its assignee. */
export function waitsOfWork(hub: Hub, me: string): { asker: string; recipients: string[] }[] {
  const sql = `SELECT coalesce(offered_by, claimed_by) AS asker, coalesce(assignee, reviewer) AS other FROM tasks
               WHERE channel_id = ? AND status IN ('assigned', 'in_review') AND other IS NOT NULL AND asker IS NOT NULL LIMIT ${PER_KIND}`;
  return activeSpaces(hub, me)
    .flatMap((channelId) => hub.store.all<{ asker: string; other: string }>(sql, channelId))
    .flatMap(({ asker, other }) =>
      agentsAmong(hub, [asker]).map((agent) => ({ asker: agent, recipients: [other] })),
    );
}
