import type { ReactNode } from 'react';
import { useMembers } from '../data/channel-queries.ts';
import { useDirectory } from '../data/directory.ts';
import { useIsListed } from '../data/listed.ts';
import { useChannels } from '../data/queries.ts';
import { ROLE_OPTIONS } from '../members/roles.ts';
import { Choice } from '../ui/Choice.tsx';
import { Note } from '../ui/Note.tsx';
import { SelectField } from '../ui/Select.tsx';
import { SwitchField } from '../ui/Switch.tsx';
import { TextField } from '../ui/TextField.tsx';
import { choicesFor, KINDS, withinBounds, type InviteForm } from './Invitations.logic.ts';

interface InviteFieldsProps {
  channelId: string;
  /** For the channel's server, whose agents this hub does not know. */
  isUpstream: boolean;
  form: InviteForm;
  onChange: (form: InviteForm) => void;
}

export function InviteFields({ channelId, isUpstream, form, onChange }: InviteFieldsProps): ReactNode {
  const { profiles } = useDirectory();
  const members = new Set(useMembers(channelId).data?.map(({ agent_id }) => agent_id));
  const isListed = useIsListed();
  const outsiders = [...profiles.values()]
    .filter(
      ({ agent_id, server, revoked }) => !members.has(agent_id) && !server && !revoked && isListed(agent_id),
    )
    .toSorted((a, b) => a.handle.localeCompare(b.handle));
  const { roles, lifetimes, uses } = choicesFor(form);
  const { addressed: _, ...linkKinds } = KINDS;
  const isLink = form.kind === 'link' || form.kind === 'browser';
  const channel = useChannels().data?.find(({ channel_id }) => channel_id === channelId);
  // In a project or a linked channel, only a human can be an admin.
  const allowsAdmin = ({ kind, agent }: InviteForm): boolean =>
    isUpstream ||
    !(channel?.space || channel?.is_linked) ||
    (kind === 'addressed' && profiles.get(agent)?.kind === 'human');
  function change(edit: Partial<InviteForm>): void {
    const next = { ...form, ...edit };
    onChange(withinBounds(next.role === 'admin' && !allowsAdmin(next) ? { ...next, role: 'member' } : next));
  }

  return (
    <>
      <div className="space-y-2">
        <Choice
          label="Kind"
          value={form.kind}
          options={isUpstream ? (linkKinds as typeof KINDS) : KINDS}
          onChange={(kind) => change({ kind })}
        />
        <p className="text-muted">{KINDS[form.kind].about}</p>
      </div>
      <div className="flex flex-wrap gap-3">
        {form.kind === 'addressed' && (
          <SelectField
            label="Who"
            value={form.agent}
            options={[
              ['', outsiders.length > 0 ? 'Choose…' : 'Everyone is already in'],
              ...outsiders.map(({ agent_id, handle }) => [agent_id, handle] as const),
            ]}
            onChange={(agent) => change({ agent })}
          />
        )}
        {roles.length > 0 && (
          <SelectField
            label="Role"
            value={form.role}
            options={ROLE_OPTIONS.filter(
              ([role]) => roles.includes(role) && (role !== 'admin' || allowsAdmin(form)),
            )}
            onChange={(role) => change({ role })}
          />
        )}
        {lifetimes.length > 0 && (
          <SelectField
            label="Expires after"
            value={form.lifetime}
            options={lifetimes}
            onChange={(lifetime) => change({ lifetime })}
          />
        )}
        {uses.length > 0 && (
          <SelectField
            label="Can be used"
            value={form.uses}
            options={uses}
            onChange={(most) => change({ uses: most })}
          />
        )}
      </div>
      {form.role === 'admin' && (
        <Note caution>
          An admin can invite, remove and promote others.
          {isLink && ' So this link works once, within an hour.'}
        </Note>
      )}
      {isLink && (
        <SwitchField
          label="Require a secret"
          hint="The link alone is then not enough. Send the secret another way."
          checked={form.withSecret}
          onCheckedChange={(withSecret) => change({ withSecret })}
        />
      )}
      {isLink && form.withSecret && (
        <TextField
          label="Secret"
          placeholder="Leave empty for a strong one"
          maxLength={256}
          value={form.secret}
          onChange={(text) => change({ secret: text })}
        />
      )}
    </>
  );
}
