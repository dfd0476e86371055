// The answers that each kind of need takes in a terminal.

import type { Client } from '../client/client.ts';
import type { Need } from '../contract/companion/attention.ts';
import { blocksSession } from '../contract/companion/prompts.ts';
import { START_RULES } from '../contract/companion/start-terms.ts';
import type { TaskNeed } from '../contract/companion/work-needs.ts';
import { invalid } from '../contract/errors.ts';
import { newId } from '../contract/ids.ts';
import { settingsOf } from '../contract/v0/space-settings.ts';
import { findChoice, promptOptions, type Option, type Options } from './prompt-answers.ts';
import { budgetOptions } from './tokens.ts';

type NeedOf<Kind extends Need['kind']> = Need & { kind: Kind };

const PROPOSALS = { channel: 'ChannelProposal', pin: 'PinProposal', admission: 'AdmissionRequest' } as const;

function asShown({ task }: TaskNeed): { space: string; task: number; base_version: number } {
  return { space: task.space, task: task.id, base_version: task.version };
}

/** A kind that is missing here can only be dismissed, and need-views.ts says what else to do about it. */
const OPTIONS: { [Kind in Need['kind']]?: (need: NeedOf<Kind>) => Options } = {
  stranger: ({ member: { agent_id } }) => ({
    yes: { done: 'It is yours now.', run: (owner) => owner.changeProfile({ agent_id, mine: true }) },
    no: { done: 'It is not yours.', run: (owner) => owner.changeProfile({ agent_id, mine: false }) },
  }),
  registration: ({ member: { handle } }) => ({
    approve: { done: 'Approved.', run: ({ v0 }) => v0.approveAgent({ handle }) },
    decline: { done: 'Declined.', run: ({ v0 }) => v0.declineAgent({ handle }) },
  }),
  activation: ({ activation: { id: activation } }) => ({
    approve: { done: 'Approved.', run: ({ v0 }) => v0.approveActivation({ activation }) },
    decline: { done: 'Declined.', run: ({ v0 }) => v0.declineActivation({ activation }) },
  }),
  invitation: ({ invitation: { invite_id } }) => ({
    join: { done: 'Joined.', run: (owner) => owner.join({ invite_id }) },
  }),
  ticket: ({ ticket: { space, id: ticket } }) => ({
    allow: { done: 'Allowed once.', run: ({ v0 }) => v0.approveTicket({ space, ticket }) },
    deny: { done: 'Denied.', run: ({ v0 }) => v0.declineTicket({ space, ticket }) },
  }),
  proposal: ({ proposal: { space, id: proposal, kind } }) => ({
    accept: { done: 'Accepted.', run: ({ v0 }) => v0[`accept${PROPOSALS[kind]}`]({ space, proposal }) },
    decline: { done: 'Declined.', run: ({ v0 }) => v0[`decline${PROPOSALS[kind]}`]({ space, proposal }) },
  }),
  space: ({ space }) => ({
    approve: {
      done: 'Approved. It is public now.',
      run: ({ v0 }) => v0.approveSpace({ space: space.slug, base: settingsOf(space) }),
    },
    archive: { done: 'Archived.', run: ({ v0 }) => v0.archiveSpace({ space: space.slug }) },
  }),
  review: reviewOptions,
  land: landOptions,
  offer: (need) => ({
    accept: { done: 'You hold the task now.', run: ({ v0 }) => v0.acceptAssignment(asShown(need)) },
    decline: { done: 'Declined.', run: ({ v0 }) => v0.declineAssignment(asShown(need)) },
  }),
  silent_claim: (need) => ({
    release: { done: 'The task is open again.', run: ({ v0 }) => v0.releaseTask(asShown(need)) },
  }),
  abandoned_blocker: (need) => {
    const depends_on = need.task.depends_on.filter((id) => !need.abandoned.some(({ task }) => task === id));
    const run: Option['run'] = ({ v0 }) => v0.updateTask({ ...asShown(need), depends_on });
    return { continue: { done: 'The task no longer waits for that work.', run } };
  },
  start_failed: startOptions,
  token_budget: budgetOptions,
  stuck: wakeOptions,
  overdue: wakeOptions,
  loop_guard: ({ thread }) => ({
    continue: { done: 'That thread wakes agents again.', run: (owner) => owner.releaseThread({ thread }) },
    stop: {
      done: `Stopped. To undo that: belfry resume ${thread}`,
      run: (owner) => owner.stopThread({ thread }),
    },
  }),
};

