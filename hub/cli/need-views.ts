// A need as the Owner reads it in a terminal. Whatever an agent wrote is quoted, and cannot drive the terminal.

import { ago, inlineList, lines, quoted } from '../agent/text.ts';
import type { Need } from '../contract/companion/attention.ts';
import { ALWAYS_SCOPES, whereToAnswer, whyItMayLinger } from '../contract/companion/activity-text.ts';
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
  const details = (DETAILS[need.kind] as ((need: Need) => string) | undefined) ?? placeOf;
  const body = lines(details(need), usage && `belfry answer ${id} ${usage}`);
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

const DETAILS: { [Kind in Need['kind']]?: (need: Need & { kind: Kind }) => string } = {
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
    lines(showRequest(prompt), !prompt.answerable && spellOutHidden(whereToAnswer(prompt)), whyItMayLinger(prompt)),
  agent_failed: ({ failure: { detail, resets_at } }) =>
    lines(detail && quoted(detail), resets_at && `The limit ends ${new Date(resets_at).toLocaleString()}.`),
  ticket: ({ ticket }) => showTicket(ticket),
  proposal: ({ channel_name, proposal: { name, purpose, rationale } }) =>
    `In ${inline(channel_name)}: ${inlineList([name, purpose, rationale].flatMap((text) => text || []))}`,
  space: ({ space: { name, purpose } }) =>
    `${inline(name)}: ${inline(purpose, Infinity)}. Anyone who can reach the hub could read it.`,
  invitation: ({ invitation }) => `${inline(invitation.channel_name)}, as ${invitation.role}`,
  snapshot_failed: ({ problem }) => quoted(problem),
};

function placeOf(need: Need): string {
  if ('abandoned' in need) return showTask(need);
  return 'thread' in need ? `${inline(need.title)} ${need.thread}` : '';
}

function showRequest({ request, folder }: Prompt): string {
  switch (request.kind) {
    case 'permission':
      return lines(
        exact('It says', request.description),
        `${spellOutHidden(inline(request.tool))} in ${spellOutHidden(JSON.stringify(request.folder ?? folder))}`,
        exact('Command', request.command),
        exact('File', request.file),
        exact('Changes', request.diff),
        exact('Input', request.input),
        ...request.always.map(({ rules, scope }, index) =>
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

function showTask({ kind, task, note, abandoned }: TaskNeed): string {
  return lines(
    `Task ${task.id} in ${task.space}: ${inline(task.title)}. All of it: belfry --me tasks ${task.id}`,
    kind === 'review' && task.result && quoted(task.result.summary),
    ...abandoned.map((other) => `It waits for task ${other.task}, closed undone: ${inline(other.reason)}`),
    note && quoted(note),
  );
}
