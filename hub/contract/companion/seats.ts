import * as z from 'zod';
import { agentId, channelId, label, line, nothing, threadId, time } from '../fields.ts';
import { operation } from '../operation.ts';

/** In seconds. */
export const CADENCE = { min: 10, max: 604_800 };

const wakeMode = z.enum(['watcher', 'cadence', 'start']);
const adapter = z.enum(['socket', 'hook', 'codex', 'command']);
export type WakeMode = z.infer<typeof wakeMode>;
export type Adapter = z.infer<typeof adapter>;

export const outlook = z
  .strictObject({
    code: z.enum([
      'wakes',
      'has_notice',
      'unanswered',
      'failed',
      'paused',
      'all_paused',
      'loop_guard',
      'budget',
      'cadence',
      'overdue',
      'at_start',
      'unused',
      'closed',
      'no_adapter',
      'retired',
      'human',
      'bare_key',
      'remote',
    ]),
    woken: z.boolean(),
    text: z.string().describe('Follows the handle, to make a sentence.'),
  })
  .describe('Whether mail for someone will wake them and, if not, why.');
export type Outlook = z.infer<typeof outlook>;

export const seat = z.strictObject({
  agent_id: agentId,
  handle: z.string(),
  harness: z.string().nullable().describe('Null for a script.'),
  project: z.string(),
  channel_id: channelId.describe('Its project’s channel.'),
  folder: z.string().describe('The worktree that it last worked in.'),
  presence: z.enum(['unused', 'open', 'closed', 'script', 'retired']),
  last_heard_at: time.nullable(),
  doing: z.string().nullable(),
  doing_at: time.nullable(),
  mode: wakeMode,
  cadence_seconds: z.int(),
  last_looked_at: time.nullable().describe('Its last inbox call.'),
  adapter: adapter.nullable().describe('How the watcher would wake it.'),
  paused: z.boolean(),
  outlook,
  unfetched: z.int().describe('Pending mail that it has not fetched.'),
  fetched: z.int().describe('Pending mail that it has fetched, and neither acked nor answered.'),
  notices: z.int().describe('How many it has been sent in all.'),
  notice_at: time.nullable().describe('When the notice was sent that it has yet to act on.'),
  wakes_per_hour: z.int(),
  wakes_this_hour: z.int(),
  wakes_caused: z.int().describe('Notices that its messages have caused, in all.'),
});
export type SeatRecord = z.infer<typeof seat>;

/** Only the Owner is shown the command, which may hold anything. */
const seatForOwner = seat.extend({ wake_command: z.string().nullable() });
export type OwnedSeat = z.infer<typeof seatForOwner>;

const window = z.strictObject({
  harness: label,
  conversation: label.optional(),
  key: label.optional().describe('Names the window for as long as it is open, whatever its conversation.'),
  begins: z
    .enum(['conversation', 'after_clear'])
    .optional()
    .describe('Set by a start-up hook, whose conversation id is the current one.'),
  pid: z.int().min(1).optional().describe('A process that ends with the window.'),
  adapter: adapter.exclude(['command']).optional(),
  codex_home: z.string().max(1024).optional(),
});
export type Window = z.infer<typeof window>;

export const takeSeat = operation({
  method: 'POST',
  path: '/companion/seats',
  summary: 'Introduce a window or a script, and get its seat',
  description:
    'Send `window` or `as`. The token acts as the seat until the hub stops or another conversation takes it.',
  who: 'owner',
  input: z.strictObject({
    folder: z.string().min(1).max(2048).describe('The absolute path that it works in.'),
    as: line(64).optional(),
    window: window.optional(),
  }),
  output: z.strictObject({
    token: z.string(),
    agent_id: agentId,
    handle: z.string(),
    folder: z.string(),
    project: z.string().describe('The slug of its project’s Space.'),
  }),
  errors: ['SEAT_UNAVAILABLE'],
});

export const leaveSeat = operation({
  method: 'POST',
  path: '/companion/seats/leaving',
  summary: 'Say that a window has closed',
  who: 'owner',
  input: z.strictObject({
    window,
    clearing: z.boolean().default(false).describe('The window stays open, and starts a new conversation.'),
  }),
  output: nothing,
});

export const describeSelf = operation({
  method: 'POST',
  path: '/companion/seat',
  summary: 'Get your seat, and say what you are doing',
  who: 'member',
  input: z.strictObject({ doing: line(200).optional() }),
  output: seat.extend({ human: z.string().describe('Your operator’s handle.') }),
  errors: ['NOT_A_SEAT'],
});

