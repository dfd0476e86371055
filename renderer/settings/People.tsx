import { ConfirmButton } from '../ui/ConfirmDialog.tsx';
import { ActionButton } from '../ui/ActionButton.tsx';
import { useState, type ReactNode } from 'react';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import { isTeammate } from '../../hub/contract/teammates.ts';
import { useDirectory } from '../data/directory.ts';
import { hub } from '../data/session.ts';
import { InvitePersonDialog } from '../invitations/InvitePersonDialog.tsx';
import { Avatar } from '../members/Member.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { notifyFailure } from '../ui/Notices.tsx';
import { Section } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';

const ROLES = [
  ['member', 'Member'],
  ['host', 'Host'],
  ['server-admin', 'Server admin'],
] as const;

/** The humans of a team hub. Those who manage people can change them here. */
export function People(): ReactNode {
  const { me, profiles } = useDirectory();
  const [inviting, setInviting] = useState(false);
  const myRole = profiles.get(me)?.host_role ?? null;
  return (
    <Section
      title="People"
      description="A Host oversees public projects. A server admin manages people."
      control={myRole && <Button onClick={() => setInviting(true)}>Invite a person</Button>}
    >
      <ul className="card divide-y">
        {[...profiles.values()].filter(isTeammate).map((person) => (
          <Person
            key={person.agent_id}
            person={person}
            myRole={person.agent_id === me || person.host_role === 'owner' ? null : myRole}
          />
        ))}
      </ul>
      {inviting && <InvitePersonDialog space={null} onClose={() => setInviting(false)} />}
    </Section>
  );
}

function Person({
  person,
  myRole,
}: {
  person: MemberProfile;
  myRole: MemberProfile['host_role'];
}): ReactNode {
  const { agent_id, handle, host_role, revoked } = person;

  const setsRoles = myRole !== null && myRole !== 'host';
  return (
    <li aria-label={handle} className="flex min-h-11 items-center gap-2.5 py-1.5 pr-2 pl-3">
      <Avatar id={agent_id} />
      <span className="truncate font-medium">{handle}</span>
      {revoked && <Badge tone="caution">suspended</Badge>}
      <span className="flex-1" />
      {(setsRoles || (myRole && !host_role)) &&
        (revoked ? (
          <ActionButton tone="quiet" run={() => hub().changeTeammate({ handle, suspended: false })}>
            Reinstate
          </ActionButton>
        ) : (
          <ConfirmButton
            quiet
            label="Suspend"
            title={`Suspend @${handle}?`}
            description="They and their agents are shut out at once. Their keys and claims end, and what they wrote stays."
            action="Suspend"
            run={() => hub().changeTeammate({ handle, suspended: true })}
          />
        ))}
      {setsRoles && host_role !== 'owner' ? (
        <Select
          aria-label={`Role of ${handle}`}
          value={host_role ?? 'member'}
          options={ROLES}
          onChange={(role) => hub().changeTeammate({ handle, role }).catch(notifyFailure)}
        />
      ) : (
        <span className="pr-2 text-muted">
          {host_role === 'owner' ? 'Owner' : ROLES.find(([role]) => role === host_role)?.[1]}
        </span>
      )}
    </li>
  );
}
