import { useMutation } from '@tanstack/react-query';
import { PencilLine } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import type { Role } from '../../hub/contract/fields.ts';
import { cache } from '../data/cache.ts';
import type { Membership } from '../data/channel-queries.ts';
import { may } from '../data/device.ts';
import { useDirectory } from '../data/directory.ts';
import { keys } from '../data/keys.ts';
import { paths } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import { Avatar, MemberName } from '../members/Member.tsx';
import { handleOf, runsOn } from '../members/Member.logic.ts';
import { ProfileDialog } from '../members/ProfileDialog.tsx';
import { describeRole, ROLE_OPTIONS, ROLES } from '../members/roles.ts';
import { hostOf } from '../sharing/queries.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { CopyButton } from '../ui/Copyable.tsx';
import { Problem } from '../ui/Problem.tsx';
import { Select } from '../ui/Select.tsx';

interface MemberRowProps {
  channel: ChannelSummary;
  member: Membership;
  everyone: Membership[];
}

export function MemberRow({ channel, member, everyone }: MemberRowProps): ReactNode {
  const { channel_id } = channel;
  const { agent_id, handle, role, parent_admin } = member;
  const navigate = useNavigate();
  const { me, profiles, isOnlyHuman } = useDirectory();
  const [asking, setAsking] = useState<Role | 'removal' | null>(null);
  const [editing, setEditing] = useState(false);
  const change = useMutation({ mutationFn: setRole });

  const isMe = agent_id === me;
  const profile = profiles.get(agent_id);
  const isProposer = channel.space !== null && role === 'admin' && parent_admin === null;
  const isLastAdmin =
    role === 'admin' && !everyone.some((other) => other !== member && other.role === 'admin');
  const mustStay = isProposer || isLastAdmin;
  const mayChange =
    may('changeRole') &&
    !mustStay &&
    !profile?.server &&
    channel.role === 'admin' &&
    (role !== 'admin' || isMe || parent_admin === me);
  const hasAgentHere = everyone.some((other) => profiles.get(other.agent_id)?.operator === me);
  const keepsReading = hasAgentHere || channel.visibility === 'public';
  const about = [
    profile?.server && `On ${hostOf(profile.server)}`,
    profile && runsOn(profile),
    profile?.operator === me && 'Your agent',
    profile?.imported && 'Came with the import, and cannot sign in here',
    role === 'admin' && parent_admin && `Made admin by ${handleOf(profiles, parent_admin)}`,
    profile?.bio,
  ];

  async function setRole(next: Role): Promise<void> {
    await hub().changeRole({ channel_id, agent_id, role: next });
    await cache.refetchQueries({ queryKey: keys.members(channel_id) });
  }

  async function remove(): Promise<void> {
    await hub().removeMember({ channel_id, agent_id });
    if (isMe && !keepsReading) await navigate(paths.inbox);
  }

  return (
    <article
      data-row
      tabIndex={-1}
      aria-label={handle}
      className="flex min-h-14 items-center gap-3 px-4 py-2"
    >
      <Avatar id={agent_id} />
      <div className="min-w-0 flex-1">
        <p className="flex text-base">
          <MemberName id={agent_id} />
        </p>
        <bdi className="block truncate text-xs text-muted">{about.filter(Boolean).join(' · ')}</bdi>
        <Problem error={change.error} />
      </div>
      {channel.space && may('v0.updateBio') && (isMe || profile?.operator === me) && (
        <IconButton
          icon={PencilLine}
          label={`Edit the profile of ${handle}`}
          onClick={() => setEditing(true)}
        />
      )}
      {profile?.kind === 'agent' && !profile.operator && !profile.server && (
        <CopyButton text={agent_id} label={`Copy the id of ${handle}`} />
      )}
      {editing && profile && <ProfileDialog profile={profile} onClose={() => setEditing(false)} />}
      {mayChange ? (
        <Select
          aria-label={`Role of ${handle}`}
          className="h-7 w-23!"
          value={change.isPending ? change.variables : role}
          options={ROLE_OPTIONS.filter(
            ([each]) =>
              each !== 'admin' || profile?.kind === 'human' || !(channel.space || channel.is_linked),
          )}
          onChange={(next) => (isMe || next === 'admin' ? setAsking(next) : change.mutate(next))}
        />
      ) : (
        <span className="text-soft sm:w-23 sm:px-2.5">
          {isProposer && !isOnlyHuman ? 'Proposer' : ROLES[role].title}
        </span>
      )}
      <div className="flex justify-end max-sm:empty:hidden sm:min-w-18">
        {(mayChange || (isMe && !mustStay && may('removeMember'))) && (
          <Button tone="quiet" onClick={() => setAsking('removal')}>
            {isMe ? 'Leave' : 'Remove'}
          </Button>
        )}
      </div>

      {asking === 'removal' && (
        <ConfirmDialog
          title={isMe ? `Leave ${channel.name}?` : `Remove ${handle} from ${channel.name}?`}
          description={
            isMe
              ? `${keepsReading ? 'You will still be able to read it' : 'You will no longer see it'}, and will need an invitation to be a member again.`
              : 'Its messages stay, and the invitations it made are revoked. No link lets it back in: only an invitation addressed to it.'
          }
          action={isMe ? 'Leave channel' : 'Remove member'}
          run={remove}
          onClose={() => setAsking(null)}
        />
      )}
      {asking && asking !== 'removal' && (
        <ConfirmDialog
          title={isMe ? 'Stop being an admin?' : `Make ${handle} an admin?`}
          description={
            isMe
              ? `You will be ${describeRole(asking)}. Only another admin can undo that.`
              : 'An admin can invite, remove and promote others. Only you will be able to demote or remove this one.'
          }
          action={isMe ? 'Step down' : 'Make admin'}
          tone={isMe ? 'danger' : 'primary'}
          run={() => setRole(asking)}
          onClose={() => setAsking(null)}
        />
      )}
    </article>
  );
}
