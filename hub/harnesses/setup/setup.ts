import type { Output } from '../../contract/operations.ts';
import { causeOf } from '../../contract/reasons.ts';
import type { Environment } from '../harness.ts';
import { commandFile, commandState, removeCommand, writeCommand } from './command.ts';
import { reportOn, survey, type Surveyed } from './inspect.ts';
import { readRecord, writeRecord } from './record.ts';
import type { Part, Registration } from './registrations.ts';
import { actionFor, carryOut, type Action } from './steps.ts';

export interface SetupOptions {
  remove?: boolean;
  /** The ids of the harnesses to connect. All by default. Removal is always of all, since they share one script. */
  only?: string[];
  /** This process's by default. */
  env?: Environment;
}

/** What set-up will do, or has done. */
export type Plan = Output<'setUp'>;
export type HarnessPlan = Plan['harnesses'][number];
export type Change = HarnessPlan['changes'][number];

const VERBS = { add: ['Add', 'to'], update: ['Update', 'in'], remove: ['Remove', 'from'] } as const;
const PARTS: Record<Part, string> = {
  mcp: 'Belfry’s MCP server',
  hooks: 'Belfry’s hooks',
  plugin: 'Belfry’s plugin',
  approval: 'the pre-approval of Belfry’s MCP tools',
};

/** Goes through what a harness needs. A file that fails stops nothing else. */
async function planHarness(
  found: Surveyed,
  removing: boolean,
  act?: (registration: Registration, action: Action) => Promise<void>,
): Promise<HarnessPlan> {
  const { id, name, npmPackage, wake } = found.harness;
  const installed = found.program !== undefined;
  const changes: Change[] = [];
  const problems: HarnessPlan['problems'] = [];
  // Removal also cleans up after a harness that has since been uninstalled.
  const due = removing ? found.registrations.toReversed() : found.registrations.filter(() => installed);

  for (const registration of due) {
    const file = registration.file.path;
    if (problems.some((problem) => problem.file === file)) continue;
    try {
      const action = actionFor(registration, removing);
      if (!action) continue;
      await act?.(registration, action);
      const [verb, preposition] = VERBS[action];
      changes.push({ action, file, text: `${verb} ${PARTS[registration.part]} ${preposition}` });
    } catch (error) {
      problems.push({ file, reason: causeOf(error) });
    }
  }
  const holds = installed && !removing ? found.holds : [];
  const next = changes.length > 0 ? nextSteps(found, removing) : null;
  const install_command = `npm install -g ${npmPackage}`;
  return { id, name, installed, install_command, wakes: wake !== undefined, changes, problems, holds, next };
}

function nextSteps({ harness, advice }: Surveyed, removing: boolean): string {
  const restart = `Restart any open ${harness.name} windows.`;
  if (removing) return restart;
  const unwoken = !harness.wake && 'Mail does not wake them: ask them to check their inbox.';
  return [restart, advice, unwoken].filter(Boolean).join(' ');
}

function commandToWrite(home: string, found: Surveyed[]): Change | null {
  const state = commandState(home);
  if (state === 'present' || !found.some(({ program }) => program)) return null;
  const action = state === 'missing' ? 'add' : 'update';
  return { action, file: commandFile(home), text: 'Write the script that they will run, at' };
}

/** The script stays while a file that was left alone may still name it. */
function commandToRemove(home: string, harnesses: HarnessPlan[]): Change | null {
  if (commandState(home) === 'missing' || harnesses.some(({ problems }) => problems.length > 0)) return null;
  return { action: 'remove', file: commandFile(home), text: 'Delete the script that they ran, at' };
}

function among(found: Surveyed[], ids: string[] | undefined): Surveyed[] {
  return found.filter(({ harness }) => ids?.includes(harness.id) ?? true);
}

function isConnected({ program, registrations }: Surveyed): boolean {
  const parts = registrations.map(reportOn);
  return program !== undefined && parts.some(({ part, state }) => part === 'mcp' && state === 'present');
}

function recordConnected(home: string, found: Surveyed[]): void {
  const record = readRecord(home);
  const connected = found.filter(isConnected);
  for (const { harness, registrations } of connected)
    if (registrations.every((each) => reportOn(each).state === 'present'))
      record.versions[harness.id] = harness.setupVersion ?? 1;
  writeRecord(home, { ...record, connected: connected.map(({ harness }) => harness.id) });
}

/** A backup holds neither the script nor set-up's record. This makes both again, if a harness still names this data folder. */
export async function recoverSetup(home: string, env?: Environment): Promise<void> {
  if (commandState(home) !== 'missing') return;
  const found = await survey(home, env);
  const parts = found.flatMap(({ registrations }) => registrations.map(reportOn));
  if (!parts.some(({ part, state }) => part !== 'approval' && state === 'present')) return;
  writeCommand(home);
  recordConnected(home, found);
}

/** What `apply` would do. Changes nothing. */
export async function plan(home: string, { remove = false, only, env }: SetupOptions = {}): Promise<Plan> {
  const found = await survey(home, env);
  const harnesses = await Promise.all(
    among(found, remove ? undefined : only).map((one) => planHarness(one, remove)),
  );
  return { command: remove ? commandToRemove(home, harnesses) : commandToWrite(home, found), harnesses };
}

/** Connects the installed harnesses to the hub of a data folder, or disconnects them. Returns what it did. */
export async function apply(home: string, { remove = false, only, env }: SetupOptions = {}): Promise<Plan> {
  const found = await survey(home, env);
  // The script comes first and goes last, so that no harness ever names one that is missing.
  const written = remove ? null : commandToWrite(home, found);
  if (written) writeCommand(home);

  const harnesses = await Promise.all(
    among(found, remove ? undefined : only).map((one) =>
      planHarness(one, remove, (registration, action) => carryOut(home, one, registration, action)),
    ),
  );
  recordConnected(home, found);

  const removed = remove ? commandToRemove(home, harnesses) : null;
  if (removed) removeCommand(home);
  return { command: written ?? removed, harnesses };
}
