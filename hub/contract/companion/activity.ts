import * as z from 'zod';
import { time } from '../fields.ts';
import { promptRequest } from './prompts.ts';
import { reportedResponse } from './tokens.ts';

/** A state is what the coding tool reported, never a guess from silence. */
export const sessionState = z
  .enum(['working', 'blocked', 'idle', 'failed', 'closed', 'unknown'])
  .describe('`blocked`: a prompt waits for the Owner. `unknown`: its coding tool has not said.');
export type SessionState = z.infer<typeof sessionState>;

export const failure = z.strictObject({
  code: z.enum(['usage_limit', 'api_error']),
  detail: z.string().nullable().default(null).describe('In the coding tool’s own words.'),
  resets_at: time.nullable().default(null).describe('When the limit ends, if the tool says.'),
});
export type Failure = z.infer<typeof failure>;

export const turn = z.strictObject({
  started_at: time,
  ended_at: time.nullable(),
  outcome: z.enum(['running', 'finished', 'interrupted', 'failed', 'unknown']),
  asked: z.string().nullable(),
  last_words: z.string().nullable(),
  by_notice: z.boolean().describe('Whether a notice of Belfry’s began it.'),
});
export type Turn = z.infer<typeof turn>;

/** What only the Owner is shown of a session. */
export const ownerActivity = z.strictObject({
  state_since: time.nullable(),
  asked: z.string().nullable().describe('What it was last asked.'),
  last_words: z.string().nullable().describe('How its last finished turn ended.'),
  failure: failure.nullable().describe('Set while the state is `failed`.'),
  unseen: z.boolean().describe('It has finished a turn and stopped, and you have not looked at it since.'),
});
export type OwnerActivity = z.infer<typeof ownerActivity>;

/** What a coding tool says of one session. Whatever is left out stays as it was. */
export const activityReport = z.strictObject({
  state: z
    .enum(['working', 'idle', 'failed', 'unknown'])
    .optional()
    .describe('Any but `working` ends the turn and its prompts. An open prompt makes the session `blocked`.'),
  since: time.optional().describe('When that state began, if not now.'),
  asked: z.string().optional().describe('Begins a turn.'),
  turn: z
    .string()
    .max(200)
    .optional()
    .describe('The tool’s id for the turn, where its words may come before or after its state.'),
  repeated: z.boolean().optional().describe('It says again what the hub may have lost.'),
  by_notice: z.boolean().optional().describe('By default, whether `asked` holds a notice.'),
  last_words: z.string().optional(),
  interrupted: z.boolean().optional().describe('With `idle`: the user stopped the turn.'),
  failure: failure.optional(),
  prompt: promptRequest
    .optional()
    .describe('One that only the terminal can answer. It lasts until the next report that has a `state`.'),
  answered: z
    .strictObject({ request: promptRequest, by: z.enum(['owner', 'terminal']) })
    .optional()
    .describe('Whose answer the tool took, for a prompt that the Owner has answered.'),
  transcript: z.string().max(4096).optional().describe('The path of the tool’s own record of the session.'),
  context_window: z.int().min(1).optional().describe('Its size, in tokens.'),
  responses: z
    .array(reportedResponse)
    .max(500)
    .optional()
    .describe('From a tool that tells its tokens itself. Oldest first.'),
});
export type ActivityReport = z.input<typeof activityReport>;
