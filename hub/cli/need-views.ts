// A need as the Owner reads it in a terminal. Whatever an agent wrote is quoted, and cannot drive the terminal.

import { ago, inlineList, lines, quoted } from '../agent/text.ts';
import type { Need } from '../contract/companion/attention.ts';
import { ALWAYS_SCOPES, whereToAnswer, whyItMayLinger } from '../contract/companion/activity-text.ts';
import { problemText } from '../contract/companion/landing-text.ts';
import { describeActivation } from '../contract/companion/need-summaries.ts';
import type { Prompt } from '../contract/companion/prompts.ts';
import type { TaskNeed } from '../contract/companion/work-needs.ts';
import { spellOutHidden } from '../contract/hidden-characters.ts';
import { inline, visible } from '../contract/visible.ts';
import { showTicket } from '../agent/calls.ts';
import { optionsOf } from './need-answers.ts';
import { typedId } from './need-ids.ts';
import { alwaysWord, questionsOf } from './prompt-answers.ts';

const MAIL_NOTES = {
  present: null,
  cleared: 'Its conversation was cleared after it wrote this.',
  closed: 'Its conversation has closed. Your answer waits until you resume it.',
  gone: 'It has closed and cannot be resumed, so no answer will reach it.',
};

export function showNeed(need: Need): string {
  const [id, usage] = [typedId(need), usageOf(need)];
  const waiting = need.waiting.length > 1 ? `, ${need.waiting.length} agents waiting` : '';
  const details = 'abandoned' in need ? showTask(need) : (DETAILS[need.kind] as (need: Need) => string)(need);
  const body = lines(details, usage && `belfry answer ${id} ${usage}`);
  return lines(`${id}  ${visible(need.summary)} (${ago(need.since)}${waiting})`, body.replace(/^/gm, '    '));
}

export function usageOf(need: Need): string {
  const words = Object.entries(optionsOf(need)).map(([word, { takes }]) =>
    takes ? `${word} ${takes}` : word,
  );
  const questions = questionsOf(need)?.map((_, index, { length }) =>
    length > 1 ? `ANSWER${index + 1}` : 'ANSWER',
  );
  return [need.kind === 'mail' ? 'ANSWER' : questions?.join(' '), ...words].filter(Boolean).join(' | ');
}

function numbered(choices: string[]): string {
  return lines(
    ...choices.map((choice, index) => `${index + 1}. ${spellOutHidden(inline(choice, Infinity))}`),
  );
}

/** Whole, and with no character left out of sight. */
function exact(label: string, text: string | null): string | null {
  return text && lines(`${label}:`, spellOutHidden(text).replace(/^/gm, '> '));
}

