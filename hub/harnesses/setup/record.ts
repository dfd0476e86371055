import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../../write-atomically.ts';

/**
 * The parts of a file that were there but empty when set-up filled them, by path, each with the text it
 * had. Removal puts these back, and drops any other part that it leaves empty.
 */
export type Empties = Record<string, string>;

/** What set-up remembers. It holds none of the harnesses' settings, which may be secret. */
export interface SetupRecord {
  connected: string[];
  /** The `setupVersion` that each harness was last brought up to in full. */
  versions: Record<string, number>;
  empties: Record<string, Empties>;
}

const FILE = 'setup.json';

/** A lost record costs little: the next set-up rebuilds it from the harnesses' own files. */
export function readRecord(home: string): SetupRecord {
  const blank = { connected: [], versions: {}, empties: {} };
  try {
    return { ...blank, ...(JSON.parse(readFileSync(join(home, FILE), 'utf8')) as Partial<SetupRecord>) };
  } catch {
    return blank;
  }
}

export function writeRecord(home: string, record: SetupRecord): void {
  const file = join(home, FILE);
  const empties = Object.entries(record.empties).filter(([, parts]) => Object.keys(parts).length > 0);
  if (record.connected.length === 0 && empties.length === 0) return rmSync(file, { force: true });
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const text = JSON.stringify({ ...record, empties: Object.fromEntries(empties) }, null, 2);
  writeAtomically(file, `${text}\n`, { mode: 0o600 });
}

/** The ids of the harnesses that set-up has connected. */
export function connectedHarnesses(home: string): string[] {
  return readRecord(home).connected;
}
