// For each operation that random input seldom or never satisfies: what it needs is set up, and one request for it is
// returned. Every address in them is a server of the test's own.

import { join } from 'node:path';
import { newSecretKey, signInRequest } from '../../hub/client/keys.ts';
import { newId } from '../../hub/contract/ids.ts';
import { SECOND } from '../../hub/contract/limits.ts';
import { sign } from '../../hub/core/base/crypto.ts';
import { sql } from '../api/support.ts';
import { listPrompts, openSession } from '../companion/sessions.ts';
import { takeSeat } from '../companion/support.ts';
import { DEVICE_REQUESTS } from './device-requests.ts';
import { LANDING_REQUESTS } from './landing-requests.ts';
import { PROVIDER_REQUESTS } from './provider-requests.ts';
import { STARTING_REQUESTS } from './starting-requests.ts';
import type { Recipe, World } from './world.ts';
import { BACKUP_REQUESTS } from './backup-requests.ts';
import { CONNECTION_REQUESTS } from './connection-requests.ts';
import { LINK_REQUESTS } from './link-requests.ts';
import { type Fields, byOwner, byAda } from './recipes.ts';
import { SPACE_REQUESTS } from './space-requests.ts';
import { TASK_REQUESTS } from './task-requests.ts';
import { TEAM_REQUESTS } from './team-requests.ts';

async function signInCode({ hub }: World): Promise<string> {
  return new URL((await hub.owner.createSignInLink()).url).hash.replace(/^.*?(?=bl_)/, '');
}

const onSeat =
  (input: Fields): Recipe =>
  async (world) =>
    byOwner(world, { agent_id: (await takeSeat(world.hub, { as: 'seat' })).id }, input);

const onSwitchedOffKey: Recipe = async (world) => {
  const { key_id: id } = await world.hub.owner.createKey({ label: 'Restored' });
  sql(world.hub, 'INSERT INTO switched_off VALUES (?)', id);
  return byOwner(world, { id });
};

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

  changeAlerts: (world) =>
    byOwner(world, {}, { kinds: ['blocked'], quiet_hours: { from: '22:00', to: '07:00' } }),
  // With no topic and no command, a test reaches nothing.
  testAlerts: (world) => byOwner(world, {}),
  enterProject: (_world, token) => ({ token, input: { project: 'shop' } }),

  ...LANDING_REQUESTS,
  ...DEVICE_REQUESTS,
  ...STARTING_REQUESTS,
  ...PROVIDER_REQUESTS,
  ...LINK_REQUESTS,
  ...BACKUP_REQUESTS,
  ...TEAM_REQUESTS,
  ...SPACE_REQUESTS,
  ...TASK_REQUESTS,
  ...CONNECTION_REQUESTS,
};
