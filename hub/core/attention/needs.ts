import type { Need, NeedFacts } from '../../contract/companion/attention.ts';
import { summaryOf } from '../../contract/companion/need-summaries.ts';
import { isNews } from '../../contract/companion/news.ts';
import type { Input, Output } from '../../contract/operations.ts';
import type { Invitation } from '../../contract/v1/inbox.ts';
import { toProfile } from '../agents/directory/profiles.ts';
import { trippedThreads } from '../agents/mail/loop-guard.ts';
import { listQuestions } from '../agents/mail/questions.ts';
import { findSeat } from '../agents/seats/seats.ts';
import { presenceOf } from '../agents/seats/session.ts';
import type { MemberCall } from '../base/call.ts';
import { timestamp } from '../base/clock.ts';
import { fingerprint } from '../base/crypto.ts';
import type { Hub } from '../base/hub.ts';
import type { Member } from '../base/member.ts';
import { pendingInvitations } from '../channels/invites/invites.ts';
import { findInvite } from '../channels/invites/records.ts';
import { handleOf } from '../identity/members.ts';
import { isLocalOwner } from '../identity/team/settings.ts';
import { failedAlerts } from './alerts/failures.ts';
import { isDismissed } from './dismissals.ts';
import { failureCards } from './failures.ts';
import { unansweredMail } from './mail.ts';
import { firstCards, PER_KIND, type NeedOf } from './need.ts';
import { openNotices } from './notices.ts';
import { promptCards } from './prompts.ts';
import { troubledSeats } from './seats.ts';
import { spentBudgets } from './token-budgets.ts';
import { failedStarts } from './starts.ts';
import { needsOfUpkeep } from './upkeep.ts';
import { waitsOf, type Waits } from './waiting.ts';
import { needsOfWork, waitsOfWork } from './work.ts';

/** Among those that as many agents wait on, what is broken comes first. */
const RANK: Record<Need['kind'], number> = {
  prompt: 0,
  agent_failed: 0.5,
  start_failed: 1,
  restored: 1,
  snapshot_failed: 2,
  alert_failed: 2,
  deadlock: 3,
  loop_guard: 4,
  token_budget: 5,
  stuck: 5,
  overdue: 6,
  link_lost: 7,
  notice: 8,
  silent_claim: 9,
  expired_claim: 10,
  abandoned_blocker: 11,
  empty_repository: 12,
  mail: 13,
  ticket: 14,
  land: 14.5,
  review: 15,
  offer: 16,
  task_news: 17,
  activation: 18,
  stranger: 19,
  registration: 20,
  invitation: 21,
  space: 22,
  proposal: 23,
  suggestion: 24,
  setup_outdated: 25,
};

export async function listNeeds(
  call: MemberCall,
  { only }: Input<'listNeeds'> = {},
): Promise<Output<'listNeeds'>> {
  const { hub } = call;
  const isOwner = isLocalOwner(call);
  if (only) return { needs: ranked(call, isOwner ? promptsAlone(call) : []), recheck_at: null };
  const troubled = isOwner ? await troubledSeats(call) : { needs: [], recheckAt: Infinity };
  const budgets = isOwner ? spentBudgets(hub) : { needs: [], recheckAt: Infinity };
  const { questions, waits } = currentWaits(call);
  const work = needsOfWork(call);
  const behind = (...ids: string[]): string[] => [...waits.behind(ids)].filter((id) => !ids.includes(id));
  const withThoseBehind = (ids: string[]): string[] => [...new Set([...ids, ...waits.behind(ids)])];

  const needs: NeedFacts[] = [
    ...unansweredMail(call).map((mail) => ({
      ...mail,
      waiting: mail.question?.open ? withThoseBehind([mail.author]) : [],
    })),
    ...(isOwner ? unapprovedAgents(hub) : []).map((need) => ({
      ...need,
      waiting: behind(need.member.agent_id),
    })),
    ...work.needs.map((need) => ({ ...need, waiting: withThoseBehind(need.waiting) })),
    ...(isOwner ? [...promptCards(call), ...failureCards(call)] : []).map((need) => ({
      ...need,
      waiting: withThoseBehind(need.waiting),
    })),
    ...(isOwner ? failedStarts(call) : []),
    ...invitations(call),
    ...openNotices(call),
    ...budgets.needs,
    ...(isOwner ? [...lostLinks(hub), ...failedAlerts(hub), ...needsOfUpkeep(hub)] : []),
    ...troubled.needs.map((need) => ({ ...need, waiting: behind(need.seat.agent_id) })),
    ...(isOwner ? trippedThreads(hub) : []).map(({ held_at, ...held }): NeedFacts => ({
      kind: 'loop_guard',
      id: `loop_guard ${held.thread} ${held_at}`,
      since: held_at,
      waiting: withThoseBehind(
        questions.filter(({ thread }) => thread === held.thread).map(({ asker }) => asker),
      ),
      ...held,
    })),
    // Two who wait for each other's review can both go on, so only questions count here.
    ...waitsOf(questions)
      .deadlocks()
      .map((agents): NeedFacts => {
        const among = questions.filter(
          ({ asker, recipients }) => agents.includes(asker) && recipients.some((id) => agents.includes(id)),
        );
        return {
          kind: 'deadlock',
          id: `deadlock ${fingerprint(among.map(({ message }) => message))}`,
          since: among.at(-1)?.asked_at ?? timestamp(hub.clock),
          waiting: withThoseBehind(agents),
          agents,
          threads: [
            ...new Map(
              among.map(({ thread, title, channel_id }) => [thread, { thread, title, channel_id }]),
            ).values(),
          ],
        };
      }),
  ];

  const recheckAt = Math.min(troubled.recheckAt, budgets.recheckAt, ...work.recheckTimes);
  return {
    needs: ranked(call, needs),
    recheck_at: recheckAt < Infinity ? new Date(recheckAt).toISOString() : null,
  };
}

