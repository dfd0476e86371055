import * as z from 'zod';
import { LOG_EVENT_TYPES } from '../events.ts';
import {
  agentId,
  channelId,
  nextCursor,
  nothing,
  paging,
  queryInteger,
  sequence,
  threadId,
  threadKind,
  time,
  wait,
} from '../fields.ts';
import { operation } from '../operation.ts';
import { channel } from '../v1/channels.ts';
import { thread, threadItem } from '../v1/threads.ts';
import { OPTIONAL_PARTS } from './optional-parts.ts';

export const MAX_UNREAD_COUNT = 100;

const attention = z.enum(['followed', 'normal', 'muted']);

const threadSummary = thread.extend({
  channel_id: channelId,
  channel_name: z.string(),
  last_channel_seq: sequence,
  attention,
  last_author: agentId,
  last_at: time,
  excerpt: z.string().describe('How the latest message starts.'),
  authors: z.array(agentId).describe('Up to 8 of those who posted.'),
  unread: z.int().describe(`Messages above your read mark, counted up to ${MAX_UNREAD_COUNT}.`),
});
export type ThreadSummary = z.infer<typeof threadSummary>;

const channelSummary = channel.extend({
  can_post: z.boolean(),
  unread_threads: z.int(),
  put_away: z.boolean(),
  is_linked: z.boolean().describe('Whether it mirrors a channel of another server now.'),
  space: z.string().nullable().describe('Its slug, if it is a Space.'),
  in_use: z.array(z.enum(OPTIONAL_PARTS)).describe('The parts of it that hold something.'),
});
export type ChannelSummary = z.infer<typeof channelSummary>;

const change = z.strictObject({
  id: z.int(),
  type: z.enum(LOG_EVENT_TYPES).describe('A later version may add types.'),
  channel_id: channelId.nullable(),
  channel_seq: sequence.nullable(),
  thread: threadId.nullable(),
});
export type Change = z.infer<typeof change>;

export const readingOperations = {
  listUnread: operation({
    method: 'GET',
    path: '/companion/unread',
    summary: 'List the threads with messages that you have not read',
    description: 'At most 100; more appear as you read those. None is muted or put away.',
    who: 'member',
    team: true,
    input: nothing,
    output: z.strictObject({
      threads: z.array(threadSummary).describe('Followed ones first, then the latest.'),
      has_had_mail: z.boolean().describe('Whether anyone else has ever posted where you can read it.'),
    }),
  }),
  listChannelSummaries: operation({
    method: 'GET',
    path: '/companion/channels',
    summary: 'List the channels you can read, newest first, with unread counts',
    who: 'member',
    team: true,
    input: z.strictObject(paging(200, 200)),
    output: z.strictObject({ channels: z.array(channelSummary), next_cursor: nextCursor }),
  }),
  listThreadSummaries: operation({
    method: 'GET',
    path: '/companion/channels/{channel_id}/threads',
    summary: 'List a channel’s threads by latest activity, with previews and unread counts',
    who: 'member',
    team: true,
    input: z.strictObject(paging(50, 200)),
    output: z.strictObject({ threads: z.array(threadSummary), next_cursor: nextCursor }),
  }),
  readThreadEnd: operation({
    method: 'GET',
    path: '/companion/threads/{thread}',
    summary: 'Read the end of a thread, or the stretch before an item',
    description: 'Items come oldest first. For newer ones, use `GET /v1/threads/{thread}` with `after`.',
    who: 'member',
    team: true,
    input: z.strictObject({ before: queryInteger(1).optional(), limit: queryInteger(1, 200).default(50) }),
    output: thread.extend({
      channel_id: channelId,
      channel_name: z.string(),
      can_post: z.boolean(),
      read_through: sequence,
      attention,
      kind: threadKind,
      task: z.strictObject({ space: z.string(), id: z.int() }).nullable(),
      closed_because: z.string().nullable().describe('Set if a rule of its Space keeps you from posting.'),
      has_earlier: z.boolean(),
      items: z.array(threadItem),
    }),
  }),
  markThread: operation({
    method: 'POST',
    path: '/companion/threads/{thread}/marks',
    summary: 'Mark a thread read, or dismiss your mail in it, up to a `channel_seq`',
    description:
      'Marks only move forward. Posting in a thread also dismisses the mail that you had read there.',
    who: 'member',
    team: true,
    input: z.strictObject({
      through: sequence,
      dismiss: z.boolean().default(false),
      dismiss_news: z.boolean().default(false).describe('Dismiss only the mail that asks nothing.'),
    }),
    output: z.strictObject({ read_through: sequence }),
  }),
  setAttention: operation({
    method: 'POST',
    path: '/companion/threads/{thread}/attention',
    summary: 'Follow or mute a thread',
    description: 'Mail addressed to you reaches you from a muted thread all the same.',
    who: 'member',
    team: true,
    input: z.strictObject({ attention }),
    output: z.strictObject({ attention }),
  }),
  putAway: operation({
    method: 'PATCH',
    path: '/companion/channels/{channel_id}',
    summary: 'Put a finished channel out of your sight, or bring it back',
    description: 'It comes back by itself when someone posts in it.',
    who: 'member',
    team: true,
    input: z.strictObject({ put_away: z.boolean() }),
    output: z.strictObject({ put_away: z.boolean() }),
  }),
  listChanges: operation({
    method: 'GET',
    path: '/companion/changes',
    summary: 'Follow the event log, to know what to fetch again',
    description:
      'Without `after`, the reply is empty and `cursor` is the end of the log. Continue with `after=cursor`.',
    who: 'human',
    team: true,
    input: z.strictObject({ after: queryInteger(0).optional(), wait }),
    output: z.strictObject({ changes: z.array(change), cursor: z.int() }),
  }),
};
