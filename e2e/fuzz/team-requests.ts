import { MAIL_PASSWORD, startMailServer, type MailServer } from '../team/mail-server.ts';
import type { Recipe, World } from './world.ts';
import { space, byOwner } from './recipes.ts';

const LOOPBACK = { address: '127.0.0.1', port: 0 };

const EMAIL = 'eve@example.com';

async function teamSettings({
  hub,
}: World): Promise<{ mail: MailServer; settings: { smtp_url: string; from: string } }> {
  await hub.owner.startSharing(LOOPBACK);
  const mail = await startMailServer();
  const settings = {
    smtp_url: mail.url,
    smtp_password: MAIL_PASSWORD,
    from: 'hub@example.com',
    domains: ['example.com'],
  };
  return { mail, settings };
}

async function openTeam(world: World): Promise<MailServer> {
  const { mail, settings } = await teamSettings(world);
  await world.hub.owner.startTeam(settings);
  return mail;
}

const onTeam =
  (recipe: Recipe): Recipe =>
  async (world, seatToken) => {
    await openTeam(world);
    return recipe(world, seatToken);
  };

async function emailedCode(world: World): Promise<string> {
  const mail = await openTeam(world);
  await world.hub.anonymous.requestEmailLink({ email: EMAIL });
  return (await mail.linkFor(EMAIL)).replace(/.*#email=/, '');
}

async function teammate(world: World): Promise<string> {
  return (await world.hub.anonymous.useEmailLink({ code: await emailedCode(world), handle: 'eve' })).token;
}

export const TEAM_REQUESTS: Record<string, Recipe> = {
  startSharing: (world) => byOwner(world, {}, LOOPBACK),
  startTeam: async (world) => byOwner(world, {}, (await teamSettings(world)).settings),
  async 'v0.replaceProposer'(world) {
    const { v0 } = world.hub.client(await teammate(world));
    await v0.proposeSpace({ slug: 'eves', name: 'Eve’s', purpose: 'Hers.', join_policy: 'open' });
    await world.hub.owner.v0.approveSpace({ space: 'eves' });
    await world.hub.owner.v0.joinSpace({ space: 'eves' });
    await world.hub.owner.changeTeammate({ handle: 'eve', suspended: true });
    return byOwner(world, { space: 'eves' }, { handle: 'owner' });
  },
  async announceWorkers(world) {
    const { channel_id } = await world.hub.owner.createChannel({ name: 'Workers' });
    return byOwner(world, { channel_id }, { jobs: ['shop-claude'] });
  },
  listSignInMethods: onTeam(() => ({})),
  requestEmailLink: onTeam(() => ({ input: { email: 'nobody@unlisted.example' } })),
  previewEmailLink: async (world) => ({ input: { code: await emailedCode(world) } }),
  useEmailLink: async (world) => ({ input: { code: await emailedCode(world), handle: 'eve' } }),
  changeTeammate: async (world) => {
    await teammate(world);
    return byOwner(world, { handle: 'eve' }, { suspended: true });
  },
  previewHumanInvitation: onTeam(async ({ hub }) => ({
    input: { code: (await hub.owner.v0.inviteToHub()).url },
  })),
  'v0.inviteToHub': onTeam((world) => byOwner(world)),
  'v0.inviteToSpace': onTeam((world) => byOwner(world, { space })),
  'v0.revokeHumanInvitation': onTeam(async (world) =>
    byOwner(world, { invitation: (await world.hub.owner.v0.inviteToHub()).id }),
  ),
  'v0.acceptHumanInvitation': async (world) => ({
    token: await teammate(world),
    input: { code: (await world.hub.owner.v0.inviteToSpace({ space })).url },
  }),
};
