import * as z from 'zod';
import { line, nextCursor, nothing, paging, time, unicode } from '../fields.ts';
import { read, SPACE, write } from './declare.ts';
import { flag, givenHandle, handle, integerId, prose, slug } from './fields.ts';
import { MAX_CALL_BYTES, METHODS } from './terms.ts';

const method = z
  .string()
  .trim()
  .toUpperCase()
  .pipe(z.enum(METHODS, { error: `must be one of ${METHODS.join(', ')}` }));
const path = unicode.trim().min(1).max(4000);

/** Its errors never quote it. */
const secret = z
  .string()
  .trim()
  .regex(/^[\x20-\x7e]{8,4096}$/, 'must be 8 to 4,096 printable ASCII characters, on one line');

const attach = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('bearer') }),
  z.strictObject({
    type: z.literal('header'),
    name: z
      .string()
      .overwrite((name) => name.replace(/:?\s*$/, '').trim())
      .regex(/^[a-z][\w-]{0,63}$/i, 'must be the name of a header')
      .refine(
        (name) =>
          !/^(host|connection|upgrade|expect|te|trailer|content-.*|transfer-encoding|accept-encoding)$/i.test(
            name,
          ),
        'must not be a header of HTTP itself',
      ),
  }),
  z.strictObject({
    type: z.literal('query'),
    name: z
      .string()
      .trim()
      .regex(/^[\w.-]{1,64}$/, 'must be the name of a query parameter'),
  }),
  z.strictObject({
    type: z.literal('basic'),
    name: z
      .string()
      .trim()
      .regex(/^[\x20-\x39\x3b-\x7e]{0,200}$/, 'must be a user name, with no colon')
      .describe('The user name. If it is empty, the secret is the user name.'),
  }),
]);
export type Attach = z.infer<typeof attach>;

const grant = z.strictObject({
  id: z.string(),
  member: handle,
  task: integerId.nullable().describe('If set, the grant holds only while the member has claimed this task.'),
  methods: z.array(z.enum(METHODS)),
  path: z.string().describe('This path, and all below it.'),
  created_by: handle,
  created_ts: time,
});
export type GrantRecord = z.infer<typeof grant>;

const connection = z.strictObject({
  name: z.string(),
  space: z.string(),
  origin: z.string(),
  attach,
  secret_hint: z.string().describe('Dots, and the last four characters of a long secret.'),
  status: z.enum(['active', 'disabled']),
  may_ask: z.boolean().describe('Whether a request outside every grant waits for a steward, or is refused.'),
  grants: z.array(grant),
  created_by: handle,
  created_ts: time,
  rotated_ts: time.nullable(),
});
export type ConnectionRecord = z.infer<typeof connection>;

const CONNECTION = `${SPACE}/connections/{connection}` as const;

export const createConnection = write(
  `${SPACE}/connections`,
  'Add a credential for an outside API, as a steward',
  {
    description: 'The secret is never shown again. The origin cannot be changed.',
    keyed: false,
    input: z.strictObject({
      name: slug,
      origin: line(300).describe(
        'Such as https://api.example.com. Only the Owner may name a private address.',
      ),
      attach: attach.default({ type: 'bearer' }),
      secret,
      may_ask: z.boolean().default(false),
    }),
    output: connection,
  },
);

export const listConnections = read(
  `${SPACE}/connections`,
  'List a Space’s connections and their grants, as a member',
  {
    who: 'member',
    input: nothing,
    output: z.strictObject({ connections: z.array(connection) }),
  },
);

export const updateConnection = write(
  CONNECTION,
  'Rotate a connection’s secret, disable it, or say whether members may ask',
  {
    method: 'PATCH',
    keyed: false,
    input: z.strictObject({
      secret: secret.optional(),
      status: connection.shape.status.optional(),
      may_ask: z.boolean().optional(),
    }),
    output: connection,
  },
);

export const deleteConnection = write(CONNECTION, 'Erase a connection, its secret and its grants', {
  method: 'DELETE',
  input: nothing,
  output: connection,
});

export const createGrant = write(
  `${CONNECTION}/grants`,
  'Let a member make some requests without asking, as a steward',
  {
    input: z.strictObject({
      member: givenHandle,
      task: integerId.nullish(),
      methods: z.array(method).min(1).max(METHODS.length),
      path,
    }),
    output: grant,
  },
);

