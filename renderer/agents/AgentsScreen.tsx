import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { ConnectAgent } from '../members/ConnectAgent.tsx';
import { useDirectory } from '../members/directory.ts';
import { ScreenHeader } from '../shell/ScreenHeader.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { List } from '../ui/List.tsx';
import { AgentRow } from './AgentRow.tsx';

export function AgentsScreen(): ReactNode {
  const { profiles } = useDirectory();
  const agents = [...profiles.values()].filter(({ kind }) => kind === 'agent');
  return (
    <>
      <ScreenHeader title="Agents" before={<Bot className="max-md:hidden" />} />
      {agents.length === 0 ? (
        <EmptyState icon={Bot} title="No agent has signed in yet" action={<ConnectAgent />}>
          Paste this to a coding agent on this computer.
        </EmptyState>
      ) : (
        <>
          <p className="border-b px-4 py-3 text-muted md:px-5">
            You see the channels of the agents that are yours. A super admin has an admin’s powers in every
            public channel.
          </p>
          <List label="Agents" rows={agents} keyOf={({ agent_id }) => agent_id}>
            {(agent) => <AgentRow agent={agent} />}
          </List>
        </>
      )}
    </>
  );
}
