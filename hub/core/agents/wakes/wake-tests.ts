// A test of a seat's wake passes only if the seat checks its inbox soon after a notice that did not fail.

import { MINUTE } from '../../../contract/limits.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import type { MemberCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import type { TxHub } from '../../base/hub.ts';
import { getSeat, type Seat } from '../seats/seats.ts';

const TIME_LIMIT = 2 * MINUTE;

export function startWakeTest(hub: TxHub, seatId: string): void {
  hub.store.run(
    `INSERT OR REPLACE INTO wake_tests VALUES (?, 'waiting', NULL, ?)`,
    seatId,
    timestamp(hub.clock),
  );
}

export function failWakeTest(hub: TxHub, seatId: string, problem: string): void {
  const sql = `UPDATE wake_tests SET state = 'failed', problem = ? WHERE seat_id = ? AND state = 'waiting'`;
  hub.store.run(sql, problem, seatId);
}

/** The seat is checking its inbox. */
export function passWakeTest(hub: TxHub, seat: Seat): void {
  const state = hub.store.cached.value('SELECT state FROM wake_tests WHERE seat_id = ?', seat.id);
  if (seat.test_requested || state !== 'waiting') return;
  const sql = `UPDATE wake_tests SET state = 'woke' WHERE seat_id = ? AND state = 'waiting' AND sent_at > ?`;
  hub.store.run(sql, seat.id, timestamp(hub.clock, -TIME_LIMIT));
}

export function getWakeTest({ hub }: MemberCall, { agent_id }: Input<'getWakeTest'>): Output<'getWakeTest'> {
  const test = hub.store.get<Omit<Output<'getWakeTest'>, 'recheck_at'> & { sent_at: string }>(
    'SELECT state, problem, sent_at FROM wake_tests WHERE seat_id = ?',
    getSeat(hub, agent_id).id,
  );
  if (!test) return { state: 'none', problem: null, recheck_at: null };
  const { state, problem, sent_at } = test;
  const deadline = Date.parse(sent_at) + TIME_LIMIT;
  if (state !== 'waiting') return { state, problem, recheck_at: null };
  if (deadline <= hub.clock()) return { state: 'unanswered', problem, recheck_at: null };
  return { state, problem, recheck_at: new Date(deadline).toISOString() };
}
