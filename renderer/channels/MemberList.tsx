import type { ReactNode } from 'react';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { useMembers } from '../data/channel-queries.ts';
import { useIsListed } from '../data/listed.ts';
import { AddAgent } from '../spaces/AddAgent.tsx';
import { List } from '../ui/List.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { MemberRow } from './MemberRow.tsx';
import { OwnRole } from './OwnRole.tsx';

export function MemberList({ channel }: { channel: ChannelSummary }): ReactNode {
  const members = useMembers(channel.channel_id);
  const isListed = useIsListed();
  if (!members.data) return <NotLoaded what="the members" query={members} />;
  const everyone = members.data;
  return (
    <>
      {channel.role && channel.role !== 'admin' && <OwnRole channel={channel} members={everyone} />}
      {channel.space && channel.can_post && <AddAgent slug={channel.space} members={everyone} />}
      <List
        label="Members"
        rows={everyone.filter(({ agent_id }) => isListed(agent_id))}
        keyOf={({ agent_id }) => agent_id}
      >
        {(member) => <MemberRow channel={channel} member={member} everyone={everyone} />}
      </List>
    </>
  );
}
