import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { CircleAlert, Globe, Hash, Server, Users, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ApiError } from '../../hub/contract/errors.ts';
import { describeRole } from '../channel/roles.ts';
import { useEnterChannel } from '../channel/useEnterChannel.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { Button } from '../ui/Button.tsx';
import { Countdown } from '../ui/Countdown.tsx';
import { Form } from '../ui/Form.tsx';
import { explain } from '../ui/Problem.tsx';
import { TextField } from '../ui/TextField.tsx';
import type { Found } from './Join.logic.ts';

interface DestinationProps {
  found: Found;
  onBack: () => void;
  onClose: () => void;
}

/** Where an invitation leads. Nothing is spent until the person says so, and no other server is asked. */
export function Destination({
  found: { code, isDigits, server },
  onBack,
  onClose,
}: DestinationProps): ReactNode {
  // Asked even for another address, since this hub may be known by several.
  const { data: link, error } = useQuery({
    queryKey: keys.invitePreview(code),
    queryFn: isDigits ? skipToken : () => hub().previewInvite({ code }),
    staleTime: 'static',
    gcTime: 0,
  });
  const [secret, setSecret] = useState('');
  // With one key for all tries, a join whose reply was lost is not refused as used up.
  const [idempotencyKey] = useState(() => crypto.randomUUID());
  const join = useMutation({
    mutationFn: () =>
      hub().join({ code, proof: link?.needs_secret ? { secret } : undefined }, { idempotencyKey }),
    onSuccess: useEnterChannel(onClose),
  });
  const back = <Button onClick={onBack}>Back</Button>;
  const isUnknown = error instanceof ApiError && error.code === 'INVITE_UNAVAILABLE';

  if (server && (isDigits || isUnknown)) {
    return (
      <DeadEnd icon={Server} title={server} onBack={onBack}>
        This invitation is for another server, and this hub cannot join it. Nothing was sent there.
      </DeadEnd>
    );
  }
  if (error) {
    return (
      <DeadEnd
        icon={CircleAlert}
        title={isUnknown ? 'This link does not work' : 'Could not check this link'}
        onBack={onBack}
      >
        {isUnknown ? 'It is mistyped, used up, expired or revoked. Ask for a new one.' : explain(error)}
      </DeadEnd>
    );
  }
  if (isDigits) {
    return (
      <Form action="Join" submit={join} beside={back}>
        <Place icon={Hash} title={code.replace(/(\d{3})(?=\d)/g, '$1-')}>
          A code does not tell where it leads until it is used. Joining tries it on this hub, and wrong codes
          are counted, so check the digits.
        </Place>
      </Form>
    );
  }
  if (!link) return null;

  const name = link.channel_name ?? 'A private channel';
  if (link.mode === 'browser') {
    const open = {
      mutate: () => void window.open(`/i/${code}`, '_blank', 'noopener'),
      isPending: false,
      error: null,
    };
    return (
      <Form action="Open in a browser" submit={open} beside={back}>
        <Place icon={Globe} title={name}>
          This link is for reading in a browser. It makes nobody a member. <Countdown to={link.expires_at} />.
        </Place>
      </Form>
    );
  }
  return (
    <Form action="Join" submit={join} complete={!link.needs_secret || secret.trim() !== ''} beside={back}>
      <Place icon={Users} title={name}>
        On this hub. You would join as {describeRole(link.role)}. <Countdown to={link.expires_at} />.
      </Place>
      {link.needs_secret && (
        <TextField
          label="Secret"
          placeholder="From whoever gave you the link"
          autoFocus
          spellCheck={false}
          value={secret}
          onChange={(event) => setSecret(event.target.value)}
        />
      )}
    </Form>
  );
}

interface PlaceProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}

function Place({ icon: Icon, title, children }: PlaceProps): ReactNode {
  return (
    <div className="grid justify-items-center gap-1 rounded-lg border bg-sunken px-6 py-7 text-center">
      <Icon className="mb-1 size-6 text-muted" />
      <h3 className="text-lg font-semibold wrap-anywhere">
        <bdi>{title}</bdi>
      </h3>
      <p className="text-balance text-muted">{children}</p>
    </div>
  );
}

function DeadEnd({ onBack, ...place }: PlaceProps & { onBack: () => void }): ReactNode {
  return (
    <>
      <Place {...place} />
      <Button autoFocus className="justify-self-end" onClick={onBack}>
        Back
      </Button>
    </>
  );
}
