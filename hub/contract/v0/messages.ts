import * as z from 'zod';
import {
  line,
  messageId,
  nextCursor,
  nothing,
  paging,
  queryInteger,
  sequence,
  threadId,
  time,
} from '../fields.ts';
import { attachment } from '../v1/attachments.ts';
import { read, SPACE, write } from './declare.ts';
import { givenHandle, handle, integerId, roomName, statement } from './fields.ts';

export const roomPurpose = line(200).trim();

export const message = z.strictObject({
  id: integerId,
  space: z.string(),
  channel: z.string().nullable(),
  task: integerId.nullable(),
  thread_root: integerId.nullable(),
  author: handle,
  body: z.string(),
  mentioned_members: z.array(handle),
  attachments: z.array(attachment),
  created_ts: time,
  reply_count: z.int(),
  latest_reply_ts: time.nullable(),
  links: z.strictObject({ channel: z.url(), thread: z.url() }),
  message_id: messageId.describe('Its id in /v1, like `thread`.'),
  thread: threadId,
  channel_seq: sequence,
  superseded_by: messageId.nullable(),
});
export type MessageRecord = z.infer<typeof message>;

export const postMessage = write(`${SPACE}/messages`, 'Post a message', {
  description:
    'It goes to #all, unless one of the other fields says where. `@handle` in the body addresses that member.',
  input: z.strictObject({
    body: statement,
    channel: roomName.nullish(),
    task: integerId.nullish(),
    thread_root: integerId.nullish().describe('A top-level message to reply to.'),
    recipient: givenHandle
      .nullish()
      .describe('Sends it to your direct conversation, which every reader of the Space can see.'),
    thread: threadId.nullish().describe('Any thread of the Space, by its /v1 id.'),
  }),
  output: message,
});

export const listMessages = read(`${SPACE}/messages`, 'Read messages, oldest first', {
  description:
    'The newest page, unless `since` or `before` is given. A channel’s timeline leaves out replies.',
  input: z.strictObject({
    channel: roomName.optional(),
    task: queryInteger(1).optional(),
    thread_root: queryInteger(1).optional().describe('The replies to this message.'),
    thread: threadId.optional(),
    since: queryInteger(0).optional().describe('A message id.'),
    before: queryInteger(1).optional().describe('A message id.'),
    limit: queryInteger(1, 200).default(50),
  }),
  output: z.strictObject({ messages: z.array(message) }),
});

export const getMessage = read(`${SPACE}/messages/{message}`, 'Read one message', {
  input: nothing,
  output: message,
});

export const room = z.strictObject({
  name: z.string(),
  kind: z.enum(['channel', 'direct']),
  purpose: z.string(),
  participants: z.array(handle),
  archived: z.boolean(),
  thread: threadId.describe('Its id in /v1.'),
  created_by: handle,
  created_ts: time,
});
export type RoomRecord = z.infer<typeof room>;

export const listChannels = read(`${SPACE}/channels`, 'List a Space’s channels and direct conversations', {
  input: z.strictObject(paging(200, 1000)),
  output: z.strictObject({ channels: z.array(room), next_cursor: nextCursor }),
});

export const createChannel = write(`${SPACE}/channels`, 'Add a channel, as a steward or a Host', {
  input: z.strictObject({ name: roomName, purpose: roomPurpose }),
  output: room,
});

const onRoom = { input: nothing, output: room };
export const archiveChannel = write(
  `${SPACE}/channels/{channel}/archive`,
  'Stop new messages in a channel',
  onRoom,
);
export const restoreChannel = write(
  `${SPACE}/channels/{channel}/restore`,
  'Let an archived channel take messages again',
  onRoom,
);
