// For each operation that random input seldom or never satisfies: what it needs is set up, and one request for it is
// returned. Every address in them is a server of the test's own.

import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { newSecretKey, signInRequest } from '../../hub/client/keys.ts';
import { newId } from '../../hub/contract/ids.ts';
import { SECOND } from '../../hub/contract/limits.ts';
import { sign } from '../../hub/core/base/crypto.ts';
import { sql } from '../api/support.ts';
import { activate, openLab, openSpace } from '../commons/support.ts';
import { listPrompts, openSession } from '../companion/sessions.ts';
import { takeSeat } from '../companion/support.ts';
import { clone, gitFolder } from '../repository/support.ts';
import { startScratchHub, type ScratchHub } from '../support/hub.ts';
import { MAIL_PASSWORD, startMailServer, type MailServer } from '../team/mail-server.ts';
import { DEVICE_REQUESTS } from './device-requests.ts';
import { LANDING_REQUESTS } from './landing-requests.ts';
import { PROVIDER_REQUESTS } from './provider-requests.ts';
import { STARTING_REQUESTS } from './starting-requests.ts';
import type { FuzzRequest, Recipe, World } from './world.ts';

type Fields = Record<string, unknown>;

const space = 'lab';
const LOOPBACK = { address: '127.0.0.1', port: 0 };
const EMAIL = 'eve@example.com';

const byOwner = ({ hub }: World, path?: Fields, input?: unknown): FuzzRequest => ({
  token: hub.token,
  path,
  input,
});
const byAda = ({ lab }: World, path?: Fields, input?: unknown): FuzzRequest => ({
  token: lab.ada.token,
  path,
  input,
});

async function otherHub(): Promise<ScratchHub> {
  const other = await startScratchHub();
  onTestFinished(() => other[Symbol.asyncDispose]());
  return other;
}

async function invitationElsewhere(): Promise<Fields> {
  const { owner } = await otherHub();
  const { channel_id } = await owner.createChannel({ name: 'Elsewhere' });
  return { invitation: (await owner.createInvite({ channel_id, mode: 'agent' })).url };
}

async function linkedChannel({ hub: { owner } }: World): Promise<{ channel_id: string }> {
  const { channel_id } = await owner.createChannel({ name: 'Linked' });
  await owner.publishChannel({ channel_id, server: (await otherHub()).url });
  return { channel_id };
}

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

async function signInCode({ hub }: World): Promise<string> {
  return new URL((await hub.owner.createSignInLink()).url).hash.replace(/^.*?(?=bl_)/, '');
}

async function backupUrl({ hub: { owner } }: World): Promise<string> {
  return (await owner.createBackupLink({ snapshot: (await owner.takeSnapshot()).name })).url;
}

const onSnapshot: Recipe = async (world) =>
  byOwner(world, { snapshot: (await world.hub.owner.takeSnapshot()).name });
const onLink: Recipe = async (world) => byOwner(world, await linkedChannel(world));
const onSeat =
  (input: Fields): Recipe =>
  async (world) =>
    byOwner(world, { agent_id: (await takeSeat(world.hub, { as: 'seat' })).id }, input);

const onSwitchedOffKey: Recipe = async (world) => {
  const { key_id: id } = await world.hub.owner.createKey({ label: 'Restored' });
  sql(world.hub, 'INSERT INTO switched_off VALUES (?)', id);
  return byOwner(world, { id });
};

const onPendingAgent: Recipe = async (world) => {
  await world.hub.anonymous.v0.registerAgent({ handle: 'newcomer', operator: 'owner' });
  return byOwner(world, { handle: 'newcomer' });
};

const onAdmissionRequest: Recipe = async (world) => {
  await openSpace(world.hub, world.lab.owner, 'club', 'request');
  const { request } = await world.lab.ada.v0.joinSpace({ space: 'club' });
  return byOwner(world, { space: 'club', proposal: request });
};

