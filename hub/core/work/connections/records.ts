import { ApiError } from '../../../contract/errors.ts';
import type { SpaceEventType } from '../../../contract/events.ts';
import type { ConnectionRecord, TicketRecord } from '../../../contract/v0/connections.ts';
import type { TxCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub } from '../../base/hub.ts';
import { logInSpace, spaceOf, type Space } from '../../channels/spaces/spaces.ts';
import { handleOf } from '../../identity/members.ts';

/** A row of `connections`. */
export interface Connection extends Pick<ConnectionRecord, 'name' | 'origin' | 'status'> {
  id: string;
  channel_id: string;
  attach: string;
  sealed: string;
  hint: string;
  may_ask: number;
  created_by: string;
  created_at: string;
  rotated_at: string | null;
}

/** A row of `tickets`. */
export interface Ticket extends Pick<TicketRecord, 'id' | 'method' | 'path' | 'body' | 'reason'> {
  connection_id: string;
  member_id: string;
  task_id: number | null;
  status: Exclude<TicketRecord['status'], 'expired'>;
  decided_by: string | null;
  headers: string;
  created_at: string;
  expires_at: string;
}

export function connectionOf({ store }: Hub, ticket: Ticket): Connection {
  return store.get('SELECT * FROM connections WHERE id = ?', ticket.connection_id) as Connection;
}

export function describeTicket(hub: Hub, ticket: Ticket): TicketRecord {
  const { id, method, path, body, reason, status, decided_by, expires_at } = ticket;
  const { name, origin, channel_id } = connectionOf(hub, ticket);
  const isOver = (status === 'pending' || status === 'issued') && expires_at <= timestamp(hub.clock);
  return {
    id,
    space: spaceOf(hub, channel_id).slug,
    connection: name,
    origin,
    member: handleOf(hub, ticket.member_id),
    task: ticket.task_id,
    method,
    path,
    headers: JSON.parse(ticket.headers) as TicketRecord['headers'],
    body,
    reason,
    status: isOver ? 'expired' : status,
    decided_by: decided_by && handleOf(hub, decided_by),
    created_ts: ticket.created_at,
    expires_ts: expires_at,
  };
}

/** Those that wait for a steward, oldest first. For one member, also theirs that are approved and not yet used. */
export function pendingTickets(hub: Hub, channelId: string, memberId: string | null = null): Ticket[] {
  return hub.store.all(
    `SELECT t.* FROM connections c CROSS JOIN tickets t ON connection_id = c.id
     WHERE channel_id = @channelId AND t.status IN ('pending', 'issued') AND expires_at > @now
       AND iif(@memberId IS NULL, t.status = 'pending', member_id = @memberId AND (t.status = 'pending' OR decided_by IS NOT NULL))
     ORDER BY t.rowid`,
    { channelId, memberId, now: timestamp(hub.clock) },
  );
}

/** The latest that were put to an admin and not made, newest first. With no member, everyone's. */
export function askedTickets({ store }: Hub, channelId: string, memberId: string | null): Ticket[] {
  return store.all(
    `SELECT t.* FROM connections c CROSS JOIN tickets t ON connection_id = c.id
     WHERE channel_id = ? AND member_id = coalesce(?, member_id)
       AND (t.status IN ('pending', 'declined') OR (t.status = 'issued' AND decided_by IS NOT NULL))
     ORDER BY t.rowid DESC LIMIT 100`,
    channelId,
    memberId,
  );
}

export function connectionIn({ store }: Hub, { channel_id }: Space, name: string): Connection {
  const found = store.get<Connection>(
    'SELECT * FROM connections WHERE channel_id = ? AND name = ?',
    channel_id,
    name.trim().toLowerCase(),
  );
  if (found) return found;
  const names = store.values<string>(
    'SELECT name FROM connections WHERE channel_id = ? ORDER BY name',
    channel_id,
  );
  throw new ApiError(
    'NOT_FOUND',
    `This project has no such connection. It has ${names.join(', ') || 'none'}.`,
  );
}

export function logUse(
  call: TxCall,
  { channel_id, name }: Connection,
  type: SpaceEventType,
  facts: object = {},
): void {
  logInSpace(call, channel_id, type, { subject: `connection:${name}`, payload: { name, ...facts } });
}
