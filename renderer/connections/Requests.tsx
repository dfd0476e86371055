import type { ReactNode } from 'react';
import type { ExecutionRecord, TicketRecord } from '../../hub/contract/v0/connections.ts';
import { hub } from '../data/session.ts';
import { ActionButton } from '../ui/ActionButton.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Group } from '../ui/Group.tsx';
import { Time } from '../ui/Time.tsx';
import { WholeRequest } from './WholeRequest.tsx';

export function WaitingRequests({
  tickets,
  mayDecide,
}: {
  tickets: TicketRecord[];
  mayDecide: boolean;
}): ReactNode {
  if (tickets.length === 0) return null;
  return (
    <Group title={mayDecide ? 'Waiting for you' : 'Waiting for an admin'} count={tickets.length}>
      <ul className="card divide-y">
        {/* Oldest first, so that a new one never moves under the pointer. */}
        {tickets.toReversed().map((ticket) => {
          const address = { space: ticket.space, ticket: ticket.id };
          return (
            <li key={ticket.id} className="grid grid-cols-1 gap-2 px-4 py-3">
              <div className="flex items-baseline gap-2.5">
                <p className="min-w-0 flex-1 wrap-anywhere text-soft">
                  <bdi className="font-medium text-ink">{ticket.member}</bdi> asks to call {ticket.connection}
                  . {ticket.reason && <bdi>“{ticket.reason}”</bdi>}
                </p>
                <Time at={ticket.created_ts} as="ago" />
              </div>
              <WholeRequest ticket={ticket} />
              {mayDecide && (
                <div className="flex justify-end gap-2">
                  <ActionButton run={() => hub().v0.declineTicket(address)}>Decline</ActionButton>
                  <ActionButton tone="primary" run={() => hub().v0.approveTicket(address)}>
                    Allow once
                  </ActionButton>
                </div>
              )}
            </li>
          );
        })}
      </ul>
    </Group>
  );
}

interface LatestRequestsProps {
  executions: ExecutionRecord[];
  /** Those that were asked for and not made. */
  tickets: TicketRecord[];
}

export function LatestRequests({ executions, tickets }: LatestRequestsProps): ReactNode {
  const requests = [...executions, ...tickets].toSorted((one, other) =>
    other.created_ts.localeCompare(one.created_ts),
  );
  if (requests.length === 0) return null;
  return (
    <Group title="Latest requests">
      <ol className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2.5 gap-y-1.5">
        {requests.map((request) => (
          <RequestRow key={request.id} request={request} />
        ))}
      </ol>
    </Group>
  );
}

interface Outcome {
  badge: string | number;
  isWell: boolean;
  note: string | null;
}

function outcomeOf(request: ExecutionRecord | TicketRecord): Outcome {
  if ('ticket' in request) {
    const { status, problem, approved_by } = request;
    const note = problem ?? (approved_by && `approved by ${approved_by}`);
    return { badge: status ?? 'no answer', isWell: status !== null && status < 400, note };
  }
  const { status, decided_by } = request;
  if (status === 'declined')
    return { badge: 'declined', isWell: false, note: decided_by && `declined by ${decided_by}` };
  const note = decided_by
    ? `approved by ${decided_by}, and not ${status === 'issued' ? 'yet ' : ''}made`
    : 'nobody decided';
  return { badge: status === 'issued' ? 'approved' : 'expired', isWell: status === 'issued', note };
}

function RequestRow({ request }: { request: ExecutionRecord | TicketRecord }): ReactNode {
  const { member, connection, method, path, created_ts } = request;
  const { badge, isWell, note } = outcomeOf(request);
  return (
    <li className="col-span-2 grid grid-cols-subgrid items-baseline text-soft">
      <span className="flex">
        <Badge tone={isWell ? 'neutral' : 'caution'}>{badge}</Badge>
      </span>
      <div className="flex flex-wrap items-baseline gap-x-2.5">
        <p className="min-w-0 flex-1 basis-56 truncate">
          <bdi className="font-medium text-ink">{member}</bdi> to {connection}:{' '}
          <code title={path} className="font-mono text-xs">
            {method} {path}
          </code>
        </p>
        {'redactions' in request && request.redactions > 0 && <Badge tone="caution">secret removed</Badge>}
        {note && <span className="text-xs wrap-anywhere text-muted">{note}</span>}
        <Time at={created_ts} as="ago" />
      </div>
    </li>
  );
}