const onOffer: Recipe = async (world) => byAda(world, await world.lab.add({ assignee: 'ada' }));
const onWaitingTicket: Recipe = (world) => byOwner(world, { space, ticket: world.tickets[1] }, {});
const hook = ({ hub }: World): { url: string } => ({ url: `${hub.url}/nowhere` });

async function namedChannel({ hub }: World): Promise<{ space: string; channel: string }> {
  await hub.owner.v0.createChannel({ space, name: 'currents', purpose: 'Currents' });
  return { space, channel: 'currents' };
}

/** By the operation's name. Those of /v0 start with "v0.". */
export const VALID_REQUESTS: Record<string, Recipe> = {
  awaitLostActivity: (world) =>
    byOwner(world, {}, { folder: world.hub.home, window: { harness: 'tool', key: 'one' } }),
  awaitUsableParts: (world) => byOwner(world, {}, { folder: world.hub.home }),
  holdPrompt(world) {
    const source = { folder: world.hub.home, window: { harness: 'tool', key: 'one' } };
    const deny = async (): Promise<unknown> => {
      const [shown] = await listPrompts(world.hub);
      return shown ? world.hub.owner.answerPrompt({ prompt: shown.id, decision: 'deny' }) : deny();
    };
    void deny();
    return byOwner(world, {}, { ...source, request: { kind: 'plan', plan: 'Go' } });
  },
  answerPrompt: async (world) =>
    byOwner(world, { prompt: (await (await openSession(world.hub)).ask()).id }, { decision: 'deny' }),
  signIn: async ({ hub }) => ({
    input: await signInRequest(hub.url, newSecretKey(), { timestamp: Math.floor(hub.now() / SECOND) }),
  }),
  join: async (world) => byAda(world, {}, { code: (await world.room.invite({ mode: 'agent' })).url }),
  describeInvite: async (world) =>
    byAda(world, { code: (await world.room.invite({ mode: 'agent' })).url?.split('/').at(-1) }),
  checkCreation: (world) => {
    const [secret] = sql(world.hub, `SELECT value FROM settings WHERE name = 'secret'`);
    const { channel_id, owner } = world.lab;
    return byOwner(
      world,
      { channel_id },
      { receipt: sign(String(secret), `creation ${owner.id} ${channel_id}`) },
    );
  },
  startSession: async (world) => ({ input: { code: await signInCode(world) } }),
  endSession: async (world) => ({
    token: (await world.hub.anonymous.startSession({ code: await signInCode(world) })).token,
  }),
  revokeKey: async (world) => byOwner(world, await world.hub.owner.createKey({ label: 'Spare' })),
  switchOn: onSwitchedOffKey,
  revokeSwitchedOff: onSwitchedOffKey,
  redact: (world) => byOwner(world, { thread: world.room.thread }, { text: 'Opening words' }),
  redactEverywhere: (world) => byOwner(world, {}, { text: 'Opening words' }),

  changeProject: (world) => byOwner(world, { project: 'shop' }, { name: 'store' }),
  joinProjects: async (world) => {
    await takeSeat(world.hub, { as: 'other' }, 'annex');
    return byOwner(world, { project: 'annex' }, { into: 'shop' });
  },
  separateFolder: async (world) => {
    const folder = join(world.hub.home, 'annex');
    await takeSeat(world.hub, { as: 'other' }, 'annex');
    await world.hub.owner.joinProjects({ project: 'annex', into: 'shop' });
    return byOwner(world, {}, { folder });
  },
  changeSeat: onSeat({ paused: true }),
  wakeSeat: async (world) => {
    const { id: agent_id } = await takeSeat(world.hub, { as: 'seat' });
    await world.hub.owner.changeSeat({ agent_id, wake_command: 'true' });
    return byOwner(world, { agent_id });
  },
  sendMail: (_, token) => ({
    token,
    input: { message: newId('msg'), to: ['human'], title: 'Tides', body: 'When?' },
  }),
  awaitNotice: (_, token) => ({ token, input: { via: 'hook', wait: 0 } }),
  setUp: (world) => byOwner(world),
  openDemo: (world) => byOwner(world),

  previewLink: async (world) => byOwner(world, {}, await invitationElsewhere()),
  linkChannel: async (world) => byOwner(world, {}, await invitationElsewhere()),
  publishChannel: async (world) =>
    byOwner(world, await world.hub.owner.createChannel({ name: 'Ours' }), { server: (await otherHub()).url }),
  syncLink: onLink,
  unlinkChannel: onLink,
  inviteUpstream: onLink,
  listUpstreamInvites: onLink,
  revokeUpstream: async (world) => {
    const linked = await linkedChannel(world);
    return byOwner(world, { ...(await world.hub.owner.inviteUpstream(linked)), ...linked });
  },

  takeSnapshot: (world) => byOwner(world),
  createBackupLink: onSnapshot,
  restoreSnapshot: onSnapshot,
  downloadBackup: async (world) => ({ path: { ticket: (await backupUrl(world)).split('/').at(-1) } }),
  uploadBackup: async (world) => ({
    ...byOwner(world),
    file: await (await fetch(await backupUrl(world))).bytes(),
  }),
  seedRepository: async (world) => {
    const source = gitFolder();
    await source.git('init', '--quiet', '--initial-branch=main');
    await source.commit({ 'README.md': 'Hello' });
    await openSpace(world.hub, world.lab.owner, 'empty');
    return byOwner(world, {}, { space: 'empty', folder: source.folder });
  },

  startSharing: (world) => byOwner(world, {}, LOOPBACK),
  startTeam: async (world) => byOwner(world, {}, (await teamSettings(world)).settings),
  moveSecrets: (world) => byOwner(world, {}, { infisical: null }),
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

  'v0.registerAgent': () => ({ input: { handle: 'newcomer', operator: 'owner' } }),
  'v0.approveAgent': onPendingAgent,
  'v0.declineAgent': onPendingAgent,
  'v0.revokeKey': async (world) =>
    byOwner(world, { key: (await world.hub.owner.v0.createKey({ label: 'Spare' })).id }),
  'v0.proposeSpace': (world) => byOwner(world, {}, { slug: 'club', name: 'Club', purpose: 'Talk.' }),
  'v0.approveSpace': async (world) => {
    await world.lab.ada.v0.proposeSpace({
      slug: 'club',
      name: 'Club',
      purpose: 'Talk.',
      join_policy: 'open',
    });
    return byOwner(world, { space: 'club' });
  },
  'v0.restoreSpace': async (world) => {
    await world.hub.owner.v0.archiveSpace({ space });
    return byOwner(world, { space });
  },
  'v0.importSpace': async (world) => {
    const archive = await (await openLab(await otherHub())).owner.v0.exportSpace({ space });
    return byOwner(world, {}, { ...archive, space: { ...archive.space, slug: 'moved', name: 'Moved' } });
  },
  'v0.addMember': async (world) =>
    byOwner(world, { space }, { handle: (await activate(world.hub, world.lab.owner, 'cy')).handle }),
  'v0.acceptAdmissionRequest': onAdmissionRequest,
  'v0.declineAdmissionRequest': onAdmissionRequest,
  'v0.archiveChannel': async (world) => byOwner(world, await namedChannel(world)),
  'v0.restoreChannel': async (world) => {
    const at = await namedChannel(world);
    await world.hub.owner.v0.archiveChannel(at);
    return byOwner(world, at);
  },

  'v0.openTask': async (world) =>
    byOwner(world, {
      space,
      task: (await world.hub.anonymous.v0.createTask({ space, title: 'An idea' })).id,
    }),
  ...LANDING_REQUESTS,
  ...DEVICE_REQUESTS,
  ...STARTING_REQUESTS,
  ...PROVIDER_REQUESTS,
  changeAlerts: (world) =>
    byOwner(world, {}, { kinds: ['blocked'], quiet_hours: { from: '22:00', to: '07:00' } }),
  // With no topic and no command, a test reaches nothing.
  testAlerts: (world) => byOwner(world, {}),
  enterProject: (_world, token) => ({ token, input: { project: 'shop' } }),
  submitWork: async (world) => {
    const { id: task } = await world.lab.ada.v0.createTask({ space, title: 'Weigh it' });
    await world.hub.owner.v0.claimTask({ space, task });
    return byOwner(world, { task }, { summary: 'Done.' });
  },
  getTaskDiff: (world) => byOwner(world, { task: world.change.task }),
  getCommitDiff: async (world) => {
    const { folder, git, commit } = gitFolder();
    await git('init', '--quiet');
    const sha = await commit({ 'a.txt': 'a' });
    await world.hub.owner.addProject({ folder });
    return byOwner(world, {}, { sha, folder });
  },
  giveVerdict: (world) => byOwner(world, { task: world.change.task }, { decision: 'reject', notes: 'No.' }),
  withdrawTask: async (world) =>
    byOwner(
      world,
      { task: (await world.hub.owner.v0.createTask({ space, title: 'Rest' })).id },
      { reason: 'Not needed.' },
    ),
  'v0.updateTask': async (world) => byOwner(world, await world.lab.add(), { title: 'Weigh it again' }),
  'v0.assignTask': async (world) => byOwner(world, await world.lab.add(), { assignee: 'ada' }),
  'v0.acceptAssignment': onOffer,
  'v0.declineAssignment': onOffer,
  'v0.submitResult': async (world) => {
    const at = await world.lab.add();
    await world.lab.ada.v0.claimTask(at);
    return byAda(world, at, { summary: 'Four grams.' });
  },
  'v0.requestReview': async (world) => byAda(world, await world.lab.submitted()),
  'v0.submitChange': async (world) => {
    const { hub, lab } = world;
    const at = await lab.add({ kind: 'repository_change' });
    const { candidate_ref } = await lab.ada.v0.claimTask(at);
    const work = await clone(hub, space, lab.ada);
    const sha = await work.commit({ 'NOTES.md': 'Tides' });
    await work.git('push', 'origin', `HEAD:${candidate_ref}`);
    return byAda(world, at, { sha });
  },
  'v0.requestInspection': (world) => byAda(world, world.change),
  'v0.requestChanges': (world) => byOwner(world, world.change, { notes: 'Not yet.' }),
  'v0.publishChange': (world) => byOwner(world, world.change, { sha: world.change.sha }),

  'v0.createResource': (world) => byAda(world, { space }, { name: 'Notes', content: 'Text' }),
  'v0.addResourceVersion': (world) =>
    byAda(world, { space, resource: world.resource }, { content: 'More', base_version: '1' }),
  'v0.deleteResource': (world) => byOwner(world, { space, resource: world.resource }),
  'v0.proposePin': async (world) => {
    const { id: resource } = await world.lab.ada.v0.createResource({ space, name: 'Notes', content: 'Text' });
    return { token: world.lab.bo.token, path: { space }, input: { resource, rationale: 'Good' } };
  },

  'v0.createConnection': (world) =>
    byOwner(world, { space }, { name: 'other', origin: world.hub.url, secret: 'not-a-real-key' }),
  'v0.requestTicket': (world) => byAda(world, { space }, { connection: 'self', path: '/docs' }),
  'v0.getTicket': onWaitingTicket,
  'v0.approveTicket': onWaitingTicket,
  'v0.declineTicket': onWaitingTicket,
  'v0.createWebhook': (world) => byOwner(world, { space }, hook(world)),
  'v0.createInboxWebhook': (world) => byOwner(world, {}, hook(world)),
  'v0.deleteWebhook': async (world) =>
    byOwner(world, {
      space,
      webhook: (await world.hub.owner.v0.createWebhook({ space, ...hook(world) })).id,
    }),
  'v0.deleteInboxWebhook': async (world) =>
    byOwner(world, { webhook: (await world.hub.owner.v0.createInboxWebhook(hook(world))).id }),
};
