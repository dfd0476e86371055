// A ticket holds one whole request, for one member. Spending it takes nothing more, so it can make no other.

import { conflict, invalid, notAllowed, notFound } from '../../../contract/errors.ts';
import { newId } from '../../../contract/ids.ts';
import { DAY, MINUTE } from '../../../contract/limits.ts';
import type { Attach, TicketRecord } from '../../../contract/v0/connections.ts';
import type { V0Input, V0Output } from '../../../contract/v0/operations.ts';
import type { MemberCall, TxCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import type { TxHub } from '../../base/hub.ts';
import { insertRow, updateRow } from '../../base/rows.ts';
import type { SpaceAccess } from '../../channels/spaces/authority.ts';
import { requireActive, type Space } from '../../channels/spaces/spaces.ts';
import { taskIn } from '../tasks/tasks.ts';
import { memberSpace } from './authority.ts';
import { grantFor, holdsTask } from './grants.ts';
import {
  askedTickets,
  connectionIn,
  describeTicket,
  logUse,
  pendingTickets,
  type Connection,
  type Ticket,
} from './records.ts';
import { checkLeavesCredential, headersOf, targetOf } from './requests.ts';

export const LIFETIMES = { granted: MINUTE, pending: DAY, approved: 15 * MINUTE };
const MOST_PENDING = 10;

export function requireUsable(
  call: MemberCall,
  space: Space,
  connection: Connection,
  taskId: number | null,
): void {
  requireActive(space);
  if (connection.status === 'disabled') throw conflict(`The connection ${connection.name} is disabled.`);
  if (taskId !== null && !holdsTask(call.hub, call.member.id, taskIn(call.hub, space, taskId).id))
    throw notAllowed(`You do not hold task ${taskId}.`);
}

export function requestTicket(call: TxCall, input: V0Input<'requestTicket'>): TicketRecord {
  const { hub, member } = call;
  const { method, task: task_id = null, body = null, reason = null } = input;
  const { space } = memberSpace(call, input.space);
  const connection = connectionIn(hub, space, input.connection);
  requireUsable(call, space, connection, task_id);
  if (body !== null && (method === 'GET' || method === 'HEAD'))
    throw invalid('body', `cannot be sent with ${method}`);
  const [path, headers] = [targetOf(connection.origin, input.path), headersOf(input.headers, body)];
  checkLeavesCredential(JSON.parse(connection.attach) as Attach, path, headers);

  const ticket: Ticket = {
    id: newId('tk'),
    connection_id: connection.id,
    member_id: member.id,
    task_id,
    method,
    path,
    headers: JSON.stringify(headers),
    body,
    reason,
    status: 'issued',
    decided_by: null,
    created_at: timestamp(hub.clock),
    expires_at: timestamp(hub.clock, LIFETIMES.granted),
  };
  if (!grantFor(hub, ticket)) return ask(call, connection, ticket);
  return insertTicket(hub, ticket);
}

function ask(call: TxCall, connection: Connection, ticket: Ticket): TicketRecord {
  const { hub } = call;
  const asked = hub.store.get<Ticket>(
    `SELECT * FROM tickets WHERE connection_id = @connection_id AND status IN ('pending', 'issued') AND expires_at > @created_at
       AND (status = 'pending' OR decided_by IS NOT NULL) AND member_id = @member_id AND task_id IS @task_id
       AND method = @method AND path = @path AND headers = @headers AND body IS @body`,
    { ...ticket },
  );
  if (asked) return describeTicket(hub, asked);
  if (!connection.may_ask)
    throw notAllowed(
      `No grant of yours on ${connection.name} covers that request, and it takes no others. An admin of the project can give you one.`,
    );
  if (pendingTickets(hub, connection.channel_id, ticket.member_id).length >= MOST_PENDING)
    throw conflict(`${MOST_PENDING} of your requests wait already, for approval or for you to make them.`);
  logUse(call, connection, 'ticket_requested', { ticket: ticket.id });
  return insertTicket(hub, {
    ...ticket,
    status: 'pending',
    expires_at: timestamp(hub.clock, LIFETIMES.pending),
  });
}

function insertTicket(hub: TxHub, ticket: Ticket): TicketRecord {
  insertRow(hub, 'tickets', ticket);
  return describeTicket(hub, ticket);
}

export function changeTicket(hub: TxHub, ticket: Ticket, changes: Partial<Ticket>): Ticket {
  const isSpent = changes.status === 'used' || changes.status === 'declined';
  const written = { ...changes, ...(isSpent && { headers: '{}', body: null }) };
  updateRow(hub, 'tickets', ticket.id, written);
  return { ...ticket, ...written };
}

/** Ends the tickets that a connection no longer takes. */
export function expireTicketsOf({ store, clock }: TxHub, { id, status, may_ask }: Connection): void {
  store.run(
    `UPDATE tickets SET expires_at = min(expires_at, @now)
     WHERE connection_id = @id AND (status = 'pending' AND NOT @may_ask OR status IN ('pending', 'issued') AND @status = 'disabled')`,
    { id, status, may_ask, now: timestamp(clock) },
  );
}

/** With no channel, those in every Space. */
export function deleteTicketsOf({ store }: TxHub, memberId: string, channelId: string | null = null): void {
  store.run(
    'DELETE FROM tickets WHERE member_id = ? AND connection_id IN (SELECT id FROM connections WHERE channel_id = coalesce(?, channel_id))',
    memberId,
    channelId,
  );
}

export function ticketIn(call: MemberCall, { space, isAdmin }: SpaceAccess, id: string): Ticket {
  const sql =
    'SELECT t.* FROM tickets t JOIN connections c ON c.id = connection_id WHERE t.id = ? AND channel_id = ?';
  const ticket = call.hub.store.get<Ticket>(sql, id, space.channel_id);
  if (!ticket || (ticket.member_id !== call.member.id && !isAdmin)) throw notFound('ticket');
  return ticket;
}

export function getTicket(call: MemberCall, input: V0Input<'getTicket'>): TicketRecord {
  return describeTicket(call.hub, ticketIn(call, memberSpace(call, input.space), input.ticket));
}

export function listTickets(call: MemberCall, input: V0Input<'listTickets'>): V0Output<'listTickets'> {
  const { space, isAdmin } = memberSpace(call, input.space);
  const list = input.all ? askedTickets : pendingTickets;
  return {
    tickets: list(call.hub, space.channel_id, isAdmin ? null : call.member.id)
      .slice(0, 100)
      .map((each) => describeTicket(call.hub, each)),
  };
}
