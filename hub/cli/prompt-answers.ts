import type { Client } from '../client/client.ts';
import { ALWAYS_SCOPES, ANSWER_SENT } from '../contract/companion/activity-text.ts';
import type { Need } from '../contract/companion/attention.ts';
import type { Prompt, PromptAnswer, PromptRequest } from '../contract/companion/prompts.ts';
import { invalid } from '../contract/errors.ts';

export interface Option {
  /** What may follow its word, as help shows it. */
  takes?: string;
  done: string;
  run: (owner: Client, rest: string) => Promise<unknown>;
}

/** By the word that chooses each. */
export type Options = Record<string, Option>;

type Questions = (PromptRequest & { kind: 'question' })['questions'];

export function promptOptions({ id: prompt, answerable, queued, request }: Prompt): Options {
  if (!answerable) return {};
  const send = (owner: Client, answer: PromptAnswer): Promise<unknown> =>
    owner.answerPrompt({ prompt, ...answer });
  const done = (text: string): string => (queued ? ANSWER_SENT : text);
  const deny: Option = {
    takes: '[REASON]',
    done: done('Denied.'),
    run: (owner, reason) => send(owner, { decision: 'deny', reason: reason || undefined }),
  };
  if (request.kind === 'question') return { deny };

  const allow: Option = {
    done: done(request.kind === 'plan' ? 'Approved.' : 'Allowed once.'),
    run: (owner) => send(owner, { decision: 'allow' }),
  };
  const rules = (request.kind === 'permission' ? request.always : []).map(
    ({ scope }, always): [string, Option] => [
      alwaysWord(always),
      {
        done: done(`Allowed, and from now on ${ALWAYS_SCOPES[scope]}.`),
        run: (owner) => send(owner, { decision: 'allow', always }),
      },
    ],
  );
  return { allow, ...Object.fromEntries(rules), deny };
}

/** Those of a prompt that can be answered from here. */
export function questionsOf(need: Need): Questions | undefined {
  if (need.kind !== 'prompt' || !need.prompt.answerable) return undefined;
  return need.prompt.request.kind === 'question' ? need.prompt.request.questions : undefined;
}

export function alwaysWord(index: number): string {
  return index === 0 ? 'always' : `always${index + 1}`;
}

/** A choice is named by its number or, in any case, by its text. Undefined if `text` names none. */
export function findChoice(text: string, choices: string[]): string | undefined {
  const named = choices.find((choice) => choice.toLowerCase() === text.toLowerCase());
  return named ?? (/^\d+$/.test(text) ? choices[Number(text) - 1] : undefined);
}

/** Several questions take one argument each. Where several choices may be given, commas part them. */
export function answersTo(questions: Questions, given: string[]): string[][] {
  if (given.length !== questions.length)
    throw invalid(
      'text',
      `this has ${questions.length} questions, so give that many answers, each in quotes`,
    );
  return questions.map(({ choices, multiple }, index) => {
    const [text, labels] = [given[index]?.trim() ?? '', choices.map(({ label }) => label)];
    const whole = findChoice(text, labels);
    if (whole) return [whole];
    if (/^allow$/i.test(text))
      throw invalid('allow', 'does not answer a question. Give a choice, or your own text');
    const parts = text.split(',').map((part) => findChoice(part.trim(), labels));
    return multiple && parts.every((part) => part !== undefined) ? parts : [text];
  });
}
