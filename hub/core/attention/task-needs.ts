// What a Space's tasks need from a human.

import type { NeedFacts } from '../../contract/companion/attention.ts';
import type { TaskNeed } from '../../contract/companion/work-needs.ts';
import type { LogEventType } from '../../contract/events.ts';
import { settingsOf } from '../agents/projects/settings.ts';
import { findSeat } from '../agents/seats/seats.ts';
import { presenceOf } from '../agents/seats/session.ts';
import type { MemberCall } from '../base/call.ts';
import type { Hub } from '../base/hub.ts';
import { isStewardOrHost, type SpaceAccess } from '../channels/spaces/authority.ts';
import { spaceOf } from '../channels/spaces/spaces.ts';
import { handleOf, hostRoleOf } from '../identity/members.ts';
import { isLocalOwner } from '../identity/team/settings.ts';
import { commitsToLand, dueAutomatically } from '../work/landing/queue.ts';
import { describeLanding, latestLanding } from '../work/landing/records.ts';
import { FIRST_SHA, mainOf } from '../work/repository/records.ts';
import { isGettingReviewer } from '../work/starts/task-rules.ts';
import { dependentsOf } from '../work/tasks/dependencies.ts';
import { silentFrom } from '../work/tasks/leases.ts';
import { describeNews, type News } from '../work/tasks/news-records.ts';
import { describeTask } from '../work/tasks/reading.ts';
import { whyNotReviewer } from '../work/tasks/reviewers.ts';
import { ABANDONED, findTaskRow, type Task } from '../work/tasks/tasks.ts';
import { agentsAmong, firstCards } from './need.ts';

/** A task, with the event that makes this card a new one once an earlier card for it was dismissed. */
interface Candidate {
  id: number;
  event: number;
}

type TaskCard = NeedFacts<TaskNeed>;

/** What a kind of card adds to the task. */
type Details = Partial<Pick<TaskCard, 'note' | 'since' | 'news' | 'window_closed' | 'commit' | 'landing'>> & {
  waiting?: (string | null)[];
};

function cardsOf<Row extends Candidate>(
  call: MemberCall,
  kind: TaskCard['kind'],
  candidates: Row[],
  detailsOf: (task: Task, candidate: Row) => Details | false,
): TaskCard[] {
  const { hub } = call;
  const keyOf = ({ id, event }: Candidate): string => `${id} ${event}`;
  return firstCards(call, kind, candidates, keyOf, (candidate) => {
    const task = findTaskRow(hub, candidate.id) as Task;
    const details = detailsOf(task, candidate);
    if (!details) return false;
    const later = dependentsOf(hub, task.id).map(({ assignee, claimed_by }) => assignee ?? claimed_by);
    return {
      since: task.updated_at,
      note: null,
      news: null,
      window_closed: false,
      commit: null,
      landing: null,
      ...details,
      waiting: agentsAmong(hub, [...(details.waiting ?? []), ...later]),
      channel_id: task.channel_id,
      channel_name: spaceOf(hub, task.channel_id).name,
      task: describeTask(hub, task),
      abandoned: abandonedDependencies(hub, task),
    };
  });
}

function abandonedDependencies(hub: Hub, task: Task): TaskCard['abandoned'] {
  return hub.store.all(
    `SELECT id AS task, title, closure ->> 'reason' AS reason FROM dependencies CROSS JOIN tasks ON id = depends_on
     WHERE task_id = ? AND ${ABANDONED}`,
    task.id,
  );
}

export function needsOfTasks(
  call: MemberCall,
  access: SpaceAccess,
): { needs: TaskCard[]; recheckTimes: number[] } {
  const { hub, member } = call;
  const isHost = hostRoleOf(hub, member) !== null;
  const tasks = (where: string): Candidate[] =>
    hub.store.all(
      `SELECT id, moved AS event FROM tasks WHERE channel_id = @channelId AND ${where} ORDER BY +id`,
      {
        channelId: access.channel.id,
        me: member.id,
      },
    );
  const mayAccept = (task: Task): boolean => !whyNotReviewer(hub, access.space, task, member);
  const mayReview = (task: Task): boolean => isHost || (access.canPost && mayAccept(task));

  const needs = [
    ...cardsOf(
      call,
      'review',
      tasks(`status = 'in_review' AND coalesce(reviewer, @me) = @me AND NOT (${ACCEPTED})`),
      (task) =>
        mayReview(task) &&
        !isGettingReviewer(hub, task) && {
          waiting: [task.claimed_by],
          commit: mayAccept(task) ? commitOf(call, task) : null,
        },
    ),
    ...(isLocalOwner(call) ? readyToLand(call, access) : []),
    ...cardsOf(call, 'offer', tasks(`status = 'assigned' AND assignee = @me`), ({ offered_by }) => ({
      news: { kind: 'offered', from: handleOf(hub, offered_by ?? member.id) },
      waiting: [offered_by],
    })),
    ...cardsOf(call, 'suggestion', isHost ? tasks(`status = 'proposed'`) : [], () => ({})),
    ...newsFor(call, access),
  ];
  if (!isStewardOrHost(call, access)) return { needs, recheckTimes: [] };
  const silent = silentClaims(call, access);
  return {
    needs: [...needs, ...silent.needs, ...abandonedBlockers(call, access), ...emptyRepository(call, access)],
    recheckTimes: silent.recheckTimes,
  };
}

