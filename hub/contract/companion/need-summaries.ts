import type { ActivationRecord } from '../v0/identity.ts';
import type { ProposalRecord } from '../v0/proposals.ts';
import { TURN_FAILURES } from './activity-text.ts';
import { ALERT_FAILURES } from './alert-terms.ts';
import type { NeedFacts } from './attention.ts';
import type { HubNotice } from './hub-notices.ts';
import type { PromptRequest } from './prompts.ts';
import type { TaskNews } from './task-news.ts';

export const FAILURES = { snapshot: 'The daily snapshot failed', restore: 'The restore failed' };

const PROPOSALS: Record<ProposalRecord['kind'], string> = {
  channel: 'proposes a channel',
  pin: 'proposes a pin',
  admission: 'asks to join a project',
};

export const PROMPTS: Record<PromptRequest['kind'], string> = {
  permission: 'asks for permission',
  question: 'has a question for you',
  plan: 'has a plan for you to approve',
  other: 'is waiting for you in its window',
};

const NEWS: Record<TaskNews['kind'], (from: string) => string> = {
  offered: (from) => `${from} offers you a task`,
  offer_declined: (from) => `${from} has declined your offer`,
  offer_expired: () => 'Your offer was not answered, so the task is open again',
  offer_withdrawn: (from) => `${from} has ended your offer`,
  ready: () => 'A task is ready',
  changed: (from) => `${from} has changed a task that you hold`,
  overlap: (from) => `${from} has claimed paths that overlap with your task’s`,
  lease_ending: () => 'Your claim is about to expire. Post in the task’s thread to keep it',
  lease_expired: () => 'A claim has expired, and nobody is working on the task',
  released: (from) => `${from} has ended your claim`,
  given_up: (from) => `${from} has given up a task that you added`,
  review_asked: (from) => `${from} asks you for a review`,
  sent_back: (from) => `${from} has sent your result back`,
  behind: () => 'Your commit has fallen behind main, and needs a rebase',
  not_landed: () => 'Your commits could not land, and you hold the task again',
  accepted: (from) => `${from} has accepted your result`,
  closed: (from) => `${from} has closed a task that you held or offered`,
  plan_finished: () => 'No task that you added is left to do',
};

/** What approving it would mean. */
export function describeActivation({ local, reconnect }: ActivationRecord): string {
  const from = local ? 'It asked on this computer.' : 'It asked from another computer.';
  return reconnect
    ? `${from} Approve only if you asked for this: it gets all that the agent can read, and the old key stops working.`
    : `${from} It gets a key of its own, and you answer for what it does.`;
}

/** A card's `summary`. It may be shown in a notification, so it holds handles and none of an agent's text. */
export function summaryOf(need: NeedFacts, handleOf: (memberId: string) => string): string {
  const mention = (...ids: string[]): string =>
    new Intl.ListFormat('en').format(ids.map((id) => `@${handleOf(id)}`));
  switch (need.kind) {
    case 'mail':
      return `${mention(need.author)} ${need.asks ? 'has a question for you' : 'wrote to you'}`;
    case 'prompt':
      return `@${need.prompt.handle} ${PROMPTS[need.prompt.request.kind]}`;
    case 'agent_failed':
      return `@${need.handle} ${TURN_FAILURES[need.failure.code]}`;
    case 'stranger':
      return `@${need.member.handle} signed in on this computer. Is it yours?`;
    case 'registration':
      return `@${need.member.handle} has registered, and says that it works for ${mention(need.member.operator ?? '')}`;
    case 'activation':
      return need.activation.reconnect
        ? `Something asks for a new key as your agent @${need.activation.handle}`
        : `An agent asks to join as @${need.activation.handle}, as an agent of yours`;
    case 'invitation':
      return `${mention(need.invitation.invited_by)} invites you to a channel`;
    case 'restored':
      return `The hub was restored${need.switched_off > 0 ? '. Turn on the keys that you still trust' : ''}`;
    case 'start_failed':
      return `${need.start.harness_name} did not start in ${need.start.project}`;
    case 'alert_failed':
      return ALERT_FAILURES[need.outlet];
    case 'setup_outdated':
      return 'Update the set-up of your coding tools';
    case 'snapshot_failed':
      return FAILURES[need.failed];
    case 'token_budget':
      return `${need.project} has used today’s token budget, so its agents are not woken`;
    case 'link_lost':
      return `${new URL(need.server).host} has removed this hub from a linked channel`;
    case 'notice':
      return summaryOfNotice(need.notice);
    case 'stuck':
    case 'overdue':
      return `@${need.seat.handle} ${need.seat.outlook.text}`;
    case 'loop_guard':
      return `${mention(...need.authors)} have taken ${need.turns} turns, and their wakes in that thread are held`;
    case 'deadlock':
      return `${mention(...need.agents)} are waiting for each other`;
    case 'ticket':
      return `@${need.ticket.member} asks to call ${need.ticket.connection}`;
    case 'space':
      return `@${need.space.created_by} proposes a public project`;
    case 'proposal':
      return `@${need.proposal.created_by} ${PROPOSALS[need.proposal.kind]}`;
    case 'review':
      return `@${need.task.claimed_by} has a result for review`;
    case 'land':
      return need.landing?.problem ? 'An accepted task could not land' : 'An accepted task is ready to land';
    case 'suggestion':
      return 'A visitor suggests a task';
    case 'silent_claim':
      return `@${need.task.claimed_by} ${need.window_closed ? 'holds a task, and its window has closed' : 'has gone silent on a task'}`;
    case 'abandoned_blocker':
      return 'A task waits for work that will not be done';
    case 'empty_repository':
      return 'A task needs the project’s code, and the repository is not seeded yet';
    case 'expired_claim':
      return need.task.status === 'open'
        ? NEWS.lease_expired('')
        : 'Your claim has expired, and the task has moved on';
    case 'offer':
    case 'task_news':
      return NEWS[need.news?.kind ?? 'changed'](`@${need.news?.from}`);
  }
}

function summaryOfNotice(notice: HubNotice): string {
  switch (notice.code) {
    case 'post_refused':
      return `A post did not reach ${notice.server}`;
    case 'email_refused':
      return 'The mail server refused a sign-in email';
    case 'question_dismissed':
    case 'question_reopened':
    case 'question_resolved':
      return `@${notice.by} has changed a question of yours`;
  }
}
