import { ApiError, conflict, notAllowed } from '../../../contract/errors.ts';
import { newId } from '../../../contract/ids.ts';
import type { CallOutcome, ExecutionRecord } from '../../../contract/v0/connections.ts';
import type { V0Input, V0Output } from '../../../contract/v0/operations.ts';
import type { MemberCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import { END, pager } from '../../base/cursors.ts';
import { transact, type Hub } from '../../base/hub.ts';
import { append } from '../../base/log.ts';
import { commit } from '../../base/receipts.ts';
import { insertRow } from '../../base/rows.ts';
import { handleOf } from '../../identity/members.ts';
import { memberSpace } from './authority.ts';
import { callProvider } from './gateway.ts';
import { grantFor } from './grants.ts';
import { connectionOf, describeTicket, logUse, type Connection, type Ticket } from './records.ts';
import { REMOVED } from './scrubbing.ts';
import { deleteDiscardedSoon, secretOf } from './storage/secrets.ts';
import { changeTicket, requireUsable, ticketIn } from './tickets.ts';

/** A row of `executions`. */
interface Execution extends Pick<ExecutionRecord, 'id' | 'connection' | 'ticket' | 'method' | 'path'> {
  channel_id: string;
  member_id: string;
  task_id: number | null;
  grant_id: string | null;
  approved_by: string | null;
  created_at: string;
  outcome: string;
}

/** What stays on record if the hub stops before an answer comes. */
const UNFINISHED: CallOutcome = {
  status: null,
  problem: 'No answer is on record.',
  response_bytes: 0,
  redactions: 0,
  duration_ms: 0,
};

function describeExecution(hub: Hub, execution: Execution): ExecutionRecord {
  const { id, connection, ticket, method, path, approved_by } = execution;
  return {
    id,
    connection,
    ticket,
    member: handleOf(hub, execution.member_id),
    task: execution.task_id,
    grant: execution.grant_id,
    approved_by: approved_by && handleOf(hub, approved_by),
    method,
    path,
    ...(JSON.parse(execution.outcome) as CallOutcome),
    created_ts: execution.created_at,
  };
}

/** All that allowed the ticket must still hold. */
function spendable(
  call: MemberCall,
  input: V0Input<'executeTicket'>,
): { ticket: Ticket; connection: Connection; grant: ReturnType<typeof grantFor> } {
  const { hub, member } = call;
  const access = memberSpace(call, input.space);
  const ticket = ticketIn(call, access, input.ticket);
  if (ticket.member_id !== member.id)
    throw notAllowed('Only the member who asked for a ticket can spend it.');
  const connection = connectionOf(hub, ticket);
  requireUsable(call, access.space, connection, ticket.task_id);
  const { status } = describeTicket(hub, ticket);
  if (status !== 'issued')
    throw conflict(
      status === 'pending'
        ? 'This ticket waits for a human’s approval.'
        : `This ticket is ${status}. Ask for another.`,
    );
  const grant = ticket.decided_by ? undefined : grantFor(hub, ticket);
  if (!grant && !ticket.decided_by) throw notAllowed('The grant that gave this ticket no longer holds.');
  return { ticket, connection, grant };
}

/** The ticket is spent on disk before anything is sent, so no crash or race can send its request twice. */
export async function executeTicket(
  call: MemberCall,
  input: V0Input<'executeTicket'>,
): Promise<V0Output<'executeTicket'>> {
  const { hub, member } = call;
  const { connection, ticket } = spendable(call, input);
  const secret = await secretOf(hub, connection).catch((error: unknown) => {
    throw error instanceof ApiError ? new ApiError(error.code, `${error.message} Nothing was sent.`) : error;
  });
  deleteDiscardedSoon(hub);

  const execution = await commit(call, (tx): Execution => {
    const { grant } = spendable(tx, input);
    changeTicket(tx.hub, ticket, { status: 'used' });
    const row = {
      id: newId('ex'),
      channel_id: connection.channel_id,
      connection: connection.name,
      ticket: ticket.id,
      member_id: member.id,
      task_id: ticket.task_id ?? grant?.task_id ?? null,
      grant_id: grant?.id ?? null,
      approved_by: ticket.decided_by,
      method: ticket.method,
      path: ticket.path.replace(/\?.*/, '').replaceAll(secret, REMOVED),
      created_at: timestamp(tx.hub.clock),
      outcome: JSON.stringify(UNFINISHED),
    };
    insertRow(tx.hub, 'executions', row);
    logUse(tx, connection, 'ticket_used', { ticket: ticket.id, execution: row.id });
    return row;
  });

  const { headers, body, ...answered } = await callProvider(
    hub.env,
    connection,
    ticket,
    secret,
    connection.created_by === hub.ownerId,
  );
  const outcome = JSON.stringify(answered);
  // The provider has acted, so its answer goes to the caller even if the disk will not take the record.
  await transact(hub, (tx) => {
    tx.store.run('UPDATE executions SET outcome = ? WHERE id = ?', outcome, execution.id);
    append(tx, { type: 'execution_ended', channelId: connection.channel_id, actorId: member.id });
  }).catch(hub.report);
  return { ...describeExecution(hub, { ...execution, outcome }), headers, body };
}

export function listExecutions(
  call: MemberCall,
  input: V0Input<'listExecutions'>,
): V0Output<'listExecutions'> {
  const { hub } = call;
  const { channel_id } = memberSpace(call, input.space).space;
  const { last = END, fetch, page } = pager(input, 'executions', channel_id);
  const sql =
    'SELECT rowid, * FROM executions WHERE channel_id = ? AND rowid < ? ORDER BY rowid DESC LIMIT ?';
  const { rows, next_cursor } = page(
    hub.store.all<Execution & { rowid: number }>(sql, channel_id, last, fetch),
    (row) => row.rowid,
  );
  return { executions: rows.map((row) => describeExecution(hub, row)), next_cursor };
}
