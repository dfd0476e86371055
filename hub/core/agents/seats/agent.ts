import type { WakeMode } from '../../../contract/companion/seats.ts';
import type { TxHub } from '../../base/hub.ts';
import { updateSeatRow } from './updating.ts';

const WAKES_PER_HOUR = 120;

/** A row of `seats`: what lasts from one conversation to the next, with the Owner's settings. */
export interface Agent {
  id: string;
  project: string;
  /** Null for a script. */
  harness: string | null;
  mode: WakeMode;
  cadence_seconds: number;
  cadence_since: string | null;
  wake_command: string | null;
  wakes_per_hour: number;
  paused: 0 | 1;
  /** How many notices it has been sent, and how many its messages have caused. */
  notices: number;
  wakes_caused: number;
}

export function insertAgent(hub: TxHub, id: string, project: string, harness: string | null): void {
  const sql = 'INSERT INTO seats (id, project, harness, wakes_per_hour) VALUES (?, ?, ?, ?)';
  hub.store.run(sql, id, project, harness, WAKES_PER_HOUR);
}

export function updateAgent(hub: TxHub, agent: Agent, changes: Partial<Agent>): void {
  updateSeatRow(hub, 'seats', agent, changes);
}

/** Counts a notice for the agent and for the author of the mail, and returns its number. */
export function countNotice(hub: TxHub, agent: Agent, authorId: string | null): number {
  hub.store.run('UPDATE seats SET notices = notices + 1 WHERE id = ?', agent.id);
  hub.store.run('UPDATE seats SET wakes_caused = wakes_caused + 1 WHERE id = ?', authorId);
  return ++agent.notices;
}
