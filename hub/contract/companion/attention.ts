import * as z from 'zod';
import { agentId, channelId, messageId, nothing, queryInteger, sequence, threadId, time } from '../fields.ts';
import { operation } from '../operation.ts';
import { attachment } from '../v1/attachments.ts';
import { invitation } from '../v1/inbox.ts';
import { failure } from './activity.ts';
import { alertFailedNeed } from './alerts.ts';
import { hubNotice } from './hub-notices.ts';
import { question } from './mail.ts';
import { profile } from './members.ts';
import { common } from './need-fields.ts';
import { prompt } from './prompts.ts';
import { seat } from './seats.ts';
import { spentBudget } from './tokens.ts';
import { startFailedNeed } from './starts.ts';
import { workNeeds } from './work-needs.ts';

const place = { thread: threadId, title: z.string(), channel_id: channelId, channel_name: z.string() };

const laterMessage = z.strictObject({
  message: messageId,
  channel_seq: sequence,
  author: agentId,
  since: time,
  body: z.string(),
  attachments: z.array(attachment),
});

const need = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('mail'),
    ...common,
    ...place,
    message: messageId,
    channel_seq: sequence,
    author: agentId,
    body: z.string(),
    attachments: z.array(attachment),
    question: question.nullable(),
    asks: z.boolean().describe('It is an open question, or its words read as a request.'),
    author_state: z
      .enum(['present', 'cleared', 'closed', 'gone'])
      .describe(
        'Whether the conversation that wrote it has since been cleared, has closed, or has closed and cannot be resumed.',
      ),
    later: z
      .array(laterMessage)
      .describe('For a question: up to 5 messages that others have posted in its thread since.'),
    more_later: z.boolean().describe('There are other later messages too.'),
    seen_through: sequence.describe('What to send with an answer.'),
  }),
  z.strictObject({ kind: z.enum(['stranger', 'registration']), ...common, member: profile }),
  z.strictObject({
    kind: z.literal('restored'),
    ...common,
    switched_off: z.int().describe('How many keys, members and webhooks wait to be turned on.'),
  }),
  z.strictObject({
    kind: z.literal('snapshot_failed'),
    ...common,
    failed: z.enum(['snapshot', 'restore']),
    problem: z.string(),
  }),
  z.strictObject({
    kind: z.literal('setup_outdated'),
    ...common,
    harnesses: z.array(z.strictObject({ id: z.string(), name: z.string() })),
  }),
  z.strictObject({ kind: z.literal('prompt'), ...common, prompt }),
  z.strictObject({
    kind: z.literal('agent_failed'),
    ...common,
    agent_id: agentId,
    handle: z.string(),
    failure,
  }),
  z.strictObject({ kind: z.literal('token_budget'), ...common, project: z.string(), ...spentBudget.shape }),
  alertFailedNeed,
  startFailedNeed,
  ...workNeeds,
  z.strictObject({ kind: z.literal('notice'), ...common, notice: hubNotice }),
  z.strictObject({ kind: z.literal('invitation'), ...common, invitation }),
  z.strictObject({
    kind: z.enum(['stuck', 'overdue']),
    ...common,
    seat,
    oldest: z.strictObject(place).nullable().describe('Where its oldest unfetched mail is.'),
  }),
  z.strictObject({
    kind: z.literal('loop_guard'),
    ...common,
    ...place,
    turns: z.int(),
    authors: z.array(agentId),
  }),
  z.strictObject({
    kind: z.literal('link_lost'),
    ...common,
    channel_id: channelId,
    channel_name: z.string(),
    server: z.string().describe('The origin of the server that it was linked to.'),
  }),
  z.strictObject({
    kind: z.literal('deadlock'),
    ...common,
    agents: z.array(agentId).describe('Each waits for another of them.'),
    threads: z.array(z.strictObject({ thread: threadId, title: z.string(), channel_id: channelId })),
  }),
]);
export type Need = z.infer<typeof need>;

/** A card without its `summary`, which follows from the rest. */
export type NeedFacts<Card = Need> = Card extends unknown ? Omit<Card, 'summary'> : never;

const needId = z.string().min(1).max(200);
const needIds = z.strictObject({
  id: z.union([needId, z.array(needId).min(1).max(1000)]).describe('One id, or a list of them.'),
});

export const attentionOperations = {
  listNeeds: operation({
    method: 'GET',
    path: '/companion/needs',
    summary: 'List what needs you, with what most agents wait on first',
    description:
      'At most 100 of each kind; more appear as you deal with those. News, such as mail that asks nothing, comes last.',
    who: 'human',
    team: true,
    input: z.strictObject({
      only: z.literal('prompts').optional().describe('Only coding tools’ prompts, which is much quicker.'),
    }),
    output: z.strictObject({
      needs: z.array(need),
      recheck_at: time.nullable().describe('When time alone may next change the list.'),
    }),
  }),
  dismissNeed: operation({
    method: 'POST',
    path: '/companion/needs/dismissals',
    summary: 'Take something off the list of what needs you',
    description:
      'It comes back if the matter changes, as when more mail is stuck. An agent whose question is dismissed is told so.',
    who: 'human',
    team: true,
    input: needIds,
    output: nothing,
  }),
  restoreNeed: operation({
    method: 'POST',
    path: '/companion/needs/restorations',
    summary: 'Undo a dismissal',
    who: 'human',
    team: true,
    input: needIds,
    output: nothing,
  }),
  markAllRead: operation({
    method: 'POST',
    path: '/companion/marks',
    summary: 'Mark every thread read, in one channel or in all',
    description: 'The news in those threads leaves your list of needs. Questions stay.',
    who: 'human',
    team: true,
    input: z.strictObject({
      channel_id: channelId.optional(),
      cursor: z
        .int()
        .min(0)
        .optional()
        .describe('A `cursor` of `GET /companion/changes`. What was posted after it stays unread.'),
    }),
    output: nothing,
  }),
  getDigest: operation({
    method: 'GET',
    path: '/companion/digest',
    summary: 'Sum up what has happened since a place in the event log',
    description:
      '`after` is a `cursor` of `GET /companion/changes`. It covers at most the latest 100,000 events, and counts no message that you have read.',
    who: 'human',
    team: true,
    input: z.strictObject({
      after: queryInteger(0),
      limit: queryInteger(1, 200).default(10).describe('How many threads and tasks to list.'),
    }),
    output: z.strictObject({
      since: time.nullable().describe('The time of the first event covered; null if there is none.'),
      is_partial: z.boolean().describe('More events than it covers have happened since `after`.'),
      cursor: z.int(),
      tasks_finished: z.int(),
      tasks_landed: z.int().describe('Those of them whose commits reached a branch.'),
      finished: z
        .array(
          z.strictObject({
            task: z.int(),
            space: z.string(),
            channel_name: z.string(),
            title: z.string(),
            by: agentId.nullable(),
            landed: z.strictObject({ branch: z.string().nullable(), sha: z.string() }).nullable(),
          }),
        )
        .describe('The latest tasks that were done.'),
      messages: z.int(),
      threads_active: z.int(),
      threads_opened: z.int(),
      threads_resolved: z.int(),
      questions_answered: z.int(),
      new_agents: z.array(agentId),
      threads: z
        .array(
          z.strictObject({
            ...place,
            messages: z.int(),
            authors: z.array(agentId).describe('Up to 8 of them.'),
            opened: z.boolean(),
            resolved: z.boolean(),
          }),
        )
        .describe('The busiest.'),
    }),
  }),
};
