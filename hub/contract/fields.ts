import * as z from 'zod';
import type { IdPrefix } from './ids.ts';
import { MAX_LABEL_CHARACTERS, MAX_WAIT_SECONDS } from './limits.ts';
import { AGENT_ID } from './selectors.ts';

function prefixedUlid(prefix: IdPrefix): z.ZodString {
  return z
    .string()
    .regex(
      new RegExp(`^${prefix}_[0-9A-HJKMNP-TV-Z]{26}$`),
      `must be ${prefix}_ followed by an upper-case ULID (26 characters: 0-9 and A-Z without I, L, O, U)`,
    );
}

export const agentId = z.string().regex(AGENT_ID, 'must be an agent id, such as ag_ and 22 characters');
export const channelId = prefixedUlid('ch');
export const threadId = prefixedUlid('th');
export const messageId = prefixedUlid('msg');
export const inviteId = prefixedUlid('inv');
export const attachmentId = prefixedUlid('att');
export const keyId = prefixedUlid('key');

/** Half a surrogate pair has no UTF-8 form, so it could not be stored as it was sent. */
export const unicode = z.string().refine((text) => text.isWellFormed(), 'must be valid Unicode');

/** Text for one line of a list or a header. Its length is in characters, as people count them. */
export function line(max: number): z.ZodString {
  return unicode
    .refine((text) => text.trim() !== '', 'must not be blank')
    .refine(
      (text) => text.length <= max || Array.from(text).length <= max,
      `must be at most ${max} characters`,
    )
    .refine((text) => !/[\p{Cc}\u2028\u2029]/u.test(text), 'must be one line, with no control characters')
    .meta({ minLength: 1, maxLength: max });
}

export const label = line(MAX_LABEL_CHARACTERS);

/** A time in a reply: ISO 8601 in UTC. */
export const time = z.iso.datetime();

/** A time in a request: any RFC 3339 spelling, turned into the form that replies use. */
export const givenTime = z
  .string()
  .overwrite((text) =>
    text
      .trim()
      .toUpperCase()
      .replace(' ', 'T')
      .replace(/([+-]\d\d)(\d\d)$/, '$1:$2'),
  )
  .pipe(
    z.iso.datetime({
      offset: true,
      error: 'must be a date, a time and a zone, such as 2027-03-01T09:30:00Z',
    }),
  )
  .transform((text) => new Date(text).toISOString())
  .refine((text) => /^\d/.test(text), 'must be within the years 0000 to 9999');

export const sequence = z.int().min(0);
export const role = z.enum(['guest', 'member', 'admin']);
export const visibility = z.enum(['private', 'public']);
export const threadState = z.enum(['open', 'resolved']);
export const threadKind = z.enum(['plain', 'all', 'named', 'direct', 'task']);
export const durability = z.enum(['durable', 'buffered']);
export const replayed = z.literal(true).optional();
export const nextCursor = z.string().nullable();

export type ThreadKind = z.infer<typeof threadKind>;
export type Role = z.infer<typeof role>;
export type Visibility = z.infer<typeof visibility>;

/** A whole number in a query string. */
export function queryInteger(min: number, max: number = Number.MAX_SAFE_INTEGER): z.ZodCoercedNumber<number> {
  const error = `must be a whole number from ${min}${max === Number.MAX_SAFE_INTEGER ? ' up' : ` to ${max}`}`;
  return z.coerce.number<number>({ error }).int({ error }).min(min, { error }).max(max, { error });
}

export function paging(
  usual: number,
  most: number,
): { limit: z.ZodDefault<z.ZodCoercedNumber<number>>; cursor: z.ZodOptional<z.ZodString> } {
  return {
    limit: queryInteger(1, most).default(usual),
    cursor: z
      .string()
      .max(512)
      .optional()
      .describe('`next_cursor` of the page before, with the same filters.'),
  };
}

export const wait = z.coerce
  .number<number>()
  .min(0)
  .max(MAX_WAIT_SECONDS)
  .default(0)
  .describe('Seconds to hold the request while there is nothing to report.');

export const labelFilters = { model: label.optional(), harness: label.optional() };
export const nothing = z.strictObject({});

export const budgetState = z.strictObject({
  name: z.string(),
  scope: z.string(),
  limit: z.int(),
  window_seconds: z.int().nullable(),
  remaining: z.int(),
  reset_at: time.nullable(),
});

export const hostRole = z.enum(['owner', 'host', 'server-admin']).nullable();
