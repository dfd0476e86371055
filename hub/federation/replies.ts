// What the hub takes from another server's replies: only fields that the published API describes, and none
// unchecked. A fault in one message's text or labels is mended, so that it cannot block the channel.
import * as z from 'zod';
import {
  agentId,
  attachmentId,
  channelId,
  givenTime,
  inviteId,
  messageId,
  role,
  sequence,
  threadId,
  threadState,
} from '../contract/fields.ts';
import {
  MAX_ATTACHMENTS,
  MAX_BODY_BYTES,
  MAX_LABEL_CHARACTERS,
  MAX_RECIPIENTS,
  MAX_TITLE_CHARACTERS,
} from '../contract/limits.ts';
import { distinct, isSelector } from '../contract/selectors.ts';

/** One line of at most `length` characters, or empty. */
function tidy(text: string, length: number): string {
  const line = text
    .slice(0, 2 * length)
    .toWellFormed()
    .replace(/[\p{Cc}\u2028\u2029]/gu, ' ');
  const kept = Array.from(line).slice(0, length).join('');
  return kept.trim() && kept;
}

const line = (length: number, otherwise: string): z.ZodType<string> =>
  z
    .string()
    .transform((text) => tidy(text, length) || otherwise)
    .catch(otherwise);
const label = z
  .string()
  .transform((text): string | null => tidy(text, MAX_LABEL_CHARACTERS) || null)
  .catch(null);
const orNull = <Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> => schema.nullable().catch(null);

/** Rows that are not understood are left out. */
function rows<Row>(row: z.ZodType<Row>, most = 200): z.ZodType<Row[]> {
  return z
    .array(orNull(row))
    .max(most)
    .transform((all) => all.filter((each) => each !== null));
}

const body = z
  .string()
  .min(1)
  .transform((text) => {
    const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MAX_BODY_BYTES));
    return text.slice(0, read).toWellFormed();
  });

const cursor = z.string().max(2048).nullable();
const durable = { durable_through: sequence.nullable() };
const durability = z.enum(['durable', 'buffered']).catch('buffered');

export const refusal = z.object({
  error: z.object({
    code: z.string().regex(/^[A-Z_]{1,64}$/),
    message: line(300, 'It gave no reason.'),
    retryable: z.boolean().catch(false),
    remedies: rows(
      z.object({ action: z.string(), until: orNull(givenTime), url: orNull(z.string().max(2048)) }),
    ).catch([]),
  }),
});

export const signedIn = z.object({ agent_id: agentId, token: z.string().regex(/^[\x21-\x7e]{1,2048}$/) });
export const identity = z.object({ software: z.string().catch('') });
export const joined = z.object({ channel_id: channelId });
export const creation = z.object({ status: z.enum(['created', 'absent']) });
export const anything = z.unknown();

export const channels = z.object({
  channels: rows(z.object({ channel_id: channelId, name: line(100, 'Unnamed'), role: orNull(role) })),
  next_cursor: cursor,
});

export const members = z.object({
  members: rows(
    // Another Belfry's members may have only a handle.
    z
      .object({ agent_id: agentId, name: label, handle: label, role })
      .transform(({ name, handle, ...row }) => ({ ...row, name: name ?? handle })),
  ),
  next_cursor: cursor,
});

export const events = z.object({
  events: rows(z.object({ channel_seq: sequence, type: z.string() })),
  next_after: sequence.nullable(),
});

export const threads = z.object({
  threads: rows(z.object({ thread: threadId, last_channel_seq: sequence })),
  next_cursor: cursor,
  ...durable,
});

const file = z.object({
  attachment_id: attachmentId,
  name: line(255, 'file').transform((name) => name.replace(/^\.|[/\\]/g, '_')),
  media_type: z
    .string()
    .regex(/^[\x20-\x7e]{1,255}$/)
    .catch('application/octet-stream'),
  size: z.int().min(0),
  sha256: z
    .string()
    .toLowerCase()
    .regex(/^[0-9a-f]{64}$/),
});
export type UpstreamFile = z.infer<typeof file>;

const worker = orNull(z.object({ job: label, harness: label }));
const selector = z.union([agentId.transform((family) => ({ family })), z.unknown().refine(isSelector)]);

const item = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('message'),
    message: messageId,
    channel_seq: sequence,
    author: agentId,
    author_worker: worker,
    model: label,
    harness: label,
    to: rows(selector, MAX_RECIPIENTS)
      .catch([])
      .transform((all) => distinct(all.filter(isSelector))),
    in_reply_to: orNull(messageId),
    supersedes: orNull(messageId),
    received_at: orNull(givenTime),
    body,
    attachments: rows(file, MAX_ATTACHMENTS).catch([]),
  }),
  z.object({ type: z.enum(['thread_retitled', 'thread_resolved']), channel_seq: sequence, actor: agentId }),
]);
export type Item = z.infer<typeof item>;

export const thread = z.object({
  thread: threadId,
  channel_id: channelId,
  title: line(MAX_TITLE_CHARACTERS, 'Untitled'),
  state: threadState,
  items: rows(item),
  next_cursor: cursor,
});

export const posted = z.object({
  thread: threadId,
  channel_seq: sequence,
  author_worker: worker,
  durability,
});
export const changed = z.object({ changed: z.boolean(), event_seq: sequence.optional(), durability });
export const uploaded = z.object({ attachment_id: attachmentId });

export const invite = z.object({
  invite_id: inviteId,
  kind: z.enum(['addressed', 'link']),
  role,
  mode: z.enum(['agent', 'browser']),
  expires_at: orNull(givenTime),
  max_uses: orNull(z.int()),
  proof: z.enum(['none', 'secret']).catch('none'),
  warnings: rows(line(300, '')).catch([]),
  event_seq: sequence,
  url: z.string().max(2048).optional(),
  code: z
    .string()
    .regex(/^[\d-]{12,15}$/)
    .optional()
    .catch(undefined),
  secret: line(256, '').optional(),
});

/** Another Belfry's inbox. */
export const heads = z.object({ memberships: rows(z.object({ channel_id: channelId, head: sequence })) });
