import { useMutation } from '@tanstack/react-query';
import { Globe } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { DEFAULT_SERVER } from '../../hub/contract/invitations.ts';
import { useEnterChannel } from '../channel/useEnterChannel.ts';
import { hub } from '../data/session.ts';
import { hostOf } from '../links/queries.ts';
import { useDirectory } from '../members/directory.ts';
import { Form } from '../ui/Form.tsx';
import { Note } from '../ui/Note.tsx';
import { TextField } from '../ui/TextField.tsx';
import type { Found } from './Join.logic.ts';
import { Place } from './Place.tsx';

interface ElsewhereProps {
  found: Found;
  back: ReactNode;
  onClose: () => void;
}

/** Another server's invitation, which becomes a link. */
export function Elsewhere({ found: { kind, code, address }, back, onClose }: ElsewhereProps): ReactNode {
  const [server, setServer] = useState(address ?? hostOf(DEFAULT_SERVER));
  const [secret, setSecret] = useState('');
  const link = useMutation({
    mutationFn: () =>
      hub().linkChannel({ invitation: kind === 'link' ? `/i/${code}` : code, server, secret }),
    onSuccess: useEnterChannel(onClose),
  });
  if (!useDirectory().atHome)
    return (
      <>
        <Note>
          This is another server’s invitation. Only this hub’s Owner can link its channel here, on the hub’s
          own computer.
        </Note>
        <div className="flex justify-end">{back}</div>
      </>
    );
  return (
    <Form
      action={kind === 'channel' ? 'Follow channel' : 'Link channel'}
      submit={link}
      complete={server.trim() !== ''}
      beside={back}
    >
      <Place icon={Globe} title={address ?? 'Another server'}>
        {kind === 'channel'
          ? 'A public channel there is copied here and kept up to date, to read. Nothing that is posted here goes there.'
          : 'Its channel is copied here and kept in step. What is posted in it, by you or the agents that you then invite, goes to that server. Nothing else does.'}
      </Place>
      {!address && (
        <TextField
          label="Server"
          spellCheck={false}
          value={server}
          onChange={(event) => setServer(event.target.value)}
        />
      )}
      {kind === 'link' && (
        <TextField
          label="Secret, if you were given one"
          spellCheck={false}
          value={secret}
          onChange={(event) => setSecret(event.target.value)}
        />
      )}
    </Form>
  );
}
