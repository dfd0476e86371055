import { uptime } from 'node:os';
import type { Adapter, SeatRecord } from '../../../contract/companion/seats.ts';
import { SECOND } from '../../../contract/limits.ts';
import { isRunning } from '../../../processes.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { updateSeatRow } from './updating.ts';

/** A row of `seat_sessions`: the conversation that has a seat, and its window. */
export interface Session {
  id: string;
  folder: string;
  presence: SeatRecord['presence'] | 'clearing';
  /** The harness and its id for the conversation. Until a window has had the seat, the seat's own id. */
  conversation: string;
  /** The end of the log when the conversation took the seat, and when its window last closed. */
  taken_at_event: number;
  left_at_event: number;
  window_key: string | null;
  pid: number | null;
  adapter: Exclude<Adapter, 'command'> | null;
  /** JSON: what the coding tool needs in order to wake the window. Only its harness knows the fields. */
  wake_data: string | null;
  last_heard_at: string | null;
  doing: string | null;
  doing_at: string | null;
  /** For its next inbox call. */
  note: string | null;
}

export function insertSession(hub: TxHub, id: string, folder: string, presence: 'unused' | 'script'): void {
  const sql = 'INSERT INTO seat_sessions (id, folder, presence, conversation) VALUES (?, ?, ?, ?)';
  hub.store.run(sql, id, folder, presence, id);
}

export function updateSession(hub: TxHub, session: Session, changes: Partial<Session>): void {
  updateSeatRow(hub, 'seat_sessions', session, changes);
}

/** "Last heard" is only this exact, so that most calls write nothing. */
const HEARD_PRECISION = 30 * SECOND;

export function noteHeard<Row extends Session>(hub: TxHub, session: Row): Row {
  if ((session.last_heard_at ?? '') < timestamp(hub.clock, -HEARD_PRECISION))
    updateSession(hub, session, { last_heard_at: timestamp(hub.clock) });
  return session;
}

const BOOTED_AT = Date.now() - uptime() * SECOND;

/** A window that was killed, or lost to a restart of the computer, never said that it closed. */
export function presenceOf(hub: Hub, { id, presence, last_heard_at, pid }: Session): SeatRecord['presence'] {
  if (presence !== 'open' && presence !== 'clearing') return presence;
  if (hub.wakeListeners.find(id, 'socket')) return 'open';
  const gone = Date.parse(last_heard_at ?? '') < BOOTED_AT || (pid !== null && !isRunning(pid));
  return gone ? 'closed' : 'open';
}
