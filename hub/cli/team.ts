import type { Command } from 'commander';
import type { Answer } from '../agent/answer.ts';
import { lines } from '../agent/text.ts';
import type { Client } from '../client/client.ts';
import { allPages } from '../client/pages.ts';
import type { MemberProfile } from '../contract/companion/members.ts';
import type { TeamState } from '../contract/companion/team.ts';
import { EXIT } from '../contract/exit-codes.ts';
import type { Request } from '../contract/operations.ts';
import { signInWays } from '../contract/sign-in-providers.ts';
import { isTeammate } from '../contract/teammates.ts';
import { asOwner } from './actions.ts';
import { readSecret } from './confirm.ts';
import { collect, subcommands } from './options.ts';
import { Failure } from './output.ts';

type Change = Request<'changeTeammate'>;

export function addTeamCommands(program: Command): void {
  const command = subcommands(program.command('team').description('let other people use this hub'));

  command('status', 'say whether this is a team hub', { isDefault: true }).action(
    asOwner(async (owner) => report(await owner.getTeam())),
  );
  command(
    'on',
    'let those whom you invite sign in at the hub’s public URL, through a provider, by email or both',
  )
    .option(
      '--oidc <issuer>',
      'google, or an OpenID Connect issuer’s URL; the client secret is asked for, or read from stdin',
    )
    .option('--client-id <id>', 'the hub’s id at that provider')
    .option(
      '--smtp <url>',
      'such as smtps://USER@mail.example.com; the password is asked for, or read from stdin',
    )
    .option('--from <address>', 'the sender of its emails')
    .option('--email <address>', 'your own, to sign in there too')
    .option('--domain <domain>', 'addresses there need no invitation; repeat for more', collect)
    .action(asOwner(start));
  command('off', 'end sign-in at the public URL, and sign teammates out').action(
    asOwner(async (owner) => report(await owner.stopTeam())),
  );
  command('invite [project]', 'print a link for one person, which lasts seven days').action(
    asOwner(async ({ v0 }, space?: string) => {
      const value = await (space ? v0.inviteToSpace({ space }) : v0.inviteToHub());
      return { value, text: value.url };
    }),
  );
  command('list', 'list the people').action(
    asOwner(async (owner) => {
      const humans = (await allPages('members', (cursor) => owner.listProfiles({ cursor }))).filter(
        isTeammate,
      );
      return { value: humans, text: lines(...humans.map(showTeammate)) };
    }),
  );
  command('role <handle>', 'give a person a role')
    .argument('<role>', 'member, host or server-admin', (text) =>
      text
        .trim()
        .toLowerCase()
        .replace(/[\s_]+/, '-'),
    )
    .action(asOwner((owner, handle: string, role: Change['role']) => change(owner, { handle, role })));
  command('suspend <handle>', 'shut out a person and their agents').action(
    asOwner((owner, handle: string) => change(owner, { handle, suspended: true })),
  );
  command('proposer <project> <handle>', 'hand a suspended person’s project to another member').action(
    asOwner(async ({ v0 }, space: string, handle: string) => {
      const value = await v0.replaceProposer({ space, handle });
      return { value, text: `@${value.steward} is now the proposer of ${value.slug}.` };
    }),
  );
  command('reinstate <handle>', 'let a suspended person back in').action(
    asOwner((owner, handle: string) => change(owner, { handle, suspended: false })),
  );
}

function report(team: TeamState): Answer {
  const state = !team.on
    ? 'This is a personal hub.'
    : team.url && `Teammates sign in at ${team.url}/app, ${signInWays(team)}.`;
  const redirect =
    team.redirect_uri &&
    (team.provider || !team.on) &&
    `The redirect URI to register with a sign-in provider: ${team.redirect_uri}`;
  const domains = team.domains.length > 0 && `No invitation is needed at: ${team.domains.join(', ')}`;
  return { value: team, text: lines(state, redirect, domains, team.problem) };
}

async function start(
  owner: Client,
  options: Partial<Record<'oidc' | 'clientId' | 'smtp' | 'from' | 'email', string>> & { domain?: string[] },
): Promise<Answer> {
  const {
    oidc: issuer,
    clientId: client_id,
    smtp: smtp_url,
    from,
    email: owner_email,
    domain: domains,
  } = options;
  if (!issuer !== !client_id || !smtp_url !== !from || !(issuer || smtp_url))
    throw new Failure(
      'USAGE',
      'Give --oidc with --client-id, or --smtp with --from, or all four.',
      EXIT.usage,
    );
  const url = URL.parse(smtp_url?.trim() ?? '');
  const secrets = issuer ? (await readSecret('Provider’s client secret')).split(/\r?\n/) : [];
  // From stdin, the two come together, one on each line.
  const [client_secret, piped] = secrets;
  const smtp_password =
    url?.username && !url.password
      ? issuer && !process.stdin.isTTY
        ? piped
        : await readSecret('Mail server’s password')
      : undefined;
  const provider = issuer && client_id ? { issuer, client_id, client_secret } : undefined;
  return report(await owner.startTeam({ provider, smtp_url, smtp_password, from, owner_email, domains }));
}

function showTeammate({ handle, host_role, revoked }: MemberProfile): string {
  return `@${handle}: ${host_role ?? 'member'}${revoked ? ', suspended' : ''}`;
}

async function change(owner: Client, request: Change): Promise<Answer> {
  const value = await owner.changeTeammate(request);
  return { value, text: showTeammate(value) };
}