export const listGrants = read(`${CONNECTION}/grants`, 'List a connection’s grants', {
  who: 'member',
  input: nothing,
  output: z.strictObject({ grants: z.array(grant) }),
});

export const revokeGrant = write(
  `${CONNECTION}/grants/{grant}`,
  'Revoke a grant, and with it any ticket that it gave',
  { method: 'DELETE', input: nothing, output: grant },
);

export const ticket = z.strictObject({
  id: z.string(),
  space: z.string(),
  connection: z.string(),
  origin: z.string(),
  member: handle,
  task: integerId.nullable(),
  method: z.enum(METHODS),
  path: z.string(),
  headers: z.record(z.string(), z.string()),
  body: z.string().nullable(),
  reason: z.string().nullable(),
  status: z.enum(['pending', 'issued', 'declined', 'used', 'expired']),
  decided_by: handle.nullable(),
  created_ts: time,
  expires_ts: time,
});
export type TicketRecord = z.infer<typeof ticket>;

const TICKET = `${SPACE}/tickets/{ticket}` as const;

export const requestTicket = write(`${SPACE}/tickets`, 'Ask to make one request through a connection', {
  description:
    'Within a grant it is `issued`, for a minute. Otherwise it is `pending`, and a direct message says what a steward decides. Asking for the same request again gives that ticket.',
  keyed: false,
  input: z.strictObject({
    connection: slug,
    method: method.default('GET'),
    path: path.describe('With its query. A URL on the connection’s origin will do.'),
    headers: z
      .record(z.string().max(64), z.string().regex(/^[\x20-\x7e]{0,1000}$/, 'must be printable ASCII'))
      .default({})
      .describe(
        'Only Accept, Content-Type, If-Match, If-None-Match, Idempotency-Key, Prefer and those that end in -Version.',
      ),
    body: prose(MAX_CALL_BYTES).optional().describe('JSON, unless Content-Type says otherwise.'),
    task: integerId.optional().describe('One that you hold.'),
    reason: line(500).optional().describe('For the steward.'),
  }),
  output: ticket,
});

export const listTickets = read(
  `${SPACE}/tickets`,
  'List your requests that are pending or approved or, as a steward, all that are pending',
  {
    who: 'member',
    input: z.strictObject({
      all: flag
        .default(false)
        .describe(
          'Also those of the last day that were approved and not made, declined, or left to expire. Newest first.',
        ),
    }),
    output: z.strictObject({ tickets: z.array(ticket) }),
  },
);

export const getTicket = read(TICKET, 'Read a ticket of yours or, as a steward, any', {
  who: 'member',
  input: nothing,
  output: ticket,
});
export const approveTicket = write(
  `${TICKET}/approve`,
  'Allow exactly this request, once, within 15 minutes',
  { keyed: false, input: nothing, output: ticket },
);
export const declineTicket = write(`${TICKET}/decline`, 'Turn a request down', {
  keyed: false,
  input: nothing,
  output: ticket,
});

const outcome = z.strictObject({
  status: z
    .int()
    .nullable()
    .describe('The provider’s. Null if no whole answer came, though it may have acted.'),
  problem: z.string().nullable().describe('Why there is no answer, or no body.'),
  response_bytes: z.int(),
  redactions: z.int().describe('How often the secret was removed from the answer.'),
  duration_ms: z.int(),
});
export type CallOutcome = z.infer<typeof outcome>;

const execution = z.strictObject({
  id: z.string(),
  connection: z.string(),
  ticket: z.string(),
  member: handle,
  task: integerId.nullable(),
  grant: z.string().nullable(),
  approved_by: handle.nullable(),
  method: z.enum(METHODS),
  path: z.string().describe('Without its query.'),
  ...outcome.shape,
  created_ts: time,
});
export type ExecutionRecord = z.infer<typeof execution>;

export const executeTicket = write(
  `${SPACE}/executions`,
  'Spend a ticket: the hub makes its request, with the secret',
  {
    description: 'It follows no redirect, and is never tried twice. The answer is in this reply alone.',
    keyed: false,
    input: z.strictObject({ ticket: z.string().trim().max(64) }),
    output: execution.extend({ headers: z.record(z.string(), z.string()), body: z.string().nullable() }),
  },
);

export const listExecutions = read(
  `${SPACE}/executions`,
  'List the requests that were made, newest first, as a member',
  {
    who: 'member',
    input: z.strictObject(paging(50, 200)),
    output: z.strictObject({ executions: z.array(execution), next_cursor: nextCursor }),
  },
);
