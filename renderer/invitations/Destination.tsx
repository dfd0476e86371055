import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { CircleAlert, Globe, Hash, Users } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ApiError } from '../../hub/contract/errors.ts';
import { spellDigits } from '../../hub/contract/invitations.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { useEnterChannel } from '../data/useEnterChannel.ts';
import { describeRole } from '../members/roles.ts';
import { Button } from '../ui/Button.tsx';
import { Countdown } from '../ui/Countdown.tsx';
import { Form } from '../ui/Form.tsx';
import { explain } from '../ui/explain.ts';
import { TextField } from '../ui/TextField.tsx';
import type { Found } from './Join.logic.ts';
import { Place } from './Place.tsx';
import { RemoteDestination } from './RemoteDestination.tsx';

interface DestinationProps {
  found: Found;
  onBack: () => void;
  onClose: () => void;
}

/** Where an invitation leads. Nothing is spent until the person says so. */
export function Destination({ found, onBack, onClose }: DestinationProps): ReactNode {
  const { code, kind, isElsewhere } = found;
  // Asked even for another address, since this hub may be known by several.
  const { data: link, error } = useQuery({
    queryKey: keys.invitePreview(code),
    queryFn: kind === 'link' ? () => hub().previewInvite({ code }) : skipToken,
    staleTime: 'static',
    gcTime: 0,
  });
  const [asksElsewhere, setAsksElsewhere] = useState(false);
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

  if (
    asksElsewhere ||
    kind === 'channel' ||
    kind === 'addressed' ||
    (isElsewhere && (kind === 'digits' || isUnknown))
  ) {
    return <RemoteDestination found={found} back={back} onClose={onClose} />;
  }
  if (error) {
    return (
      <>
        <Place icon={CircleAlert} title={isUnknown ? 'This link does not work' : 'Could not check this link'}>
          {isUnknown ? 'It is mistyped, used up, expired or revoked. Ask for a new one.' : explain(error)}
        </Place>
        <Button autoFocus className="justify-self-end" onClick={onBack}>
          Back
        </Button>
      </>
    );
  }
  if (kind === 'digits') {
    const others = (
      <>
        {back}
        <Button onClick={() => setAsksElsewhere(true)}>It is for another server…</Button>
      </>
    );
    return (
      <Form action="Join on this hub" submit={join} beside={others}>
        <Place icon={Hash} title={spellDigits(code)}>
          A code does not tell where it leads until it is used. Wrong codes are counted, so check the digits.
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
          name="secret"
          label="Secret"
          placeholder="From whoever gave you the link"
          autoFocus
          spellCheck={false}
          value={secret}
          onChange={setSecret}
        />
      )}
    </Form>
  );
}
