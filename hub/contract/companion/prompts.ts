import * as z from 'zod';
import { agentId, time, unicode } from '../fields.ts';
import { KIB } from '../limits.ts';

// A prompt is a coding tool's own request to its user. Its texts are whole and as the tool gave them, so whoever shows
// one must make its hidden characters visible.

/** The most that a request with a prompt may hold. */
export const MAX_PROMPT_BYTES = 2 * 1024 * KIB;

const alwaysOption = z.strictObject({
  rules: z.array(z.string()).min(1).describe('Exactly what the tool would allow from then on.'),
  scope: z.enum(['session', 'project', 'user']).describe('Where the tool would keep them.'),
});
export type AlwaysOption = z.infer<typeof alwaysOption>;

const optionalText = z.string().nullable().default(null);

const question = z.strictObject({
  text: z.string(),
  choices: z.array(z.strictObject({ label: z.string(), description: optionalText })),
  multiple: z.boolean().default(false).describe('Whether several choices may be given.'),
  free_text: z.boolean().default(true).describe('Whether an answer may be other than a choice.'),
});

export const promptRequest = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('permission'),
    tool: z.string().describe('The coding tool’s name for what it would use, such as Bash.'),
    description: optionalText.describe('The model’s own account, which may be untrue.'),
    command: optionalText,
    folder: optionalText.describe('Where it would run.'),
    file: optionalText,
    diff: optionalText.describe('Of an edit, in unified format.'),
    input: optionalText.describe('Whatever else it would be given, as JSON or text.'),
    always: z.array(alwaysOption).default([]).describe('What the tool itself offers besides “once”.'),
  }),
  z.strictObject({ kind: z.literal('question'), questions: z.array(question).min(1) }),
  z.strictObject({
    kind: z.literal('plan'),
    plan: z.string(),
    after_turn: z
      .boolean()
      .optional()
      .describe('It ended a turn, so it blocks nothing, and its tool does not say if it is declined.'),
  }),
  z.strictObject({ kind: z.literal('other'), text: optionalText.describe('All that the tool said of it.') }),
]);
export type PromptRequest = z.infer<typeof promptRequest>;
/** The same, with the fields that have a default left out. */
export type NewPrompt = z.input<typeof promptRequest>;

export function blocksSession(request: PromptRequest): boolean {
  return !(request.kind === 'plan' && request.after_turn);
}

export const prompt = z.strictObject({
  id: z.string().describe('Never given to another prompt.'),
  agent_id: agentId,
  handle: z.string(),
  project: z.string(),
  harness_name: z.string(),
  folder: z.string().describe('The worktree of the window that shows it.'),
  opened_at: time,
  answerable: z.boolean().describe('If false, only that window can answer it.'),
  queued: z
    .boolean()
    .describe(
      'It is one of several dialogs in a window that does not always say which has been answered there.',
    ),
  request: promptRequest,
});
export type Prompt = z.infer<typeof prompt>;

export const promptAnswer = z.strictObject({
  decision: z.enum(['allow', 'deny']).describe('To answer a question or approve a plan, allow it.'),
  always: z
    .int()
    .min(0)
    .optional()
    .describe('With `allow`: which of the request’s `always`, counted from 0.'),
  reason: unicode.max(10_000).optional().describe('With `deny`: what the model is told.'),
  answers: z
    .array(z.array(unicode.max(10_000)).min(1))
    .optional()
    .describe('With `allow`, for each question: the labels chosen, or your own text.'),
});
export type PromptAnswer = z.infer<typeof promptAnswer>;

export const answerRecord = z.strictObject({
  prompt: z.string(),
  kind: z.enum(['permission', 'question', 'plan']),
  decision: z
    .enum(['allow', 'deny', 'sent', 'late'])
    .describe(
      '`sent`: the tool has not said whose answer it took. `late`: the terminal had been answered first.',
    ),
  answered_at: time,
  detail: z
    .strictObject({ request: promptRequest, answer: promptAnswer })
    .nullable()
    .describe('Erased after 7 days.'),
});
export type AnswerRecord = z.infer<typeof answerRecord>;

/** An open prompt, as its source holds it. */
export interface HeldPrompt {
  /** The Owner's answer, or null once the prompt is withdrawn or its turn or window has ended. */
  answer: Promise<PromptAnswer | null>;
  /** For a prompt that was answered in the terminal, or cancelled. It does nothing to one that is closed. */
  withdraw: () => void;
}
