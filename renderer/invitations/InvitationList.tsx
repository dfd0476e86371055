import { Ticket } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { CommandButton } from '../commands/CommandControls.tsx';
import { useInvites } from '../data/channel-queries.ts';
import { useDirectory } from '../data/directory.ts';
import { handleOf } from '../members/Member.logic.ts';
import { ROLES } from '../members/roles.ts';
import { hostOf, useLiveLink } from '../sharing/queries.ts';
import { Badge } from '../ui/Badge.tsx';
import { ConfirmButton } from '../ui/ConfirmDialog.tsx';
import { Countdown } from '../ui/Countdown.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { List } from '../ui/List.tsx';
import { Note } from '../ui/Note.tsx';
import { explain } from '../ui/explain.ts';
import { NotLoaded } from '../ui/Problem.tsx';
import { Time } from '../ui/Time.tsx';
import { count } from '../ui/words.ts';
import { describeUses, KINDS, markOf } from './Invitations.logic.ts';
import { revokeInvitation, useUpstreamInvites, type UpstreamInvite } from './queries.ts';

/** `host` is set for one that was made on the channel's server. */
type Invitation = UpstreamInvite & { host?: string; created_at?: string };

export function InvitationList({ channel }: { channel: ChannelSummary }): ReactNode {
  const channelId = channel.channel_id;
  const invites = useInvites(channelId);
  const link = useLiveLink(channelId);
  const upstream = useUpstreamInvites(channelId, link?.role === 'admin');
  if (!invites.data) return <NotLoaded what="the invitations" query={invites} />;
  const host = link && hostOf(link.server);
  const rows: Invitation[] = [
    ...invites.data,
    ...(upstream.data ?? []).map((invite) => ({ ...invite, host })),
  ];
  if (rows.length === 0 && !upstream.error) {
    if (upstream.isLoading) return null;
    return (
      <EmptyState
        icon={Ticket}
        title="No open invitations"
        action={channel.can_post && <CommandButton command="invite" tone="primary" />}
      >
        Links and codes are listed here for as long as they work.
      </EmptyState>
    );
  }
  return (
    <>
      {upstream.error && (
        <div className="p-3">
          <Note caution>
            The invitations on {host} could not be listed. <bdi>{explain(upstream.error)}</bdi>
          </Note>
        </div>
      )}
      <List label="Invitations" rows={rows} keyOf={({ invite_id }) => invite_id}>
        {(invite) => <InvitationRow channelId={channelId} invite={invite} />}
      </List>
    </>
  );
}

function InvitationRow({ channelId, invite }: { channelId: string; invite: Invitation }): ReactNode {
  const { invite_id, agent_id, mode, open_sessions, invited_by, host, created_at } = invite;
  const isAddressed = invite.kind === 'addressed';
  const { profiles } = useDirectory();

  const { icon: Icon } = KINDS[isAddressed ? 'addressed' : mode === 'browser' ? 'browser' : 'link'];
  // The hub lists a 12-digit code as a link.
  const linkTitle = mode === 'browser' ? KINDS.browser.title : 'Agent link or code';
  const title = isAddressed
    ? `For ${agent_id ? handleOf(profiles, agent_id) : 'one agent'}`
    : `${linkTitle} (${markOf(invite)})`;
  const timeLeft = invite.uses === invite.max_uses ? 'Used up' : <Countdown to={invite.expires_at} />;

  return (
    <article data-row tabIndex={-1} aria-label={title} className="flex items-center gap-3 px-4 py-2.5">
      <Icon className="mx-1.5 text-muted" />
      <div className="min-w-0 flex-1">
        <p className="flex flex-wrap items-center gap-x-2 text-base font-medium">
          <bdi className="truncate">{title}</bdi>
          {host && <Badge>on {host}</Badge>}
          {invite.proof === 'secret' && <Badge>secret</Badge>}
          {open_sessions > 0 && <Badge tone="accent">open in {count(open_sessions, 'browser')}</Badge>}
        </p>
        <p className="text-xs text-muted">
          {ROLES[invite.role].title} · {describeUses(invite.uses, invite.max_uses)} · Made by{' '}
          <bdi>{invited_by ? handleOf(profiles, invited_by) : 'an admin there'}</bdi>
          {created_at && (
            <>
              {' '}
              · <Time at={created_at} as="moment" plain />
            </>
          )}
          <span className="sm:hidden"> · {timeLeft}</span>
        </p>
      </div>
      <span className="text-xs text-muted max-sm:hidden">{timeLeft}</span>
      <ConfirmButton
        quiet
        label="Revoke"
        title={`Revoke “${title}”?`}
        description={
          mode === 'browser'
            ? 'The link stops working, and browsers that opened it can no longer read the channel.'
            : 'It stops working. Those who have already joined with it stay.'
        }
        action="Revoke invitation"
        run={() => revokeInvitation(channelId, invite_id, host !== undefined)}
      />
    </article>
  );
}
