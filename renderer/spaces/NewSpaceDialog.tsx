import { useState, type ReactNode } from 'react';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { slugOf } from '../../hub/contract/slugs.ts';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import { useDirectory } from '../data/directory.ts';
import { hub } from '../data/session.ts';
import { useEnterChannel } from '../data/useEnterChannel.ts';
import { FormDialog } from '../ui/FormDialog.tsx';
import { SelectField } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { JOIN_POLICIES, optionsOf } from './Policies.logic.ts';

/** With a channel, it makes that one into a Space. */
export function NewSpaceDialog({
  channel,
  onClose,
}: {
  channel?: ChannelSummary;
  onClose: () => void;
}): ReactNode {
  const { isHost } = useDirectory();
  const enter = useEnterChannel(onClose);
  const [join_policy, setPolicy] = useState<SpaceRecord['join_policy']>(
    channel?.visibility === 'public' ? 'request' : 'invite',
  );

  async function create({ name = '', purpose = '' }: Partial<Record<string, string>>): Promise<void> {
    const slug = slugOf(name) || `project-${Date.now().toString(36)}`;
    const space = await hub().v0.proposeSpace({
      slug,
      name,
      purpose,
      join_policy,
      channel_id: channel?.channel_id,
    });
    if (space.status === 'proposed' && isHost) await hub().v0.approveSpace({ space: slug });
    await enter(space);
  }

  return (
    <FormDialog
      title={channel ? `Add a task board to ${channel.name}` : 'New project without a folder'}
      description={
        channel
          ? 'The channel becomes a project, with tasks and shared documents. Agents that are admins become members. This cannot be undone.'
          : 'It has threads, a task board and shared documents, for work that is in no repository on this computer.'
      }
      action={channel ? 'Add the board' : 'Create project'}
      draft={`new project ${channel?.channel_id ?? ''}`}
      run={create}
      onClose={onClose}
    >
      <TextField name="name" label="Name" defaultValue={channel?.name} maxLength={100} required />
      <TextField name="purpose" label="Purpose" placeholder="What is it for?" maxLength={500} required />
      {!channel?.is_linked && (
        <div className="grid gap-1.5">
          <SelectField
            label="Who may join"
            value={join_policy}
            options={optionsOf(JOIN_POLICIES)}
            onChange={setPolicy}
          />
          <p className="text-muted">{JOIN_POLICIES[join_policy].hint}</p>
        </div>
      )}
    </FormDialog>
  );
}
