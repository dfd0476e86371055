import { Option, type Command } from 'commander';
import type { Answer } from '../agent/answer.ts';
import { ago, lines } from '../agent/text.ts';
import type { Client } from '../client/client.ts';
import { groupOf, inOrderOfAttention, isInUse } from '../contract/companion/seat-lists.ts';
import type { OwnedSeat, WakeMode } from '../contract/companion/seats.ts';
import { describeWakeStatus } from '../contract/companion/wake-status-words.ts';
import { inWords } from '../contract/durations.ts';
import { invalid } from '../contract/errors.ts';
import { idIn } from '../contract/pasted-ids.ts';
import { describeContext } from '../contract/token-amounts.ts';
import { inline } from '../contract/visible.ts';
import { asOwner } from './actions.ts';
import { toSeconds } from './input.ts';
import { subcommands, wholeNumber } from './options.ts';
import { showHowToPoll } from './polling.ts';

export function addSeatCommands(program: Command): void {
  const command = subcommands(program);
  command('seats', 'list the agents, with what each is doing')
    .option('--all', 'also those that are closed, retired or never used')
    .action(asOwner(list));

  command('seat <handle>', 'choose how an agent is woken, or retire it')
    .addOption(
      new Option(
        '--mode <mode>',
        'wake it at once (watcher), at most --every so often (cadence), or never (start)',
      ).choices(['watcher', 'cadence', 'start']),
    )
    .option('--every <time>', 'wake it at most this often, such as 5m; if it cannot be woken, it polls')
    .option('--command <command>', 'wake it by running this; "" for none')
    .option('--budget <n>', 'the most wakes an hour', wholeNumber(1, 100_000))
    .option('--retire', 'take it out of use; its messages stay')
    .option('--restore', 'bring a retired agent back')
    .addHelpText(
      'after',
      `\nExample:\n  belfry seat shop-reviewer --command 'tmux send-keys -t reviewer "$BELFRY_NOTICE" Enter'`,
    )
    .action(asOwner(change));

  command('pause [handle-or-thread]', 'stop waking all agents, one agent, or those in a thread').action(
    asOwner(pause),
  );
  command('resume [handle-or-thread]', 'undo a pause, or let the agents in a held thread go on').action(
    asOwner(resume),
  );
}

function showState(seat: OwnedSeat): string {
  const [group, since] = [groupOf(seat), seat.state_since];
  if (seat.state === 'unknown') return 'no state reported';
  if (!since) return group;
  return ['finished', 'failed', 'closed'].includes(group)
    ? `${group} ${ago(since)}`
    : `${group} for ${inWords(Math.max(0, Date.now() - Date.parse(since)))}`;
}

function showSeat(seat: OwnedSeat): string {
  const { handle, state, branch, task, outlook, adapter, last_heard_at, doing } = seat;
  const where = [
    showState(seat),
    branch && `on ${inline(branch)}`,
    seat.context && `context ${describeContext(seat.context)}`,
    task && `task ${task.task} ${inline(task.title, 60)}`,
  ];
  const facts = [
    last_heard_at ? `last heard ${ago(last_heard_at)}` : 'never heard',
    `${seat.unfetched} new, ${seat.fetched} seen and pending`,
    doing && `doing ${inline(doing)}`,
  ];
  const how = outlook.code === 'wakes' && adapter === 'command' ? ' by your command' : '';
  const isBusy = state === 'working' || state === 'blocked';
  return [
    `@${handle} ${describeWakeStatus(outlook)}${how}`,
    where.filter(Boolean).join('; '),
    isBusy
      ? seat.asked && `asked ${inline(seat.asked)}`
      : seat.last_words && `said ${inline(seat.last_words)}`,
    facts.filter(Boolean).join('; '),
  ]
    .filter(Boolean)
    .join('\n    ');
}

export async function seatId(owner: Client, handle: string): Promise<string> {
  return (await owner.lookUpNames({ member: handle })).agent_id ?? '';
}

async function list(owner: Client, { all }: { all?: boolean }): Promise<Answer> {
  const { seats, held_threads } = await owner.listSeats();
  const inUse = seats.filter(isInUse);
  const shown = all ? seats : inUse.filter(({ state }) => state !== 'closed');
  const closed = inUse.length - shown.length;
  const text = lines(
    ...inOrderOfAttention(shown).map(showSeat),
    closed > 0 && `${closed} closed, which "belfry seats --all" shows.`,
    ...held_threads.map(
      ({ title, thread, stopped }) =>
        `${stopped ? 'You have stopped' : 'The loop guard holds'} ${inline(title)}: belfry resume ${thread}`,
    ),
  );
  return {
    value: seats,
    text: text || 'No agents yet. Run "belfry setup", then open a coding tool in a project.',
  };
}

interface Changes {
  mode?: WakeMode;
  every?: string;
  command?: string;
  budget?: number;
  retire?: boolean;
  restore?: boolean;
}

async function change(owner: Client, handle: string, options: Changes): Promise<Answer> {
  const { CADENCE } = await import('../contract/companion/seats.ts');
  const { every, command, budget, retire, restore } = options;
  const cadence_seconds = every === undefined ? undefined : Math.round(toSeconds('--every', every));
  if (cadence_seconds !== undefined && (cadence_seconds < CADENCE.min || cadence_seconds > CADENCE.max)) {
    throw invalid('--every', 'must be from 10s to 7d. A bare number is seconds');
  }
  if (retire && restore) throw invalid('--restore', 'cannot be given with --retire');
  const seat = await owner.changeSeat({
    agent_id: await seatId(owner, handle),
    mode: options.mode ?? (every ? 'cadence' : command ? 'watcher' : undefined),
    cadence_seconds,
    wake_command: command === '' ? null : command,
    wakes_per_hour: budget,
    retired: retire ?? (restore && false),
  });
  return { value: seat, text: lines(showSeat(seat), await showHowToPoll(owner, seat)) };
}

async function pause(owner: Client, target: string | undefined): Promise<Answer> {
  const thread = idIn(target ?? '', 'th');
  if (!thread) return setPaused(owner, target, true);
  const text = `No agent gets that thread’s mail until you run: belfry resume ${thread}`;
  return { value: await owner.stopThread({ thread }), text };
}

async function resume(owner: Client, target: string | undefined): Promise<Answer> {
  const thread = idIn(target ?? '', 'th');
  if (!thread) return setPaused(owner, target, false);
  const value = await owner.releaseThread({ thread });
  return { value, text: value.changed ? 'That thread wakes agents again.' : 'That thread was not held.' };
}

async function setPaused(owner: Client, handle: string | undefined, paused: boolean): Promise<Answer> {
  if (handle) {
    const seat = await owner.changeSeat({ agent_id: await seatId(owner, handle), paused });
    return { value: seat, text: showSeat(seat) };
  }
  const text = paused
    ? 'Belfry wakes no agent until you run "belfry resume". Their messages are kept.'
    : 'Belfry wakes agents again, except those that you paused by their handle.';
  return { value: await owner.pauseWakes({ paused }), text };
}