/** SQL: a task in review has been accepted, and waits to land. */
const ACCEPTED = `review ->> 'decision' IS 'accept'`;

function commitOf(call: MemberCall, task: Task): TaskCard['commit'] {
  const result = isLocalOwner(call) ? commitsToLand(call.hub, task) : undefined;
  return result ? { sha: result.head, branch: settingsOf(call.hub, task.channel_id).branch } : null;
}

/** Each attempt that ends with the task still waiting makes a new card. */
function readyToLand(call: MemberCall, { channel }: SpaceAccess): TaskCard[] {
  const { hub } = call;
  const accepted = hub.store.all<Candidate>(
    `SELECT id, moved + (SELECT count(*) FROM landings WHERE task_id = tasks.id) AS event FROM tasks
     WHERE channel_id = ? AND status = 'in_review' AND ${ACCEPTED} ORDER BY +id`,
    channel.id,
  );
  return cardsOf(call, 'land', accepted, (task) => {
    const result = commitsToLand(hub, task);
    const latest = result && latestLanding(hub, result);
    if (!result || latest?.ended_at === null || dueAutomatically(hub, task)) return false;
    return {
      commit: commitOf(call, task),
      landing: latest ? describeLanding(hub, { ...latest, output: '' }) : null,
      since: latest?.ended_at ?? task.updated_at,
    };
  });
}

function silentClaims(call: MemberCall, { channel, space }: SpaceAccess): ReturnType<typeof needsOfTasks> {
  const { hub } = call;
  const claims = hub.store.all<Candidate & Pick<Task, 'claimed_by' | 'due' | 'renewed_by_others'>>(
    `SELECT id, max(moved, holder_event) AS event, claimed_by, due, renewed_by_others FROM tasks WHERE channel_id = ? AND status = 'claimed'`,
    channel.id,
  );
  const needs = cardsOf(call, 'silent_claim', claims, (task) => {
    const seat = isLocalOwner(call) && findSeat(hub, task.claimed_by ?? '');
    if (seat && presenceOf(hub, seat) === 'closed') return { window_closed: true };
    return silentFrom(task, space) <= hub.clock() && {};
  });
  const next = claims.map((claim) => silentFrom(claim, space)).filter((time) => time > hub.clock());
  return { needs, recheckTimes: next };
}

function abandonedBlockers(call: MemberCall, { channel }: SpaceAccess): TaskCard[] {
  const waiting = call.hub.store.all<Candidate>(
    `SELECT later.id, max(gone.moved) AS event
     FROM (SELECT id, moved FROM tasks INDEXED BY tasks_abandoned WHERE channel_id = ? AND ${ABANDONED}) gone
       CROSS JOIN dependencies ON depends_on = gone.id CROSS JOIN tasks later ON later.id = task_id
     WHERE later.status IN ('open', 'assigned', 'claimed') GROUP BY later.id`,
    channel.id,
  );
  return cardsOf(call, 'abandoned_blocker', waiting, (task) => ({
    waiting: [task.assignee ?? task.claimed_by],
  }));
}

/** A project has code of its own to start from. Any other Space may well begin with none. */
function emptyRepository(call: MemberCall, { channel }: SpaceAccess): TaskCard[] {
  const { hub } = call;
  if (!isLocalOwner(call) || mainOf(hub, channel.id) !== FIRST_SHA) return [];
  const first = hub.store.all<Candidate>(
    `SELECT id, 0 AS event FROM tasks INDEXED BY tasks_needing_checkout
     WHERE channel_id = @id AND kind = 'repository_change' AND status IN ('open', 'assigned', 'claimed')
       AND EXISTS (SELECT 1 FROM projects WHERE channel_id = @id) LIMIT 1`,
    { id: channel.id },
  );
  return cardsOf(call, 'empty_repository', first, (task) => ({
    waiting: [task.assignee ?? task.claimed_by],
  }));
}

function newsFor(call: MemberCall, { channel }: SpaceAccess): TaskCard[] {
  const told = call.hub.store.all<Candidate & { type: LogEventType; since: string }>(
    `SELECT task_id AS id, event_id AS event, type, created_at AS since FROM task_cards c CROSS JOIN events ON events.id = event_id
     WHERE member_id = ? AND c.channel_id = ? ORDER BY event_id`,
    call.member.id,
    channel.id,
  );
  const byKind = Map.groupBy(told, ({ type }) =>
    type === 'task_claim_expired' ? 'expired_claim' : 'task_news',
  );
  return [...byKind].flatMap(([cardKind, candidates]) =>
    cardsOf(call, cardKind, candidates, (_task, { event, since }) => {
      const { kind, from, note } = describeNews(call, event) as News;
      return { news: { kind, from }, note, since };
    }),
  );
}
