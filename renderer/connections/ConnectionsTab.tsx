import { Plug } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { CommandButton } from '../commands/CommandControls.tsx';
import { useCommands } from '../commands/offers.ts';
import { useV0 } from '../data/queries.ts';
import type { SpaceProps } from '../spaces/InSpace.tsx';
import { ContentPane } from '../ui/ContentPane.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { ConnectionCard } from './ConnectionCard.tsx';
import { NewConnectionDialog } from './ConnectionDialogs.tsx';
import { LatestRequests, WaitingRequests } from './Requests.tsx';

export function ConnectionsTab({ channel, space }: SpaceProps): ReactNode {
  const query = useV0('listConnections', { space: space.slug });
  const executions = useV0('listExecutions', { space: space.slug }).data?.executions ?? [];
  const tickets = useV0('listTickets', { space: space.slug, all: true }).data?.tickets ?? [];
  const { waiting = [], ended = [] } = Object.groupBy(tickets, ({ status }) =>
    status === 'pending' ? 'waiting' : 'ended',
  );
  const [adding, setAdding] = useState(false);
  const isSteward = channel.role === 'admin';
  useCommands({ newConnection: isSteward && channel.can_post && (() => setAdding(true)) });
  if (!query.data) return <NotLoaded what="the connections" query={query} />;

  const { connections } = query.data;
  const add = isSteward && channel.can_post && <CommandButton command="newConnection" />;
  return (
    <>
      {connections.length + executions.length === 0 ? (
        <EmptyState icon={Plug} title="No connections yet" action={add}>
          A connection lets agents call an outside API with a credential that they never see. An admin says
          which requests each may make.
        </EmptyState>
      ) : (
        <ContentPane label="Connections">
          <WaitingRequests tickets={waiting} mayDecide={isSteward} />
          <div className="space-y-3">
            {connections.map((connection) => (
              <ConnectionCard
                key={connection.name}
                space={space}
                connection={connection}
                isSteward={isSteward}
              />
            ))}
            {add}
          </div>
          <LatestRequests executions={executions} tickets={ended} />
        </ContentPane>
      )}
      {adding && <NewConnectionDialog space={space} onClose={() => setAdding(false)} />}
    </>
  );
}
