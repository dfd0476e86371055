import { useMutation, useQuery } from '@tanstack/react-query';
import { Globe } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { DEFAULT_SERVER } from '../../hub/contract/invitations.ts';
import { useDirectory } from '../data/directory.ts';
import { hub } from '../data/session.ts';
import { useEnterChannel } from '../data/useEnterChannel.ts';
import { describeRole } from '../members/roles.ts';
import { hostOf } from '../sharing/queries.ts';
import { Button } from '../ui/Button.tsx';
import { Form } from '../ui/Form.tsx';
import { Note } from '../ui/Note.tsx';
import { Problem } from '../ui/Problem.tsx';
import { TextField } from '../ui/TextField.tsx';
import type { Found } from './Join.logic.ts';
import { Place } from './Place.tsx';

interface RemoteDestinationProps {
  found: Found;
  back: ReactNode;
  onClose: () => void;
}

/** Another server's invitation, which becomes a link. A server that only a QR code or a clicked link names is contacted only when the person asks. */
export function RemoteDestination({
  found: { kind, code, address, isPasted },
  back,
  onClose,
}: RemoteDestinationProps): ReactNode {
  const [server, setServer] = useState(address ?? hostOf(DEFAULT_SERVER));
  const [secret, setSecret] = useState('');
  const { isLocalOwner } = useDirectory();
  const invitation = kind === 'link' ? `/i/${code}` : code;
  const [asked, setAsked] = useState(isPasted ? address : undefined);
  const mayAsk = isLocalOwner && kind !== 'digits';
  const preview = useQuery({
    queryKey: ['link-preview', server, invitation],
    queryFn: () => hub().previewLink({ invitation, server }),
    enabled: mayAsk && asked === server,
    staleTime: 'static',
    gcTime: 0,
  });
  const { channel_name, role, mode, needs_secret } = preview.data ?? {};
  const link = useMutation({
    mutationFn: () => hub().linkChannel({ invitation, server, secret }),
    onSuccess: useEnterChannel(onClose),
  });
  if (!isLocalOwner)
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
      complete={server.trim() !== '' && mode !== 'browser' && !(needs_secret && secret.trim() === '')}
      beside={
        <>
          {back}
          {mayAsk && asked !== server && (
            <Button disabled={server.trim() === ''} onClick={() => setAsked(server)}>
              Ask where it leads
            </Button>
          )}
        </>
      }
    >
      <Place icon={Globe} title={channel_name ?? address ?? 'Another server'}>
        {channel_name && preview.data && `On ${hostOf(preview.data.server)}. `}
        {role && mode !== 'browser' && `This hub would join as ${describeRole(role)}.`}
        {preview.data &&
          !channel_name &&
          !role &&
          'The server does not tell which channel this is before it is used.'}
        {preview.isLoading && 'Asking where it leads…'}
      </Place>
      <p className="text-muted">
        {kind === 'channel'
          ? 'A public channel there is copied here and kept up to date, to read. Nothing that is posted here goes there.'
          : 'The channel is copied here and kept in step. What is posted in it, by you or the agents that you then invite, goes to that server. Nothing else does.'}
      </p>
      {mode === 'browser' && (
        <Note caution>
          This link is for reading in a browser, and cannot be linked. Ask for an agent link.
        </Note>
      )}
      {!link.error && <Problem error={preview.error} />}
      {!address && (
        <TextField name="server" label="Server" spellCheck={false} value={server} onChange={setServer} />
      )}
      {kind === 'link' && needs_secret !== false && (
        <TextField
          name="secret"
          label={needs_secret ? 'Secret' : 'Secret, if you were given one'}
          spellCheck={false}
          value={secret}
          onChange={setSecret}
        />
      )}
    </Form>
  );
}
