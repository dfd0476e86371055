import type { TeamState } from '../../../contract/companion/team.ts';
import { ApiError, conflict } from '../../../contract/errors.ts';
import type { Input } from '../../../contract/operations.ts';
import { reasonOf } from '../../../contract/reasons.ts';
import { putSetting } from '../../../store/settings.ts';
import type { MemberCall } from '../../base/call.ts';
import { transact, type Hub } from '../../base/hub.ts';
import { append } from '../../base/log.ts';
import { revokeTeamSessions } from '../../identity/credentials.ts';
import { humanWithEmail, putAccount } from '../../identity/team/accounts.ts';
import { checkMailServer, mailProblem } from '../../identity/team/email.ts';
import { checkProvider, clientSecretOf, redirectUri } from '../../identity/team/provider.ts';
import {
  closeTeam,
  isFitForTeam,
  mailSettings,
  teamOrigin,
  teamSettings,
} from '../../identity/team/settings.ts';

const NEEDS_URL =
  'A team hub needs an https public URL. Run "belfry serve --public-url https://…", or set one under Network sharing.';

export async function getTeam({ hub }: MemberCall): Promise<TeamState> {
  const settings = teamSettings(hub);
  const url = teamOrigin(hub) ?? null;
  const { smtp_url = null, from = null, provider, domains = [] } = settings ?? {};
  return {
    on: settings !== null,
    url,
    smtp_url,
    from,
    provider: provider ? { issuer: provider.issuer, client_id: provider.client_id } : null,
    redirect_uri: isFitForTeam(hub.sharedOrigin) ? redirectUri(hub.sharedOrigin) : null,
    domains,
    problem: settings && (url ? await signInProblem(hub) : NEEDS_URL),
  };
}

async function signInProblem(hub: Hub): Promise<string | null> {
  const [mail, provider] = [mailSettings(hub), teamSettings(hub)?.provider];
  try {
    if (provider) await clientSecretOf(hub, provider);
  } catch (error) {
    return `Nobody can sign in through the provider, since its client secret cannot be read. ${reasonOf(error, hub.report)}`;
  }
  return mail ? mailProblem(hub, mail) : null;
}

export async function startTeam(call: MemberCall, input: Input<'startTeam'>): Promise<TeamState> {
  const { hub, member } = call;
  const { smtp_url, provider, domains, owner_email } = input;
  const origin = hub.sharedOrigin;
  if (!isFitForTeam(origin)) throw conflict(NEEDS_URL);
  if (!smtp_url && !provider)
    throw new ApiError('INVALID_REQUEST', 'A team hub needs a sign-in provider, a mail server, or both.');
  const settings = {
    ...(smtp_url && (await checkMailServer(hub, { ...input, smtp_url }, mailSettings(hub)))),
    provider: provider && (await checkProvider(hub, origin, provider, teamSettings(hub)?.provider)),
    domains,
  };

  await transact(hub, (tx) => {
    if (owner_email) {
      if ((humanWithEmail(tx, owner_email)?.id ?? member.id) !== member.id)
        throw conflict('A teammate signs in with that address.');
      putAccount(tx, member.id, owner_email);
    }
    putSetting(tx.store, 'team', JSON.stringify(settings));
    append(tx, { type: 'team_changed', actorId: member.id });
  });
  hub.mailProblem = undefined;
  return getTeam(call);
}

export async function stopTeam(call: MemberCall): Promise<TeamState> {
  const { hub, member } = call;
  await transact(hub, (tx) => {
    closeTeam(tx);
    revokeTeamSessions(tx);
    append(tx, { type: 'team_changed', actorId: member.id });
  });
  return getTeam(call);
}
