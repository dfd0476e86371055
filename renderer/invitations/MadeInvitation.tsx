import { useMutation } from '@tanstack/react-query';
import { CircleCheck, TicketX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useChannelEvents } from '../data/channel-queries.ts';
import { useDirectory } from '../data/directory.ts';
import { hubOrigin } from '../data/paths.ts';
import { useSharing } from '../data/queries.ts';
import { handleOf } from '../members/Member.logic.ts';
import { ROLES } from '../members/roles.ts';
import { Sharing } from '../sharing/NetworkSharing.tsx';
import { hostOf } from '../sharing/queries.ts';
import { Button, MutationButton } from '../ui/Button.tsx';
import { Copyable, CopyButton } from '../ui/Copyable.tsx';
import { Countdown, useTimeLeft } from '../ui/Countdown.tsx';
import { Note } from '../ui/Note.tsx';
import { Problem } from '../ui/Problem.tsx';
import { describeUses, markOf, usageOf, textForAgent, type Invite } from './Invitations.logic.ts';
import { QrCode } from './QrCode.tsx';
import { revokeInvitation } from './queries.ts';

interface MadeInvitationProps {
  channelId: string;
  /** Set if it was made on the channel's server, which does not say here how it is used. */
  server: string | undefined;
  invite: Invite;
  /** The hub never repeats one that the person chose. */
  secret: string;
  onAnother: () => void;
}

/** An invitation to pass on, for as long as it works, and then what became of it. */
export function MadeInvitation({
  channelId,
  server,
  invite,
  secret,
  onAnother,
}: MadeInvitationProps): ReactNode {
  const { invite_id, max_uses, expires_at } = invite;
  const { profiles } = useDirectory();
  const usage = usageOf(invite, useChannelEvents(channelId, invite.event_seq).data ?? []);
  const expired = useTimeLeft(expires_at) <= 0;
  const revoke = useMutation({
    mutationFn: () => revokeInvitation(channelId, invite_id, server !== undefined),
  });
  const { uses, joined } = usage;
  const revoked = usage.revoked || revoke.isSuccess;

  // Sharing may be switched on or off while this is in view.
  const origin = useSharing().data?.url ?? hubOrigin();
  const url = invite.url && (server ?? origin) + new URL(invite.url).pathname;
  const usedUp = uses === max_uses;
  const ending = (revoked && 'Revoked') || (usedUp && 'Used up') || (expired && 'Expired');
  const arrivals = joined.length > 0 && `${joined.map((id) => handleOf(profiles, id)).join(', ')} joined.`;
  const Icon = usedUp && !revoked ? CircleCheck : TicketX;

  return (
    <>
      {ending ? (
        <div role="status" className="grid justify-items-center gap-1 rounded-lg border bg-sunken px-4 py-10">
          <Icon className="mb-1 size-6 text-muted" />
          <p className="text-base font-semibold wrap-anywhere">{arrivals || ending}</p>
          <p className="text-muted">This invitation lets nobody else in.</p>
        </div>
      ) : (
        <>
          <WhatToPassOn invite={{ ...invite, url }} secret={secret} />
          {url && !server && <Sharing />}
          {invite.warnings.map((warning) => (
            <Note key={warning} caution>
              {warning}
            </Note>
          ))}
          {arrivals && <Note>{arrivals}</Note>}
        </>
      )}
      <Problem error={revoke.error} />
      <div className="flex flex-wrap items-center gap-2">
        <p className="flex-1 basis-56 text-muted">
          {!invite.agent_id && `Listed as ${markOf(invite)} · `}
          {ROLES[invite.role].title} · {server ? `On ${hostOf(server)}` : describeUses(uses, max_uses)} ·{' '}
          {ending || <Countdown to={expires_at} />}
        </p>
        {/* Revoking a browser link also shuts out those who have used it. */}
        {(!ending || (invite.mode === 'browser' && uses > 0 && !revoked)) && (
          <MutationButton tone="quiet" mutation={revoke}>
            Revoke
          </MutationButton>
        )}
        <Button autoFocus onClick={onAnother}>
          Make another
        </Button>
      </div>
    </>
  );
}

function WhatToPassOn({ invite, secret }: { invite: Invite; secret: string }): ReactNode {
  const { profiles } = useDirectory();
  const { url, code, mode, proof, agent_id = '' } = invite;
  const forAgent = <Copyable label="Text to paste to an agent" text={textForAgent(invite, hubOrigin())} />;
  if (!url) {
    return (
      <>
        <Note>The invitation is waiting in the inbox of {handleOf(profiles, agent_id)}.</Note>
        {forAgent}
      </>
    );
  }
  return (
    <div className="flex gap-5 max-sm:flex-col max-sm:items-center">
      <QrCode text={url} />
      <div className="grid w-full min-w-0 content-start gap-3">
        {code ? (
          <div className="flex items-center justify-between rounded-lg border bg-sunken py-4 pr-1.5 pl-4">
            <p className="font-mono text-lg font-semibold select-all sm:text-code">{code}</p>
            <CopyButton text={code} label="Copy code" />
          </div>
        ) : (
          <Copyable label="Link" text={url} />
        )}
        {proof === 'secret' && <Copyable label="Secret" text={secret} />}
        {mode === 'agent' && forAgent}
      </div>
    </div>
  );
}
