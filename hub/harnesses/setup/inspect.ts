import { causeOf } from '../../contract/reasons.ts';
import type { Environment, Harness } from '../harness.ts';
import { HARNESSES } from '../list.ts';
import { withoutWindow } from '../variables.ts';
import { commandFile, commandState } from './command.ts';
import { asInTerminal } from './environment.ts';
import { programOnPath } from './programs.ts';
import { outdatedHarnesses } from './outdated.ts';
import type { Hold, Part, Registration, State, Survey } from './registrations.ts';

/** A harness as it is on this computer. */
export interface Surveyed extends Survey {
  harness: Harness;
  /** Its program's file, if it is installed. */
  program: string | undefined;
  env: Environment;
}

export type PartReport = { part: Part; file: string } & (
  | { state: State }
  | { state: 'unreadable'; reason: string }
);

export interface Inspection {
  command: { file: string; state: State };
  /** The program is null for one that is not installed. */
  harnesses: {
    id: string;
    name: string;
    program: string | null;
    isOutdated: boolean;
    parts: PartReport[];
    holds: Hold[];
  }[];
}

export async function survey(home: string, given: Environment = withoutWindow()): Promise<Surveyed[]> {
  const env = await asInTerminal(given);
  return Promise.all(
    HARNESSES.map(async (harness) => ({
      harness,
      program: programOnPath(harness.program, env)?.file,
      env,
      ...(await harness.loadSetup())(home, env),
    })),
  );
}

export function reportOn({ part, file, state }: Registration): PartReport {
  try {
    return { part, file: file.path, state: state(file.open()) };
  } catch (error) {
    return { part, file: file.path, state: 'unreadable', reason: causeOf(error) };
  }
}

/** What is registered with each harness, and what holds its wakes. Changes nothing. */
export async function inspect(home: string, env?: Environment): Promise<Inspection> {
  return {
    command: { file: commandFile(home), state: commandState(home) },
    harnesses: (await survey(home, env)).map(({ harness, program, registrations, holds }) => ({
      id: harness.id,
      name: harness.name,
      program: program ?? null,
      isOutdated: outdatedHarnesses(home).includes(harness.id),
      parts: registrations.map(reportOn),
      holds,
    })),
  };
}
