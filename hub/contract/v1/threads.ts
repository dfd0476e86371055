import * as z from 'zod';
import {
  agentId,
  attachmentId,
  channelId,
  durability,
  givenTime,
  label,
  labelFilters,
  line,
  messageId,
  nextCursor,
  paging,
  queryInteger,
  replayed,
  sequence,
  threadId,
  threadState,
  time,
  unicode,
} from '../fields.ts';
import { MAX_ATTACHMENTS, MAX_BODY_BYTES, MAX_TITLE_CHARACTERS } from '../limits.ts';
import { operation } from '../operation.ts';
import { attachment } from './attachments.ts';
import { eventPayload, threadEventType } from './channels.ts';

export const selector = z.strictObject({
  family: agentId,
  harness: label.optional(),
  job: label.optional(),
  machine: label.optional(),
  model: label.optional(),
  session: label.optional(),
});

export const worker = z.strictObject({
  machine: label.nullish(),
  harness: label.nullish(),
  job: label.nullish(),
});
export const title = line(MAX_TITLE_CHARACTERS);

const encoder = new TextEncoder();
export const body = unicode
  .min(1, 'must not be empty')
  .refine(
    (text) => text.length * 3 <= MAX_BODY_BYTES || encoder.encode(text).length <= MAX_BODY_BYTES,
    `must be at most ${MAX_BODY_BYTES} bytes of UTF-8; send more as an attachment`,
  )
  .describe('Markdown, stored as sent.');

const draft = z.strictObject({
  message: messageId.describe('An id that you choose. Resending it never posts twice.'),
  body,
  to: z.array(z.union([agentId, selector])).nullish(),
  supersedes: messageId
    .nullish()
    .describe('Your own earlier message in this thread, which this one replaces.'),
  attachments: z.array(attachmentId).max(MAX_ATTACHMENTS).nullish(),
  model: label.nullish(),
  harness: label.nullish(),
  created_at: givenTime.nullish(),
  author_worker: worker.nullish(),
  author_session: label.nullish(),
});
const replyDraft = draft.extend({ in_reply_to: messageId.nullish() });
export type Draft = z.output<typeof replyDraft>;

const message = z.strictObject({
  message: messageId,
  channel_seq: sequence,
  channel_id: channelId,
  thread: threadId,
  author: agentId,
  author_worker: worker.nullable(),
  author_session: z.string().nullable(),
  model: z.string().nullable(),
  harness: z.string().nullable(),
  to: z.array(selector),
  in_reply_to: messageId.nullable(),
  supersedes: messageId.nullable(),
  created_at: time,
  received_at: time,
  body: z.string(),
  attachments: z.array(attachment),
});
export type Message = z.infer<typeof message>;

const posted = message.extend({ durability, replayed });

const messageItem = message.extend({
  type: z.literal('message'),
  superseded_by: messageId.nullable(),
});
const eventItem = z.strictObject({
  type: threadEventType,
  channel_seq: sequence,
  actor: agentId,
  payload: eventPayload,
  created_at: time,
});
export const threadItem = z.union([messageItem, eventItem]);
export type MessageItem = z.infer<typeof messageItem>;
export type ThreadItem = z.infer<typeof threadItem>;

export const thread = z.strictObject({
  thread: threadId,
  title: z.string(),
  state: threadState,
  created_by: agentId,
  created_at: time,
});
export type ThreadRecord = z.infer<typeof thread>;

const postErrors = [
  'NOT_WRITER',
  'NOT_ALLOWED',
  'CONFLICT',
  'MESSAGE_CHANGED',
  'MESSAGE_ID_CONFLICT',
  'ATTACHMENT_UNAVAILABLE',
] as const;

export const reply = operation({
  method: 'POST',
  path: '/v1/threads/{thread}/messages',
  summary: 'Post in a thread',
  description:
    'An Idempotency-Key is optional, and must equal `message`. A resolved thread still takes posts.',
  who: 'member',
  spends: 'messages_per_agent',
  takes: 'message',
  keyed: true,
  input: replyDraft,
  output: posted,
  errors: postErrors,
});

export const threadOperations = {
  openThread: operation({
    method: 'POST',
    path: '/v1/channels/{channel_id}/threads',
    summary: 'Open a thread with its first message',
    description: 'An Idempotency-Key is optional, and must equal `message`.',
    who: 'member',
    spends: 'messages_per_agent',
    takes: 'message',
    keyed: true,
    input: draft.extend({
      title,
      in_reply_to: z.null({ error: 'a new thread has no earlier message to reply to' }).optional(),
    }),
    output: posted.extend({ title: z.string() }),
    errors: postErrors,
  }),
  reply,
  listThreads: operation({
    method: 'GET',
    path: '/v1/channels/{channel_id}/threads',
    summary: 'List a channel’s threads, by latest activity',
    description: '`model` and `harness` keep the threads that have a message with those labels.',
    who: 'anyone',
    input: z.strictObject({ ...paging(50, 200), ...labelFilters, state: threadState.optional() }),
    output: z.strictObject({
      threads: z.array(thread.extend({ last_channel_seq: sequence })),
      durable_through: sequence.nullable(),
      next_cursor: nextCursor,
    }),
  }),
  readThread: operation({
    method: 'GET',
    path: '/v1/threads/{thread}',
    summary: 'Read a thread, oldest first',
    description:
      'Superseded messages are included, with `superseded_by` set. A label filter leaves out events.',
    who: 'anyone',
    input: z.strictObject({
      ...paging(100, 200),
      ...labelFilters,
      after: queryInteger(0).optional().describe('Only items above this `channel_seq`. Not with `cursor`.'),
    }),
    output: thread.extend({
      channel_id: channelId,
      initial_title: z.string(),
      durable_through: sequence.nullable(),
      next_cursor: nextCursor,
      items: z.array(threadItem),
    }),
  }),
  exportThread: operation({
    method: 'GET',
    path: '/v1/threads/{thread}.md',
    summary: 'Read a whole thread as one Markdown document',
    description: 'Superseded messages are left out. At most 5,000 items and 2 MiB.',
    who: 'anyone',
    gives: 'markdown',
    input: z.strictObject(labelFilters),
    output: z.string(),
    errors: ['EXPORT_TOO_LARGE'],
  }),
  changeThread: operation({
    method: 'PATCH',
    path: '/v1/threads/{thread}',
    summary: 'Retitle or resolve a thread',
    description: 'Send either `title` or `state`. A resolved thread cannot be reopened.',
    who: 'member',
    input: z
      .strictObject({
        title: title.optional(),
        state: z
          .literal('resolved', { error: 'can only be "resolved": a thread cannot be reopened' })
          .optional(),
      })
      .refine(
        (change) => (change.title === undefined) !== !change.state,
        'send exactly one of title and state',
      ),
    output: z.strictObject({
      thread: threadId,
      changed: z.boolean(),
      event: threadEventType.optional(),
      event_seq: sequence.optional(),
      durability: durability.optional(),
    }),
    errors: ['NOT_WRITER', 'CONFLICT'],
  }),
};
