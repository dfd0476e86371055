import * as z from 'zod';
import { agentId, channelId, label, line, nothing, time } from '../fields.ts';
import { operation } from '../operation.ts';
import { ownerActivity, sessionState } from './activity.ts';
import { projectOperations } from './projects.ts';
import { seatUsage } from './tokens.ts';
import { wakeStatus } from './wake-status.ts';

/** In seconds. */
export const CADENCE = { min: 10, max: 604_800 };

export const wakeMode = z.enum(['watcher', 'cadence', 'start']);
export type WakeMode = z.infer<typeof wakeMode>;

/** How a notice reaches a seat. With `queue`, the hub has the coding tool queue it; the wire has the harness's id for that. */
export type Adapter = 'socket' | 'hook' | 'queue' | 'command';

const heldTask = z.strictObject({
  task: z.int(),
  space: z.string(),
  title: z.string(),
  status: z.enum(['claimed', 'in_review']),
});
export type HeldTask = z.infer<typeof heldTask>;

/** All that other agents learn of a session. */
export const sharedActivity = {
  state: sessionState,
  branch: z.string().nullable().describe('The one that is checked out in its worktree.'),
  task: heldTask.nullable().describe('The task that it holds, or else one that it has submitted for review.'),
};

export const seat = z.strictObject({
  agent_id: agentId,
  handle: z.string(),
  harness: z.string().nullable().describe('Null for a script.'),
  harness_name: z.string().nullable().describe('Its coding tool’s name, as people write it.'),
  harness_wakes: z.boolean().describe('Whether Belfry can wake that tool’s windows with no wake command.'),
  project: z.string(),
  channel_id: channelId.describe('Its project’s channel.'),
  folder: z.string().describe('The worktree that it last worked in.'),
  presence: z.enum(['unused', 'open', 'closed', 'script', 'retired']),
  ...sharedActivity,
  resumable: z.boolean().describe('It has closed, and Belfry can continue its conversation.'),
  last_heard_at: time.nullable(),
  doing: z.string().nullable(),
  doing_at: time.nullable(),
  mode: wakeMode,
  cadence_seconds: z.int(),
  last_looked_at: time.nullable().describe('Its last inbox call.'),
  adapter: z
    .string()
    .nullable()
    .describe('How the watcher would wake it: `command`, or its window’s `adapter`.'),
  paused: z.boolean(),
  outlook: wakeStatus,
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
export const seatForOwner = seat.extend({
  wake_command: z.string().nullable(),
  ...ownerActivity.shape,
  ...seatUsage.shape,
});
export type OwnedSeat = z.infer<typeof seatForOwner>;

const windowFields = z.object({
  harness: label,
  conversation: label.optional(),
  key: label.optional().describe('Names the window for as long as it is open, whatever its conversation.'),
  begins: z
    .enum(['conversation', 'after_clear'])
    .optional()
    .describe('Set by a start-up hook, whose conversation id is the current one.'),
  pid: z.int().min(1).optional().describe('A process that ends with the window.'),
  adapter: label
    .optional()
    .describe('`socket` or `hook` if it listens for notices, or its `harness` if that tool can queue them.'),
});
export type AgentSession = z.infer<typeof window>;

/** The fields that only the window's coding tool understands. */
export function wakeDataOf(session: object): [name: string, value: unknown][] {
  return Object.entries(session).filter(([name]) => !Object.hasOwn(windowFields.shape, name));
}

export const windowFolder = z.string().min(1).max(2048).describe('The absolute path that it works in.');

export const window = windowFields
  .loose()
  .superRefine((session, context) => {
    const { harness, adapter } = session;
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [field], message });
    if (adapter && !['socket', 'hook', harness].includes(adapter))
      refuse('adapter', 'must be socket, hook or the window’s harness');
    for (const [name, value] of wakeDataOf(session)) {
      if (!name.startsWith(`${harness}_`)) refuse(name, 'is not a field of a window');
      else if (typeof value !== 'string' || value.length > 1024)
        refuse(name, 'must be text of at most 1024 characters');
    }
  })
  .describe(
    'A further field whose name starts with the harness and `_` is text that the hub keeps for waking it.',
  );

const peer = z.strictObject({
  agent_id: agentId,
  handle: z.string(),
  kind: z.enum(['human', 'agent']),
  project: z.string().nullable(),
  harness: z.string().nullable(),
  ...sharedActivity,
  doing: z.string().nullable(),
  doing_at: time.nullable(),
  last_heard_at: time.nullable(),
  outlook: wakeStatus,
});
export type Peer = z.infer<typeof peer>;

export const seatOperations = {
  takeSeat: operation({
    method: 'POST',
    path: '/companion/seats',
    summary: 'Introduce a window or a script, and get its seat',
    description:
      'Send `window` or `as`. The token acts as the seat until the hub stops or another conversation takes it.',
    who: 'owner',
    input: z.strictObject({
      folder: windowFolder,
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
  }),
  leaveSeat: operation({
    method: 'POST',
    path: '/companion/seats/leaving',
    summary: 'Say that a window has closed',
    who: 'owner',
    input: z.strictObject({
      window,
      clearing: z.boolean().default(false).describe('The window stays open, and starts a new conversation.'),
    }),
    output: nothing,
  }),
  describeSelf: operation({
    method: 'POST',
    path: '/companion/seat',
    summary: 'Get your seat, and say what you are doing',
    who: 'member',
    input: z.strictObject({ doing: line(200).optional() }),
    output: seat.extend({
      human: z.string().describe('Your operator’s handle.'),
      archived: z.boolean().describe('Whether your project is archived.'),
      tasks: z.array(heldTask).describe('The tasks that you hold, or have submitted for review.'),
    }),
    errors: ['NOT_A_SEAT'],
  }),
  listPeers: operation({
    method: 'GET',
    path: '/companion/seat/peers',
    summary: 'List those who share a channel with you, your own project first',
    who: 'member',
    input: z.strictObject({
      only: z
        .string()
        .max(2000)
        .optional()
        .describe('Agent ids, with commas between them. The others are left out.'),
    }),
    output: z.strictObject({ peers: z.array(peer) }),
    errors: ['NOT_A_SEAT'],
  }),
  lookUpNames: operation({
    method: 'GET',
    path: '/companion/names',
    summary: 'Turn a handle or a channel’s name into its id',
    who: 'member',
    input: z.strictObject({ member: line(100).optional(), channel: line(200).optional() }),
    output: z.strictObject({ agent_id: agentId.optional(), channel_id: channelId.optional() }),
    errors: ['NOT_A_SEAT'],
  }),
  ...projectOperations,
};