/** Tells the agents that can wait for something from those that have closed or were retired. It looks each up once. */
function presenceCheck(hub: Hub): (memberId: string) => boolean {
  const known = new Map<string, boolean>();
  return (id) => {
    if (!known.has(id)) {
      const seat = findSeat(hub, id);
      known.set(id, !seat || !['closed', 'retired'].includes(presenceOf(hub, seat)));
    }
    return known.get(id) === true;
  };
}

function currentWaits(call: MemberCall): Output<'listQuestions'> & { waits: Waits } {
  const isPresent = presenceCheck(call.hub);
  const questions = listQuestions(call).questions.filter(({ asker }) => isPresent(asker));
  const ofWork = waitsOfWork(call.hub, call.member.id).filter(({ asker }) => isPresent(asker));
  return { questions, waits: waitsOf([...questions, ...ofWork]) };
}

function promptsAlone(call: MemberCall): NeedFacts[] {
  const cards = promptCards(call);
  if (cards.length === 0) return [];
  const { waits } = currentWaits(call);
  return cards.map((need) => ({
    ...need,
    waiting: [...new Set([...need.waiting, ...waits.behind(need.waiting)])],
  }));
}

function ranked(call: MemberCall, needs: NeedFacts[]): Need[] {
  const isPresent = presenceCheck(call.hub);
  return needs
    .filter(({ id }) => !isDismissed(call, id))
    .map((need) => ({ ...need, waiting: need.waiting.filter(isPresent) }))
    .toSorted(byUrgency)
    .map((need) => ({ ...need, summary: summaryOf(need, (id) => handleOf(call.hub, id)) }));
}

function byUrgency(one: NeedFacts, other: NeedFacts): number {
  return (
    Number(isNews(one)) - Number(isNews(other)) ||
    other.waiting.length - one.waiting.length ||
    RANK[one.kind] - RANK[other.kind] ||
    Date.parse(one.since) - Date.parse(other.since)
  );
}

function unapprovedAgents(hub: Hub): Omit<NeedOf<'stranger'>, 'waiting'>[] {
  const sql = `SELECT * FROM members WHERE awaits_owner AND 'stranger ' || id NOT IN dismissed_needs ORDER BY rowid LIMIT ${PER_KIND}`;
  return hub.store.all<Member>(sql).map((member) => ({
    kind: 'stranger',
    id: `stranger ${member.id}`,
    since: member.created_at,
    member: toProfile(hub, member),
  }));
}

function invitations(call: MemberCall): NeedFacts[] {
  const { hub, member } = call;
  const pending = pendingInvitations(hub, member.id, -1);
  const keyOf = ({ invite_id }: Invitation): string => invite_id;
  return firstCards(call, 'invitation', pending, keyOf, (invitation) => ({
    since: findInvite(hub, invitation.invite_id)?.created_at ?? timestamp(hub.clock),
    waiting: [],
    invitation,
  }));
}

function lostLinks(hub: Hub): NeedFacts[] {
  const sql = `SELECT channel_id, name AS channel_name, server, ended_at AS since
               FROM links JOIN channels ON id = channel_id WHERE ended = 'removed'`;
  return hub.store
    .all<Record<'channel_id' | 'channel_name' | 'server' | 'since', string>>(sql)
    .map((link) => ({
      kind: 'link_lost',
      id: `link_lost ${link.channel_id} ${link.since}`,
      waiting: [],
      ...link,
    }));
}