/** Each says what the matter is and, unless one of its answers settles it, what does. */
const DETAILS: {
  [Kind in Exclude<Need['kind'], TaskNeed['kind']>]: (need: Need & { kind: Kind }) => string;
} = {
  mail: (mail) =>
    lines(
      placeOf(mail),
      quoted(mail.body),
      ...mail.attachments.map(({ name, attachment_id }) => `File ${inline(name)} ${attachment_id}`),
      ...mail.later.map(({ body, since }) => lines(`Said in its thread ${ago(since)}:`, quoted(body))),
      mail.question?.open && numbered(mail.question.choices),
      MAIL_NOTES[mail.author_state],
    ),
  prompt: ({ prompt }) =>
    lines(
      showRequest(prompt),
      !prompt.answerable && spellOutHidden(whereToAnswer(prompt)),
      whyItMayLinger(prompt),
    ),
  agent_failed: ({ handle, failure: { detail, resets_at } }) =>
    lines(
      detail && quoted(detail),
      resets_at && `The limit ends ${new Date(resets_at).toLocaleString()}.`,
      `It goes on when you write to it, in its window or with: belfry --me post --to ${handle} --title TITLE TEXT`,
    ),
  start_failed: ({ start: { task, kind, automatic, project, problem } }) =>
    lines(
      task !== null && `It was to ${kind === 'review' ? 'review' : 'work on'} task ${task}.`,
      problem && quoted(problem),
      automatic &&
        `${project} starts no more ${kind === 'work' ? 'agents' : 'reviewers'} by itself until you retry.`,
    ),
  stuck: showUnreadMail,
  overdue: showUnreadMail,
  loop_guard: (need) => `${placeOf(need)}. To read it: belfry --me read ${need.thread}`,
  deadlock: ({ threads }) =>
    lines(...threads.map(placeOf), 'To tell one of them to go first: belfry --me reply THREAD TEXT'),
  stranger: () => 'Say yes to see its channels.',
  registration: () => 'Anyone can say that. Its key works only once you approve.',
  activation: ({ activation }) => describeActivation(activation),
  token_budget: () => '',
  restored: ({ switched_off }) =>
    switched_off > 0
      ? '"belfry key list" shows what is off. To turn one on: belfry key enable NAME'
      : 'Connections are disabled, and sharing and the team hub are off.',
  setup_outdated: ({ harnesses }) =>
    `Run "belfry setup", then restart any open windows of ${harnesses.map(({ name }) => name).join(', ')}.`,
  alert_failed: ({ problem }) => lines(quoted(problem), 'To change where alerts go: belfry alerts --help'),
  link_lost: ({ channel_name }) =>
    `The history of ${inline(channel_name)} stays here. With a new invitation: belfry link INVITE_URL`,
  notice: ({ notice }) =>
    lines(
      'about' in notice
        ? lines(placeOf(notice.about), quoted(notice.about.excerpt))
        : `It was for ${inline(notice.address)}, who is still waiting for it.`,
      'reason' in notice && `The reason given: ${inline(notice.reason, Infinity)}`,
    ),
  ticket: ({ ticket }) => showTicket(ticket),
  proposal: ({ channel_name, proposal: { name, purpose, rationale } }) =>
    `In ${inline(channel_name)}: ${inlineList([name, purpose, rationale].flatMap((text) => text || []))}`,
  space: ({ space: { name, purpose } }) =>
    `${inline(name)}: ${inline(purpose, Infinity)}. Anyone who can reach the hub could read it.`,
  invitation: ({ invitation }) => `${inline(invitation.channel_name)}, as ${invitation.role}`,
  snapshot_failed: ({ problem }) => lines(quoted(problem), 'To make a backup now: belfry backup FILE'),
};

function placeOf({ title, thread }: { title: string; thread: string }): string {
  return `${inline(title)} ${thread}`;
}

function showUnreadMail({ seat, oldest }: Need & { kind: 'stuck' | 'overdue' }): string {
  return lines(
    oldest && `Its oldest unread message is in ${placeOf(oldest)}`,
    `To see or change how it hears of mail: belfry seat ${seat.handle}`,
  );
}

function showRequest({ request, folder, answerable }: Prompt): string {
  switch (request.kind) {
    case 'permission':
      return lines(
        exact('It says', request.description),
        `${spellOutHidden(inline(request.tool))} in ${spellOutHidden(JSON.stringify(request.folder ?? folder))}`,
        exact('Command', request.command),
        exact('File', request.file),
        exact('Changes', request.diff),
        exact('Input', request.input),
        ...(answerable ? request.always : []).map(({ rules, scope }, index) =>
          exact(`"${alwaysWord(index)}" also allows, ${ALWAYS_SCOPES[scope]}`, rules.join('\n')),
        ),
      );
    case 'question':
      return lines(
        ...request.questions.flatMap(({ text, choices, multiple }) => [
          exact(multiple ? 'Question (several choices may be given, as 1,2)' : 'Question', text),
          numbered(
            choices.map(({ label, description }) => (description ? `${label}: ${description}` : label)),
          ),
        ]),
      );
    case 'plan':
      return lines(exact('Plan', request.plan));
    case 'other':
      return lines(exact('It says', request.text));
  }
}

function showTask({ kind, task, note, abandoned, landing }: TaskNeed): string {
  return lines(
    `Task ${task.id} in ${task.space}: ${inline(task.title)}. All of it: belfry --me tasks ${task.id}`,
    kind === 'review' && task.result && quoted(task.result.summary),
    ...abandoned.map((other) => `It waits for task ${other.task}, closed undone: ${inline(other.reason)}`),
    landing?.problem && visible(problemText(landing.problem, landing.branch)),
    kind === 'empty_repository' && `To seed it from this folder: belfry repository seed ${task.space}`,
    note && quoted(note),
  );
}
