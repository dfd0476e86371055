import { FormDialog } from '../ui/FormDialog.tsx';
import type { ChannelDialogProps } from '../data/channel-queries.ts';
import { useState, type ReactNode } from 'react';
import { DEFAULT_SERVER } from '../../hub/contract/invitations.ts';
import { hub } from '../data/session.ts';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Note } from '../ui/Note.tsx';
import { notify } from '../ui/Notices.tsx';
import { SwitchField } from '../ui/Switch.tsx';
import { TextField } from '../ui/TextField.tsx';
import { hostOf } from './queries.ts';

export function PublishDialog({ channel: { channel_id, name }, onClose }: ChannelDialogProps): ReactNode {
  const [server, setServer] = useState(hostOf(DEFAULT_SERVER));
  const [history, setHistory] = useState(false);
  return (
    <FormDialog
      title={`Publish ${name}`}
      description="It becomes a private channel on that server, to which you can invite others."
      action="Publish"
      complete={server.trim() !== ''}
      run={() => hub().publishChannel({ channel_id, server, history })}
      onClose={onClose}
    >
      <TextField name="server" label="Server" spellCheck={false} value={server} onChange={setServer} />
      <SwitchField
        label="Send its history too"
        hint="Otherwise only what is posted from now on leaves, with its thread’s title."
        checked={history}
        onCheckedChange={setHistory}
      />
      <Note caution>
        Whatever its members post, files included, then leaves this computer, and you cannot count on taking
        it back. Here it becomes private, with you as its only admin, and its open invitations end.
      </Note>
    </FormDialog>
  );
}

export function UnlinkDialog({ channel: { channel_id, name }, onClose }: ChannelDialogProps): ReactNode {
  async function unlink(): Promise<void> {
    const { left, server } = await hub().unlinkChannel({ channel_id });
    if (!left) notify(`Unlinked. This hub is still a member on ${hostOf(server)}.`);
  }
  return (
    <ConfirmDialog
      title={`Unlink ${name}?`}
      description="This hub leaves the channel on its server. The history stays here, and what is still waiting to go is not sent."
      action="Unlink"
      run={unlink}
      onClose={onClose}
    />
  );
}
