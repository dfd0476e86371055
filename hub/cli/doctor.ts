import { setTimeout as pause } from 'node:timers/promises';
import type { Answer } from '../agent/answer.ts';
import { showWakeStatus } from '../agent/text.ts';
import type { Client } from '../client/client.ts';
import { ownerClient, reachHub } from '../client/local.ts';
import type { OwnedSeat } from '../contract/companion/seats.ts';
import type { WakeStatus } from '../contract/companion/wake-status.ts';
import { inWords } from '../contract/durations.ts';
import { EXIT } from '../contract/exit-codes.ts';
import { SECOND } from '../contract/limits.ts';
import { ExplainedError, reasonOf } from '../contract/reasons.ts';
import { inline } from '../contract/visible.ts';
import { findHarness } from '../harnesses/list.ts';
import { checkInterfaces } from '../harnesses/setup/interfaces.ts';
import { inspect, type Inspection } from '../harnesses/setup/inspect.ts';
import { agentShellMark } from '../harnesses/variables.ts';
import { dataFolder } from '../paths.ts';
import { refuseAgents } from './actions.ts';
import { bugReport } from './bug-report.ts';
import { toSeconds } from './input.ts';
import { Failure } from './output.ts';
import { seatId } from './seats.ts';

interface Check {
  status: 'ok' | 'note' | 'problem';
  about: string;
  finding: string;
  mend?: string;
}

const SETUP = 'Run "belfry setup", then restart the window.';
const OUTDATED = {
  finding: 'was set up by an earlier release. Mail works, but Belfry sees less of what its agents do',
  mend: 'Click Update in the app’s Needs you, or run "belfry setup". Then restart its windows.',
};
const PARTS = {
  mcp: 'the MCP server',
  hooks: 'the hooks',
  plugin: 'the plugin',
  approval: 'the pre-approval of the tools',
};

/** Follows the way that a wake takes: the hub, each harness's settings, each window. */
export async function doctor(options: { wake?: string; timeout: string; report?: boolean }): Promise<Answer> {
  if (options.report && options.wake)
    throw new Failure('USAGE', '--report and --wake do not go together.', EXIT.usage);
  if (options.report) return bugReport(dataFolder());
  if (options.wake) refuseAgents('belfry doctor --wake');
  const timeoutMs = toSeconds('--timeout', options.timeout) * SECOND;
  const home = dataFolder();
  const checks: Check[] = [];
  const hub = await reachHub(home).catch((error: Error) => {
    const mend = 'Run "belfry serve" to see the whole error.';
    checks.push({ status: 'problem', about: 'Hub', finding: reasonOf(error), mend });
  });
  if (hub) checks.push({ status: 'ok', about: 'Hub', finding: `answers at ${hub.url}, for ${home}` });
  checks.push(...checkSetup(await inspect(home)));
  checks.push(...(await checkInterfaces()));
  if (hub) {
    const owner = ownerClient(hub);
    checks.push(...(await checkSeats(owner)));
    if (options.wake) checks.push(await testWake(owner, options.wake, timeoutMs));
  }

  const text = checks.map(({ status, about, finding, mend }) => {
    return `${status.padEnd(8)}${about}: ${finding}${mend ? `\n        ${mend}` : ''}`;
  });
  if (checks.some(({ status }) => status === 'problem')) process.exitCode = EXIT.failed;
  return { value: checks, text: text.join('\n') };
}

function checkSetup({ command, harnesses }: Inspection): Check[] {
  const installed = harnesses.filter(({ program }) => program);
  if (installed.length === 0) {
    const finding = `none found of ${harnesses.map(({ name }) => name).join(', ')}`;
    return [
      { status: 'note', about: 'Coding tools', finding, mend: 'Install one, then run "belfry setup".' },
    ];
  }
  const script: Check =
    command.state === 'present'
      ? { status: 'ok', about: 'Command', finding: command.file }
      : { status: 'problem', about: 'Command', finding: `${command.file} is ${command.state}`, mend: SETUP };
  return [script, ...installed.flatMap(checkHarness)];
}

function checkHarness({ name: about, isOutdated, parts, holds }: Inspection['harnesses'][number]): Check[] {
  const faults = parts.flatMap((report): Check[] => {
    if (report.state === 'present') return [];
    if (isOutdated && report.state !== 'unreadable' && report.part !== 'mcp' && report.part !== 'approval')
      return [{ status: 'note', about, ...OUTDATED }];
    const finding = `${PARTS[report.part]} in ${report.file}: ${'reason' in report ? report.reason : report.state}`;
    return [
      { status: 'problem', about, finding, mend: 'reason' in report ? `Mend that file. ${SETUP}` : SETUP },
    ];
  });
  const connected: Check = {
    status: 'ok',
    about,
    finding: `has ${parts.map(({ part }) => PARTS[part]).join(', ')}`,
  };
  return [
    ...(faults.length > 0 ? faults : [connected]),
    ...holds.map(({ file, text }): Check => ({
      status: 'note',
      about,
      finding: text,
      mend: `That is set in ${file}.`,
    })),
  ];
}

