import { useState, type ReactNode } from 'react';
import type { TeamState } from '../../hub/contract/companion/team.ts';
import { GOOGLE_ISSUER } from '../../hub/contract/sign-in-providers.ts';
import { hub } from '../data/session.ts';
import { ClientFields } from '../ui/ClientFields.tsx';
import { Copyable } from '../ui/Copyable.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { SelectField } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';

const PROVIDERS = [
  ['google', 'Google'],
  ['other', 'Other (OpenID Connect)'],
  ['none', 'None'],
] as const;

const MAIL = [
  ['off', 'Off'],
  ['on', 'Through a mail server'],
] as const;

function providerOf({ on, provider }: TeamState): (typeof PROVIDERS)[number][0] {
  if (!provider) return on ? 'none' : 'google';
  return provider.issuer === GOOGLE_ISSUER ? 'google' : 'other';
}

export function TeamDialog({ team, onClose }: { team: TeamState; onClose: () => void }): ReactNode {
  const [provider, setProvider] = useState(providerOf(team));
  const [mail, setMail] = useState<'on' | 'off'>(team.smtp_url ? 'on' : 'off');
  const saved = provider === providerOf(team) ? team.provider : null;
  return (
    <FormDialog
      title={team.on ? 'Team hub' : 'Make this a team hub?'}
      description="Teammates see the public projects and channels, and those that they are invited to. They get nothing of this computer: none of its agents’ controls, links or backups."
      action={team.on ? 'Save' : 'Switch on'}
      run={({ issuer = GOOGLE_ISSUER, client_id, client_secret, owner_email, domains = '', ...server }) =>
        hub().startTeam({
          provider: client_id ? { issuer, client_id, client_secret } : undefined,
          smtp_url: server.smtp_url,
          smtp_password: server.smtp_password,
          from: server.from,
          owner_email: owner_email || undefined,
          domains: domains.match(/[^\s,;]+/g) ?? [],
        })
      }
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <SelectField
          label="Sign-in provider"
          value={provider}
          options={PROVIDERS}
          onChange={(chosen) => {
            setProvider(chosen);
            if (chosen === 'none') setMail('on');
          }}
        />
        <SelectField
          label="Emailed links"
          value={mail}
          options={MAIL}
          disabled={provider === 'none'}
          onChange={setMail}
        />
      </div>
      {provider !== 'none' && (
        <div key={provider} className="grid grid-cols-1 gap-4 border-t pt-4 sm:grid-cols-2">
          {team.redirect_uri && (
            <div className="col-span-full grid grid-cols-1 gap-1.5">
              <p className="text-muted">Make a web client at the provider, with this redirect URI:</p>
              <Copyable text={team.redirect_uri} />
            </div>
          )}
          {provider === 'other' && (
            <div className="col-span-full">
              <TextField
                name="issuer"
                label="Issuer"
                placeholder="https://login.example.com"
                defaultValue={saved?.issuer}
                spellCheck={false}
                required
              />
            </div>
          )}
          <ClientFields saved={saved} />
        </div>
      )}
      {mail === 'on' && (
        <div className="grid gap-4 border-t pt-4 sm:grid-cols-2">
          <div className="col-span-full">
            <TextField
              name="smtp_url"
              label="Mail server"
              placeholder="smtps://user@mail.example.com"
              defaultValue={team.smtp_url ?? ''}
              spellCheck={false}
              required
            />
          </div>
          <TextField
            name="smtp_password"
            type="password"
            label="Its password"
            placeholder={team.smtp_url ? 'Unchanged' : 'If it needs one'}
          />
          <TextField
            name="from"
            type="email"
            label="Sender"
            placeholder="belfry@example.com"
            defaultValue={team.from ?? ''}
            required
          />
        </div>
      )}
      <div className="grid gap-4 border-t pt-4 sm:grid-cols-2">
        <TextField
          name="owner_email"
          type="email"
          label="Your address, to sign in there"
          placeholder={team.on ? 'Unchanged' : 'Optional'}
        />
        <TextField
          name="domains"
          label="Domains that need no invitation"
          placeholder="None"
          defaultValue={team.domains.join(', ')}
        />
      </div>
    </FormDialog>
  );
}
