// The Owner's commands for a team hub.

import { lines } from '../agent/text.ts';
import { allPages } from '../client/pages.ts';
import type { MemberProfile } from '../contract/companion/members.ts';
import type { TeamState } from '../contract/companion/team.ts';
import type { Request } from '../contract/operations.ts';
import { isTeammate } from '../contract/teammates.ts';
import { readSecret } from './confirm.ts';
import { print, type Format } from './output.ts';
import { asOwner } from './owner.ts';

function show(format: Format, team: TeamState): void {
  const state = !team.on
    ? 'This is a personal hub.'
    : team.url && `Teammates sign in at ${team.url}/app, by email from ${team.from}.`;
  print(
    format,
    team,
    lines(
      state,
      team.domains.length > 0 && `No invitation is needed at: ${team.domains.join(', ')}`,
      team.problem,
    ),
  );
}

export async function status(format: Format): Promise<void> {
  show(format, await (await asOwner('team')).getTeam());
}

export async function on(
  options: Format & { smtp: string; from: string; email?: string; domain?: string[] },
): Promise<void> {
  const { smtp: smtp_url, from, email: owner_email, domain: domains } = options;
  const owner = await asOwner('team on');
  const url = URL.parse(smtp_url.trim());
  const smtp_password =
    url?.username && !url.password ? await readSecret('Mail server’s password') : undefined;
  show(options, await owner.startTeam({ smtp_url, smtp_password, from, owner_email, domains }));
}

export async function off(format: Format): Promise<void> {
  show(format, await (await asOwner('team off')).stopTeam());
}

export async function invite(space: string | undefined, format: Format): Promise<void> {
  const { v0 } = await asOwner('team invite');
  const invitation = await (space ? v0.inviteToSpace({ space }) : v0.inviteToHub());
  print(format, invitation, invitation.url);
}

function standing({ handle, host_role, revoked }: MemberProfile): string {
  return `@${handle}: ${host_role ?? 'member'}${revoked ? ', suspended' : ''}`;
}

export async function list(format: Format): Promise<void> {
  const owner = await asOwner('team list');
  const humans = (await allPages('members', (cursor) => owner.listProfiles({ cursor }))).filter(isTeammate);
  print(format, humans, lines(...humans.map(standing)));
}

async function change(request: Request<'changeTeammate'>, format: Format): Promise<void> {
  const human = await (await asOwner('team')).changeTeammate(request);
  print(format, human, standing(human));
}

export const role = (
  handle: string,
  given: Request<'changeTeammate'>['role'],
  format: Format,
): Promise<void> => change({ handle, role: given }, format);
export const suspend = (handle: string, format: Format): Promise<void> =>
  change({ handle, suspended: true }, format);
export const reinstate = (handle: string, format: Format): Promise<void> =>
  change({ handle, suspended: false }, format);