function mendFor({ handle, outlook }: OwnedSeat): string | undefined {
  const retry = `"belfry doctor --wake ${handle}" sends another notice.`;
  const mends: Record<WakeStatus['code'], string | null> = {
    unanswered: `Look at its window: answer any dialog there, or type anything. ${retry}`,
    failed: `Mend that, or restart its window. ${retry}`,
    paused: `Run "belfry resume ${handle}".`,
    all_paused: 'Run "belfry resume".',
    budget: `"belfry seat ${handle} --budget N" raises it.`,
    overdue: 'Look at its window, and remind it to call inbox.',
    unused: 'Open it in that project, and type anything.',
    closed: 'Open or resume a window in that project.',
    no_adapter: `Have it call wait, or run "belfry seat ${handle}" with --command or --every.`,
    not_told: `"belfry seat ${handle}" prints what makes it poll.`,
    token_budget: 'Raise the project’s daily token budget, or wait for tomorrow.',
    blocked: 'Answer its prompt, in the app or in its window.',
    turn_failed: 'Look at the error in its window.',
    wakes: null,
    working: null,
    next_wake: null,
    between_waits: null,
    stopped: null,
    has_notice: null,
    loop_guard: null,
    cadence: null,
    at_start: null,
    retired: null,
    human: null,
    bare_key: null,
    remote: null,
  };
  return mends[outlook.code] ?? undefined;
}

/** It gives no prompt or error text, since an agent may run it. */
function checkState({ handle, state, state_since, failure, presence, harness }: OwnedSeat): Check[] {
  const about = `@${handle}`;
  const lasted = inWords(Math.max(SECOND, Date.now() - Date.parse(state_since ?? '') || 0));
  if (state === 'blocked') {
    const mend = 'Answer it in the app, with "belfry needs" and "belfry answer", or in its window.';
    return [{ status: 'problem', about, finding: `has been blocked on a prompt for ${lasted}`, mend }];
  }
  if (state === 'failed') {
    const cause = agentShellMark()
      ? ''
      : failure?.code === 'usage_limit'
        ? ' on a usage limit'
        : ' on an API error';
    return [
      {
        status: 'problem',
        about,
        finding: `failed${cause} ${lasted} ago`,
        mend: 'Look at its window, and prompt it again.',
      },
    ];
  }
  const why = state === 'unknown' && presence === 'open' && findHarness(harness)?.observing?.whySilent;
  if (!why) return [];
  const mend = `Restart its window. If that does not help, ${why}. Mail is not affected.`;
  return [{ status: 'note', about, finding: 'does not report its state or prompts', mend }];
}

async function checkSeats(owner: Client): Promise<Check[]> {
  const { seats, held_threads } = await owner.listSeats();
  const checks = seats
    .filter(({ presence }) => presence !== 'retired')
    .map((seat): Check => {
      const { handle, outlook, unfetched } = seat;
      const mend = mendFor(seat);
      const broken = unfetched > 0 || ['unanswered', 'failed', 'overdue'].includes(outlook.code);
      const finding = `${showWakeStatus(outlook)}${unfetched > 0 ? ` (${unfetched} waiting)` : ''}`;
      return { status: !mend ? 'ok' : broken ? 'problem' : 'note', about: `@${handle}`, finding, mend };
    });
  const held = held_threads
    .filter(({ stopped }) => !stopped)
    .map(({ title, thread, turns }): Check => {
      // The thread may be in a channel that this agent is not in.
      const finding = `holds the wakes of ${agentShellMark() ? 'a thread' : inline(title)}, after ${turns} turns with no human`;
      const mend = `Post there, or run "belfry resume ${thread}".`;
      return { status: 'problem', about: 'Loop guard', finding, mend };
    });
  return [...checks, ...seats.flatMap(checkState), ...held];
}

/** Only the agent's own inbox call proves that a wake worked. */
async function testWake(owner: Client, handle: string, timeoutMs: number): Promise<Check> {
  const about = 'Test wake';
  const started = Date.now();
  try {
    const { agent_id, handle: name } = await owner.wakeSeat({ agent_id: await seatId(owner, handle) });
    for (;;) {
      await pause(100);
      const { state, problem } = await owner.getWakeTest({ agent_id });
      const took = inWords(Math.max(SECOND, Date.now() - started));
      if (state === 'woke')
        return { status: 'ok', about, finding: `@${name} woke, and looked within ${took}` };
      if (state === 'failed') throw new ExplainedError(`@${name} could not be woken: ${problem}`);
      if (state !== 'unanswered' && Date.now() - started < timeoutMs) continue;
      const finding = `@${name} was ${state === 'none' ? 'not ' : ''}sent the notice, and has not looked in ${took}`;
      const mend = 'Look at its window: it may be busy, or showing a dialog.';
      return { status: 'problem', about, finding, mend };
    }
  } catch (error) {
    return { status: 'problem', about, finding: reasonOf(error) };
  }
}
