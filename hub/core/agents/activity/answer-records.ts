import type {
  AnswerRecord,
  Prompt,
  PromptAnswer,
  PromptRequest,
} from '../../../contract/companion/prompts.ts';
import { DAY } from '../../../contract/limits.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import type { MemberCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import type { TxHub } from '../../base/hub.ts';
import { announceSeatChange } from '../../channels/changes.ts';
import { getSeat } from '../seats/seats.ts';

/** A command or an edit may hold a secret, so its text goes long before the fact that it was answered. */
const DETAIL_KEPT_FOR = 7 * DAY;
const RECORD_KEPT_FOR = 90 * DAY;

export function recordAnswer(
  hub: TxHub,
  { id, agent_id, request, queued }: Prompt,
  answer: PromptAnswer,
): void {
  const values = [
    id,
    agent_id,
    request.kind,
    queued ? 'sent' : answer.decision,
    timestamp(hub.clock),
    JSON.stringify({ request, answer }),
  ];
  hub.store.run('INSERT INTO prompt_answers VALUES (?, ?, ?, ?, ?, ?)', ...values);
  announceSeatChange(hub);
}

/** Notes in the latest record of this request whose answer the tool took. */
export function settleRecord(
  hub: TxHub,
  seatId: string,
  request: PromptRequest,
  by: 'owner' | 'terminal',
): void {
  hub.store.run(
    `UPDATE prompt_answers SET decision = iif(? = 'owner', detail ->> '$.answer.decision', 'late') WHERE rowid = (
       SELECT max(rowid) FROM prompt_answers WHERE seat_id = ? AND detail -> 'request' = json(?))`,
    by,
    seatId,
    JSON.stringify(request),
  );
  announceSeatChange(hub);
}

export function listAnswers({ hub }: MemberCall, { agent_id }: Input<'listAnswers'>): Output<'listAnswers'> {
  const rows = hub.store.all<Omit<AnswerRecord, 'detail'> & { detail: string | null }>(
    `SELECT id AS prompt, kind, decision, answered_at, iif(answered_at < ?, NULL, detail) AS detail
     FROM prompt_answers WHERE seat_id = ? ORDER BY answered_at DESC, rowid DESC LIMIT 50`,
    timestamp(hub.clock, -DETAIL_KEPT_FOR),
    getSeat(hub, agent_id).id,
  );
  return {
    answers: rows.map((row) => ({
      ...row,
      detail: JSON.parse(row.detail ?? 'null') as AnswerRecord['detail'],
    })),
  };
}

export function clearOldAnswers({ store, clock }: TxHub): void {
  store.run('DELETE FROM prompt_answers WHERE answered_at < ?', timestamp(clock, -RECORD_KEPT_FOR));
  const sql = 'UPDATE prompt_answers SET detail = NULL WHERE answered_at < ? AND detail IS NOT NULL';
  store.run(sql, timestamp(clock, -DETAIL_KEPT_FOR));
}
