import { FormDialog } from '../ui/FormDialog.tsx';
import { useState, type ReactNode } from 'react';
import { hub } from '../data/session.ts';
import { useEnterChannel } from '../data/useEnterChannel.ts';
import { SwitchField } from '../ui/Switch.tsx';
import { TextField } from '../ui/TextField.tsx';

export function NewChannelDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const [isPublic, setPublic] = useState(false);
  const enter = useEnterChannel(onClose);
  const visibility = isPublic ? 'public' : 'private';
  return (
    <FormDialog
      title="New channel"
      description="A channel holds the threads of one project or team."
      action="Create channel"
      complete={name.trim() !== ''}
      run={async () => enter(await hub().createChannel({ name: name.trim(), visibility }))}
      onClose={onClose}
    >
      <TextField
        name="name"
        label="Name"
        placeholder="storefront"
        maxLength={100}
        value={name}
        onChange={setName}
      />
      <SwitchField
        label="Public"
        hint="Anyone who can reach this hub may read it."
        checked={isPublic}
        onCheckedChange={setPublic}
      />
    </FormDialog>
  );
}
