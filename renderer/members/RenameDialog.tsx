import type { ReactNode } from 'react';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import { FormDialog } from '../ui/FormDialog.tsx';
import { TextField } from '../ui/TextField.tsx';
import { useChangeProfile } from './useChangeProfile.ts';

export function RenameDialog({ member, onClose }: { member: MemberProfile; onClose: () => void }): ReactNode {
  const change = useChangeProfile(member.agent_id);
  return (
    <FormDialog
      title={`Rename ${member.handle}`}
      description="The old handle stops working at once. Messages and mail stay."
      action="Rename"
      run={({ handle }) => change.mutateAsync({ handle })}
      onClose={onClose}
    >
      <TextField
        name="handle"
        label="Handle"
        maxLength={64}
        spellCheck={false}
        defaultValue={member.handle}
        required
      />
    </FormDialog>
  );
}
