// What could be alerted: the cards of Needs you and, as the kind `finished`, news and the agents that have finished unseen.

import type { AlertKind } from '../../../contract/companion/alert-terms.ts';
import type { Need } from '../../../contract/companion/attention.ts';
import { isNews } from '../../../contract/companion/news.ts';
import { describeActivity } from '../../agents/activity/state.ts';
import { getSeat } from '../../agents/seats/seats.ts';
import type { MemberCall } from '../../base/call.ts';
import { fingerprint } from '../../base/crypto.ts';
import type { Hub } from '../../base/hub.ts';
import { handleOf } from '../../identity/members.ts';
import { listNeeds } from '../needs.ts';

export interface Thing {
  id: string;
  /** What it is known by after a restart, which gives a new id to all that a coding tool reports again. */
  subject: string;
  kind: AlertKind;
  handle: string | null;
  text: string;
  since: number;
  /** Where a tap leads. */
  target: { need: string } | { finished: string };
}

/**
 * The kind of alert for each card. Its text is the card's summary, unless that holds more than handles, such as a
 * project's name or a command's output: an alert crosses other people's servers, and shows on a locked screen.
 */
const ALERTS: Record<Need['kind'], [kind: AlertKind, text?: (mention: string) => string] | null> = {
  prompt: ['blocked'],
  ticket: ['blocked', (mention) => `${mention} asks to use a connection`],
  deadlock: ['blocked'],
  loop_guard: ['blocked'],
  token_budget: ['blocked', () => 'A project has used today’s token budget'],
  stuck: ['blocked', (mention) => `${mention} is not getting its mail`],
  overdue: ['blocked', (mention) => `${mention} is not getting its mail`],
  silent_claim: ['blocked'],
  abandoned_blocker: ['blocked'],
  empty_repository: ['blocked'],
  mail: ['question'],
  stranger: ['question'],
  registration: ['question'],
  activation: ['question'],
  invitation: ['question'],
  offer: ['question'],
  proposal: ['question'],
  space: ['question'],
  suggestion: ['question'],
  review: ['review'],
  land: ['review'],
  task_news: ['review'],
  agent_failed: ['failed'],
  start_failed: ['failed', () => 'An agent did not start'],
  expired_claim: ['failed'],
  snapshot_failed: ['failed'],
  link_lost: ['failed', () => 'A channel is no longer linked'],
  notice: ['failed', () => 'A message of yours needs a look'],
  alert_failed: null,
  restored: null,
  setup_outdated: null,
};

export async function listThings(call: MemberCall): Promise<{ things: Thing[]; recheckAt: number }> {
  const { needs, recheck_at } = await listNeeds(call);
  return {
    things: [...needs.flatMap((need) => thingOf(call.hub, need)), ...finishedAgents(call.hub)],
    recheckAt: recheck_at ? Date.parse(recheck_at) : Infinity,
  };
}

function thingOf(hub: Hub, need: Need): Thing[] {
  const [kind, text] = ALERTS[need.kind] ?? [];
  if (!kind) return [];
  const handle = handleIn(hub, need);
  // An agent that is stuck stays one thing, however much more mail comes for it.
  const id = 'seat' in need ? `${need.kind} ${need.seat.agent_id}` : need.id;
  return [
    {
      id,
      subject: subjectOf(need) ?? id,
      kind: isNews(need) ? 'finished' : need.kind === 'land' && need.landing?.problem ? 'failed' : kind,
      handle,
      text: text?.(`@${handle}`) ?? need.summary,
      since: Date.parse(need.since),
      target: { need: need.id },
    },
  ];
}

function subjectOf(need: Need): string | undefined {
  if (need.kind === 'prompt') return fingerprint([need.prompt.agent_id, need.prompt.request]);
  return need.kind === 'agent_failed' ? fingerprint([need.agent_id, need.failure.code]) : undefined;
}

function handleIn(hub: Hub, need: Need): string | null {
  if ('author' in need) return handleOf(hub, need.author);
  if ('prompt' in need) return need.prompt.handle;
  if ('handle' in need) return need.handle;
  if ('seat' in need) return need.seat.handle;
  if ('member' in need) return need.member.handle;
  if ('ticket' in need) return need.ticket.member;
  return 'task' in need ? (need.news?.from ?? need.task.claimed_by) : null;
}

/** A turn that another agent's mail began is not one that the Owner waits for. */
function finishedAgents(hub: Hub): Thing[] {
  return [...hub.activity].flatMap(([agentId, activity]): Thing[] => {
    if (!activity.unseen || activity.turns.at(-1)?.by_notice) return [];
    const { unseen, state_since, last_words } = describeActivity(hub, getSeat(hub, agentId));
    if (!unseen || !state_since) return [];
    const handle = handleOf(hub, agentId);
    return [
      {
        id: `finished ${agentId} ${state_since}`,
        subject: fingerprint([agentId, last_words]),
        kind: 'finished',
        handle,
        text: `@${handle} has finished`,
        since: Date.parse(state_since),
        target: { finished: agentId },
      },
    ];
  });
}
