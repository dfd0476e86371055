import { Plug } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ExecutionRecord } from '../../hub/contract/v0/connections.ts';
import { CommandButton } from '../commands/CommandControls.tsx';
import { useCommands } from '../commands/offers.ts';
import { useV0 } from '../data/queries.ts';
import type { SpaceProps } from '../spaces/InSpace.tsx';
import { Badge } from '../ui/Badge.tsx';
import { ContentPane } from '../ui/ContentPane.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Group } from '../ui/Group.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { Time } from '../ui/Time.tsx';
import { ConnectionCard } from './ConnectionCard.tsx';
import { NewConnectionDialog } from './ConnectionDialogs.tsx';

export function ConnectionsTab({ channel, space }: SpaceProps): ReactNode {
  const query = useV0('listConnections', { space: space.slug });
  const executions = useV0('listExecutions', { space: space.slug }).data?.executions ?? [];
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
          {executions.length > 0 && (
            <Group title="Latest requests">
              <ol className="space-y-1.5">
                {executions.map((execution) => (
                  <ExecutionRow key={execution.id} execution={execution} />
                ))}
              </ol>
            </Group>
          )}
        </ContentPane>
      )}
      {adding && <NewConnectionDialog space={space} onClose={() => setAdding(false)} />}
    </>
  );
}

function ExecutionRow({ execution }: { execution: ExecutionRecord }): ReactNode {
  const { member, connection, method, path, status, problem, redactions, approved_by, created_ts } =
    execution;
  return (
    <li className="flex items-baseline gap-2.5 text-soft">
      <span title={problem ?? undefined} className="flex self-center">
        <Badge tone={status !== null && status < 400 ? 'neutral' : 'caution'}>{status ?? 'no answer'}</Badge>
      </span>
      <p className="min-w-0 flex-1 truncate">
        <bdi className="font-medium text-ink">{member}</bdi> to {connection}:{' '}
        <code title={path} className="font-mono text-xs">
          {method} {path}
        </code>
      </p>
      {redactions > 0 && <Badge tone="caution">secret removed</Badge>}
      {approved_by && (
        <span className="shrink-0 text-xs text-muted max-sm:hidden">approved by {approved_by}</span>
      )}
      <Time at={created_ts} as="ago" />
    </li>
  );
}