function startOptions({ id, start }: NeedOf<'start_failed'>): Options {
  const { project, harness, model, kind, task, automatic, agent_id } = start;
  const isNew = !automatic && !agent_id;
  const again = (owner: Client, prompt?: string): Promise<unknown> => {
    if (automatic) return owner.changeProjectSettings({ project, [START_RULES[kind]]: harness });
    if (agent_id) return owner.resumeAgent({ agent_id });
    return owner.startAgent({ project, harness, model: model ?? undefined, task: task ?? undefined, prompt });
  };
  const retry: Option = {
    // The hub keeps no first prompt.
    takes: isNew ? '[PROMPT]' : undefined,
    done: 'It is being tried again. "belfry agent" lists those that run, and a failure comes back to "belfry needs".',
    run: async (owner, prompt) => {
      await again(owner, prompt || undefined);
      await owner.dismissNeed({ id });
    },
  };
  return { retry };
}

function wakeOptions({ seat: { agent_id, outlook, resumable } }: NeedOf<'stuck' | 'overdue'>): Options {
  if (resumable)
    return { resume: { done: 'It is being resumed.', run: (owner) => owner.resumeAgent({ agent_id }) } };
  if (outlook.code !== 'unanswered' && outlook.code !== 'failed') return {};
  return { wake: { done: 'It is being woken again.', run: (owner) => owner.wakeSeat({ agent_id }) } };
}

function reviewOptions(need: TaskNeed): Options {
  const { id, kind, result, version: base_version } = need.task;
  const shown = { task: String(id), base_version, sha: result?.sha };
  const accepted = need.commit ? `Accepted. To land it: belfry task land ${id}` : 'Accepted.';
  return {
    accept: {
      takes: '[NOTES]',
      done: kind === 'result' ? accepted : 'Accepted, and published to main.',
      run: (owner, text) => owner.giveVerdict({ ...shown, decision: 'accept', notes: text || undefined }),
    },
    reject: {
      takes: 'NOTES',
      done: 'Sent back.',
      run: (owner, notes) => {
        if (!notes) throw invalid('reject', 'needs notes that say what to change');
        return owner.giveVerdict({ ...shown, decision: 'reject', notes });
      },
    },
    ...landOptions(need),
  };
}

function landOptions({ task: { id }, commit }: TaskNeed): Options {
  if (!commit) return {};
  const run: Option['run'] = (owner) => owner.landTask({ task: String(id), sha: commit.sha });
  return { land: { done: `It is in the queue. To follow its check: belfry task land ${id}`, run } };
}

export function optionsOf(need: Need): Options {
  // A prompt leaves the list only when it is answered, since its agent waits until then.
  if (need.kind === 'prompt' && blocksSession(need.prompt.request)) return promptOptions(need.prompt);
  const options = (OPTIONS[need.kind] as ((need: Need) => Options) | undefined)?.(need);
  const done =
    need.kind === 'mail' && need.question?.open
      ? 'Dismissed. The agent is told that no answer is coming.'
      : 'Dismissed.';
  return { ...options, dismiss: { done, run: (owner) => owner.dismissNeed({ id: need.id }) } };
}

export async function answerMail(owner: Client, mail: NeedOf<'mail'>, text: string): Promise<string> {
  const { thread, message, author, question, seen_through, channel_seq } = mail;
  const body = findChoice(text, question?.choices ?? []) ?? text;
  await owner.respond({
    thread,
    message: newId('msg'),
    body,
    to: [author],
    in_reply_to: message,
    seen_through: mail.asks ? seen_through : undefined,
  });
  await owner.markThread({ thread, through: channel_seq });
  return body;
}
