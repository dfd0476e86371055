// What a Space's members can do when the person whom they need is not there.

import { useState, type ReactNode } from 'react';
import { whomToInvite } from '../../hub/contract/host-advice.ts';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import { useMembers } from '../data/channel-queries.ts';
import { may } from '../data/device.ts';
import { useDirectory } from '../data/directory.ts';
import { hub } from '../data/session.ts';
import { Button } from '../ui/Button.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { Note } from '../ui/Note.tsx';
import { SelectField } from '../ui/Select.tsx';
import type { SpaceProps } from './InSpace.tsx';
import { useMissingHosts } from './useMissingHosts.ts';

export function MissingHostNote({ space }: { space: SpaceRecord }): ReactNode {
  const hosts = useMissingHosts(space);
  if (!hosts) return null;
  return (
    <div className="py-6">
      <Note>
        Only the Owner or a Host can close tasks, pin, and choose the review policy. {whomToInvite(hosts)}
      </Note>
    </div>
  );
}

export function SuspendedProposer({ channel, space }: SpaceProps): ReactNode {
  const { profiles, isHost, handle: me } = useDirectory();
  const members = useMembers(space.channel_id).data ?? [];
  const hosts = useMissingHosts(space);
  const [chosen, choose] = useState<string>();
  if (!members.some(({ handle, agent_id }) => handle === space.steward && profiles.get(agent_id)?.revoked))
    return null;

  const humans = members.filter(({ agent_id, role }) => {
    const profile = profiles.get(agent_id);
    return role !== 'guest' && profile?.kind === 'human' && !profile.revoked;
  });
  const first = humans.find(({ handle }) => handle === me) ?? humans[0];
  const mayReplace = (isHost || channel.role === 'admin') && may('v0.replaceProposer');
  const advice = !mayReplace
    ? `An admin, the Owner or a Host can name another.${hosts ? ` To bring in one of the last two, invite @${hosts[0]}.` : ''}`
    : first
      ? 'Only a proposer can change who may join, or demote an admin.'
      : 'Once another person has joined, you can name them in their place.';
  return (
    <Note caution>
      <p>
        This project’s proposer, @{space.steward}, is suspended. {advice}
      </p>
      {mayReplace && first && (
        <Button className="text-ink" onClick={() => choose(first.handle)}>
          Replace the proposer…
        </Button>
      )}
      {chosen && (
        <FormDialog
          title="Replace the proposer?"
          description={`If @${space.steward} is reinstated, they come back as an admin.`}
          action="Replace"
          run={() => hub().v0.replaceProposer({ space: space.slug, handle: chosen })}
          onClose={() => choose(undefined)}
        >
          <div>
            <SelectField
              label="New proposer"
              value={chosen}
              options={humans.map(({ handle }) => [handle, `@${handle}`])}
              onChange={choose}
            />
          </div>
        </FormDialog>
      )}
    </Note>
  );
}