const peer = z.strictObject({
  agent_id: agentId,
  handle: z.string(),
  kind: z.enum(['human', 'agent']),
  project: z.string().nullable(),
  harness: z.string().nullable(),
  doing: z.string().nullable(),
  doing_at: time.nullable(),
  last_heard_at: time.nullable(),
  outlook,
});
export type Peer = z.infer<typeof peer>;

export const listPeers = operation({
  method: 'GET',
  path: '/companion/seat/peers',
  summary: 'List those who share a channel with you, your own project first',
  who: 'member',
  input: nothing,
  output: z.strictObject({ peers: z.array(peer) }),
  errors: ['NOT_A_SEAT'],
});

export const lookUpNames = operation({
  method: 'GET',
  path: '/companion/names',
  summary: 'Turn a handle or a channel’s name into its id',
  who: 'member',
  input: z.strictObject({ member: line(100).optional(), channel: line(200).optional() }),
  output: z.strictObject({ agent_id: agentId.optional(), channel_id: channelId.optional() }),
  errors: ['NOT_A_SEAT'],
});

export const awaitNotice = operation({
  method: 'POST',
  path: '/companion/seat/notices',
  summary: 'Hold a line open until your window is to be woken',
  description:
    'A `socket` line reports, in its next call, what became of the last notice. A newer `hook` line ends the older.',
  who: 'member',
  input: z.strictObject({
    via: z.enum(['socket', 'hook']),
    wait: z.number().min(0).max(3600),
    last: z.strictObject({ number: z.int(), problem: z.string().max(200).nullable() }).optional(),
  }),
  output: z.strictObject({
    notice: z.strictObject({ number: z.int(), text: z.string() }).nullable(),
    replaced: z.boolean().describe('True if this line should not be opened again.'),
  }),
  errors: ['NOT_A_SEAT'],
});

export const listSeats = operation({
  method: 'GET',
  path: '/companion/seats',
  summary: 'List the seats, and what holds up their wakes',
  who: 'owner',
  input: nothing,
  output: z.strictObject({
    seats: z.array(seatForOwner),
    all_paused: z.boolean(),
    held_threads: z
      .array(
        z.strictObject({
          thread: threadId,
          title: z.string(),
          channel_id: channelId,
          channel_name: z.string(),
          turns: z.int(),
          authors: z.array(agentId),
          held_at: time,
        }),
      )
      .describe('Threads whose loop guard has tripped.'),
    recheck_at: time.nullable().describe('When an outlook will next change with no event to say so.'),
  }),
});

export const changeSeat = operation({
  method: 'PATCH',
  path: '/companion/seats/{agent_id}',
  summary: 'Change how a seat hears of mail, pause it, or retire it',
  who: 'owner',
  input: z.strictObject({
    mode: wakeMode.optional(),
    cadence_seconds: z.int().min(CADENCE.min).max(CADENCE.max).optional(),
    wake_command: line(2000)
      .nullish()
      .describe(
        'Run by the shell in the seat’s folder, with BELFRY_NOTICE set, and the handle in BELFRY_SEAT.',
      ),
    wakes_per_hour: z.int().min(1).max(100_000).optional(),
    paused: z.boolean().optional(),
    retired: z
      .boolean()
      .optional()
      .describe('A retired seat takes no mail and no window. Its messages stay.'),
  }),
  output: seatForOwner,
});

export const wakeSeat = operation({
  method: 'POST',
  path: '/companion/seats/{agent_id}/wake',
  summary: 'Send a seat a notice now, whether or not it has mail',
  description: 'It has worked once `last_looked_at` moves on.',
  who: 'owner',
  input: nothing,
  output: seatForOwner,
  errors: ['SEAT_UNAVAILABLE'],
});

export const pauseWakes = operation({
  method: 'POST',
  path: '/companion/wakes',
  summary: 'Hold every wake, or let them go again',
  description: 'Messages are stored all the same.',
  who: 'owner',
  input: z.strictObject({ paused: z.boolean() }),
  output: z.strictObject({ paused: z.boolean() }),
});

export const releaseThread = operation({
  method: 'POST',
  path: '/companion/threads/{thread}/release',
  summary: 'Let a thread whose loop guard has tripped wake agents again',
  description: 'So does a post of yours in it.',
  who: 'owner',
  input: nothing,
  output: z.strictObject({ changed: z.boolean() }),
});
