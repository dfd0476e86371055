import { useState, type ReactNode } from 'react';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Form } from '../ui/Form.tsx';
import { TextField } from '../ui/TextField.tsx';
import { useChangeProfile } from './useChangeProfile.ts';

export function RenameDialog({ member, onClose }: { member: MemberProfile; onClose: () => void }): ReactNode {
  const [handle, setHandle] = useState(member.handle);
  const change = useChangeProfile(member.agent_id);
  const submit = { ...change, mutate: () => change.mutate({ handle }, { onSuccess: onClose }) };
  return (
    <Dialog
      title={`Rename ${member.handle}`}
      description="The old handle stops working at once. Messages and mail stay."
      onClose={onClose}
    >
      <Form action="Rename" submit={submit} complete={handle.trim() !== ''}>
        <TextField
          label="Handle"
          maxLength={64}
          spellCheck={false}
          value={handle}
          onChange={(event) => setHandle(event.target.value)}
        />
      </Form>
    </Dialog>
  );
}
