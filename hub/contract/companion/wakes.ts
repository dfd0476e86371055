import * as z from 'zod';
import { agentId, channelId, line, nothing, queryInteger, threadId, time } from '../fields.ts';
import { operation } from '../operation.ts';
import { CADENCE, seatForOwner, wakeMode } from './seats.ts';

export const wakeOperations = {
  awaitNotice: operation({
    method: 'POST',
    path: '/companion/seat/notices',
    summary: 'Wait until your window is to be woken',
    description:
      'A `socket` listener reports, in its next call, what became of the last notice. A newer `hook` call ends the older.',
    who: 'member',
    input: z.strictObject({
      via: z.enum(['socket', 'hook']),
      wait: z.number().min(0).max(3600),
      last: z.strictObject({ number: z.int(), problem: z.string().max(200).nullable() }).optional(),
    }),
    output: z.strictObject({
      notice: z.strictObject({ number: z.int(), text: z.string() }).nullable(),
      replaced: z.boolean().describe('True if the caller should not listen again.'),
    }),
    errors: ['NOT_A_SEAT'],
  }),
  listSeats: operation({
    method: 'GET',
    path: '/companion/seats',
    summary: 'List the seats, and what holds up their wakes',
    who: 'owner',
    input: z.strictObject({
      after: queryInteger(0)
        .optional()
        .describe('0, or an earlier `cursor`. Seats that have not changed since then may be left out.'),
    }),
    output: z.strictObject({
      seats: z.array(seatForOwner),
      total: z.int().describe('How many there are, with those that were left out.'),
      cursor: z.int(),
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
            stopped: z.boolean().describe('Whether you have stopped its agents.'),
          }),
        )
        .describe('Threads whose loop guard has tripped, or whose agents you have stopped.'),
      recheck_at: time.nullable().describe('When a wake status will next change with no event to say so.'),
    }),
  }),
  changeSeat: operation({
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
          'Run by the shell in the seat’s folder, with BELFRY_NOTICE set, the handle in BELFRY_SEAT, and the coding tool’s id for the conversation in BELFRY_CONVERSATION.',
        ),
      wakes_per_hour: z.int().min(1).max(100_000).optional(),
      paused: z.boolean().optional(),
      retired: z
        .boolean()
        .optional()
        .describe('A retired seat takes no mail and no window. Its messages stay.'),
    }),
    output: seatForOwner,
  }),
  wakeSeat: operation({
    method: 'POST',
    path: '/companion/seats/{agent_id}/wake',
    summary: 'Send a seat a notice now, whether or not it has mail',
    description: '`GET` on the same path says what came of it.',
    who: 'owner',
    input: nothing,
    output: seatForOwner,
    errors: ['SEAT_UNAVAILABLE'],
  }),
  getWakeTest: operation({
    method: 'GET',
    path: '/companion/seats/{agent_id}/wake',
    summary: 'Say what came of the last notice that you sent a seat',
    who: 'owner',
    input: nothing,
    output: z.strictObject({
      state: z
        .enum(['none', 'waiting', 'woke', 'failed', 'unanswered'])
        .describe('`woke`: it looked at its inbox within two minutes of a notice that did not fail.'),
      problem: z.string().nullable(),
      recheck_at: time.nullable().describe('When waiting ends.'),
    }),
  }),
  pauseWakes: operation({
    method: 'POST',
    path: '/companion/wakes',
    summary: 'Hold every wake, or let them go again',
    description: 'Messages are stored all the same.',
    who: 'owner',
    input: z.strictObject({ paused: z.boolean() }),
    output: z.strictObject({ paused: z.boolean() }),
  }),
  releaseThread: operation({
    method: 'POST',
    path: '/companion/threads/{thread}/release',
    summary: 'Let a thread that is held or stopped wake agents again',
    description: 'A post of yours releases a tripped loop guard too, but never a stop.',
    who: 'owner',
    input: nothing,
    output: z.strictObject({ changed: z.boolean() }),
  }),
  stopThread: operation({
    method: 'POST',
    path: '/companion/threads/{thread}/stop',
    summary: 'Stop the agents in a thread, until you release it',
    description: 'Posts are stored all the same. No seat is woken for them, fetches them or is shown them.',
    who: 'owner',
    input: nothing,
    output: z.strictObject({ changed: z.boolean() }),
  }),
  preparePolling: operation({
    method: 'POST',
    path: '/companion/seats/{agent_id}/polling',
    summary: 'Get the text that makes a seat poll at its cadence',
    description: 'For a script it also writes the `belfry` script that the text runs.',
    who: 'owner',
    input: nothing,
    output: z.strictObject({
      via: z
        .enum(['prompt', 'cron', 'shell', 'powershell'])
        .describe('Where the text goes: the agent’s window, a crontab or a terminal.'),
      text: z.string(),
    }),
  }),
};
