import { cpSync, createWriteStream, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import Database from 'better-sqlite3';
import { expect } from 'vitest';
import { findHub } from '../../hub/client/local.ts';
import type { HubFile } from '../../hub/contract/hub-file.ts';
import { newId } from '../../hub/contract/ids.ts';
import { runDemo } from '../../hub/demo/demo.ts';
import { packDataFolder } from '../../hub/runtime/backup/direct.ts';
import { restoreFolder } from '../../hub/runtime/backup/restoring.ts';
import { restart, sql } from '../api/support.ts';
import { openLab, PIXEL, type Lab } from '../commons/support.ts';
import { script, takeSeat } from '../companion/support.ts';
import { startProvider } from '../connections/provider.ts';
import { upload } from '../links/world.ts';
import { CHANGE, deliver } from '../repository/support.ts';
import { sealedEnvironment } from '../starting/workshop.ts';
import { startScratchHub, type ScratchHub } from '../support/hub.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { MAIL_PASSWORD, startMailServer } from '../team/mail-server.ts';
import { usePhone, useSession, useStartedAgent } from './supervising.ts';

/** Nothing listens here when the fixture is opened, so its link and its webhook reach nobody. */
const UPSTREAM_PORT = 7498;

/** These have rows only while something is under way. */
const EMPTY_AT_REST = ['unfinished_imports'];

export interface Remembered {
  now: number;
  /** The Owner's API key, and an agent's. They are good for this fixture alone. */
  keys: { owner: string; agent: string };
  /** What the Owner was answered, by path. */
  replies: Record<string, unknown>;
}

/** A reply that is the same on any port. Git may pack the same commits differently. */
export async function readAs(hub: { url: string }, key: string, path: string): Promise<unknown> {
  const response = await fetch(hub.url + path, { headers: { authorization: `Bearer ${key}` } });
  expect(response.status, path).toBe(200);
  const text = (await response.text()).replace(/http:\/\/127\.0\.0\.1:\d+/g, 'LOOPBACK');
  return path.endsWith('/content')
    ? text
    : JSON.parse(text, (field, value: unknown) => (field === 'pack' ? undefined : value));
}

/** Uses every feature that stores anything, and keeps the data folder with what it answered. */
export async function makeFixture(folder: string): Promise<void> {
  const computer = sealedEnvironment();
  await using hub = await startScratchHub({ env: computer });
  await using upstream = await startScratchHub({ port: UPSTREAM_PORT });
  await useRestore(hub);
  const over = new AbortController();
  await runDemo({ ...((await findHub(hub.home)) as HubFile), home: hub.home }, over.signal);
  over.abort();

  const lab = await openLab(hub);
  await useSpace(hub, lab);
  await useChannels(hub);
  await useAnnouncedAgents(hub);
  await useProjects(hub);
  await useStartedAgent(hub, computer);
  await useSession(hub);
  await usePhone(hub);
  await useLink(hub, upstream);
  await useTeam(hub, lab);
  await hub.stop();
  await upstream.stop();

  const data = join(folder, 'data');
  cpSync(hub.home, data, {
    recursive: true,
    filter: (path) => statSync(path).isDirectory() || /(belfry\.db|att_\w+|\.pack|\.idx)$/.test(path),
  });
  const db = new Database(join(data, 'belfry.db'));
  const tables = db.prepare<[], string>(`SELECT name FROM sqlite_schema WHERE type = 'table'`).pluck().all();
  expect(tables.filter((table) => !db.prepare(`SELECT 1 FROM ${table}`).get())).toEqual(EMPTY_AT_REST);
  db.close();

  await restart(hub);
  const replies: Remembered['replies'] = {};
  for (const path of await pathsOf(hub)) replies[path] = await readAs(hub, hub.token, path);
  const remembered: Remembered = {
    now: hub.now(),
    keys: { owner: hub.token, agent: lab.ada.token },
    replies,
  };
  writeFileSync(join(folder, 'remembered.json'), JSON.stringify(remembered));
}

/** Returns a backup file of a data folder that no hub has open. */
export async function backUp(home: string): Promise<string> {
  const file = join(scratchFolder(), 'backup');
  await pipeline(await packDataFolder(home, scratchFolder()), createWriteStream(file));
  return file;
}

/** A restore into an empty folder switches every key off. One of them stays off. */
async function useRestore(hub: ScratchHub): Promise<void> {
  const id = (await hub.owner.listKeys()).keys[0]?.key_id ?? '';
  await hub.owner.createKey({ label: 'left off' });
  await hub.owner.revokeKey({ key_id: (await hub.owner.createKey({ label: 'revoked' })).key_id });
  await hub.stop();
  const file = await backUp(hub.home);
  rmSync(hub.home, { recursive: true });
  await restoreFolder(hub.home, file, () => {});
  await restart(hub);
  await hub.client((await findHub(hub.home))?.token).switchOn({ id });
}

async function useSpace(hub: ScratchHub, { space, owner, ada, bo, add, submitted }: Lab): Promise<void> {
  const [published, waiting] = [await add(CHANGE), await add(CHANGE)];
  await bo.v0.publishChange({
    ...published,
    sha: await deliver(hub, ada, published, { 'README.md': '# Lab\n' }),
  });
  await deliver(hub, bo, waiting, { 'scale.txt': 'Four grams\n' });
  await owner.v0.overrideReview({ ...(await submitted()), reason: 'Nobody else is here.' });
  await owner.v0.closeTask({
    ...(await add({ depends_on: [waiting.task] })),
    outcome: 'invalid',
    reason: 'Not needed.',
  });

  const offered = await add();
  await owner.v0.assignTask({ ...offered, assignee: 'bo' });
  await bo.v0.declineAssignment(offered);

  const { id: resource } = await ada.v0.createResource({ space, name: 'Plan', content: 'First' });
  await bo.v0.addResourceVersion({ space, resource, content: 'Second, né 🔔' });
  await owner.v0.setSpacePins({ space, pinned_resources: ['repo:README.md', resource] });
  await ada.v0.proposeChannel({ space, name: 'tides', purpose: 'Tides', rationale: 'They come up.' });
  await ada.v0.postMessage({ space, recipient: 'bo', body: 'Directly.' });
  await ada.v0.uploadAvatar({ handle: 'ada', image: PIXEL });

  const { origin } = await startProvider();
  for (const [name, address] of Object.entries({
    used: origin,
    closed: `http://127.0.0.1:${UPSTREAM_PORT}`,
  })) {
    await owner.v0.createConnection({
      space,
      name,
      origin: address,
      secret: 'a made-up secret',
      may_ask: true,
    });
    await owner.v0.createGrant({ space, connection: name, member: 'ada', methods: ['GET'], path: '/items' });
  }
  await ada.v0.executeTicket({
    space,
    ticket: (await ada.v0.requestTicket({ space, connection: 'used', path: '/items' })).id,
  });
  await bo.v0.requestTicket({ space, connection: 'used', method: 'POST', path: '/orders', body: '{}' });
  await owner.v0.createWebhook({
    space,
    url: `http://127.0.0.1:${UPSTREAM_PORT}/hook`,
    types: 'space_archived',
  });
}

async function useChannels(hub: ScratchHub): Promise<void> {
  const { owner } = hub;
  const { channel_id } = await owner.createChannel({ name: 'Private' });
  const { thread } = await owner.openThread({
    channel_id,
    message: newId('msg'),
    title: 'A slip',
    body: 'The password is hunter2.',
  });
  await owner.redact({ thread, text: 'hunter2' });
  await owner.setAttention({ thread, attention: 'followed' });
  const guest = await hub.agent('guest');
  await guest.client.join({
    invite_id: (await owner.createInvite({ channel_id, agent_id: guest.id })).invite_id,
  });
  await owner.removeMember({ channel_id, agent_id: guest.id });
  await fetch(`${(await owner.createInvite({ channel_id, mode: 'browser' })).url}`, {
    method: 'POST',
    redirect: 'manual',
  });
  await owner.putAway({ channel_id, put_away: true });
  await owner.dismissNeed({ id: `stranger ${guest.id}` });

  for (const { thread, last_channel_seq } of (await owner.listUnread()).threads.filter(
    (_, index) => index % 2 === 0,
  ))
    await owner.markThread({ thread, through: last_channel_seq });
}

/** As a linked laptop does. */
async function useAnnouncedAgents(hub: ScratchHub): Promise<void> {
  const { client } = await hub.agent('laptop');
  const { channel_id } = await client.createChannel({ name: 'From a laptop' });
  await client.announceWorkers({ channel_id, jobs: ['reviewer'] });
}

async function useProjects(hub: ScratchHub): Promise<void> {
  const { owner } = hub;
  const builder = await script(hub, 'builder');
  const { project: space } = await builder.client.describeSelf({ doing: 'Building' });
  await builder.client.v0.claimTask({
    space,
    task: (await owner.v0.createTask({ space, title: 'Build it' })).id,
  });
  await owner.changeSeat({ agent_id: builder.id, wake_command: 'true', wakes_per_hour: 30 });
  await owner.wakeSeat({ agent_id: builder.id });

  // The second conversation takes the first one's seat, whose mail is set aside.
  for (const conversation of ['first', 'second']) {
    const window = { harness: 'codex', conversation, codex_home: '/home/someone/.codex' };
    const { handle } = await takeSeat(hub, { window }, 'garden');
    await builder.send({ to: [handle] });
    await owner.leaveSeat({ window });
  }
  await owner.changeProject({ project: 'garden', name: 'orchard' });
  await takeSeat(hub, { as: 'sweeper' }, 'shed');
  await owner.joinProjects({ project: 'shed', into: 'orchard' });
  await owner.changeProject({ project: 'orchard', archived: true });
}

async function useLink({ owner }: ScratchHub, upstream: ScratchHub): Promise<void> {
  const remote = await upstream.agent('remote');
  const there = await remote.client.createChannel({ name: 'Far away' });
  await remote.client.openThread({
    channel_id: there.channel_id,
    message: newId('msg'),
    title: 'From afar',
    body: 'Hello.',
  });
  const link = await owner.linkChannel({
    invitation: `${(await remote.client.createInvite({ channel_id: there.channel_id })).url}`,
  });
  await expect
    .poll(async () => (await owner.listThreads({ channel_id: link.channel_id })).threads)
    .toHaveLength(1);
  const file = await owner.uploadAttachment(
    { channel_id: link.channel_id, name: 'notes.txt' },
    { file: { bytes: new TextEncoder().encode('Notes') } },
  );
  const { channel_id } = link;
  const post = (title: string, body: string, attachments?: string[]): Promise<{ thread: string }> =>
    owner.openThread({ channel_id, message: newId('msg'), title, body, attachments });
  const { thread } = await post('Sent', 'With a file, theirs-to-hide and ours-to-hide.', [
    file.attachment_id,
  ]);
  // As JSON this is too long for one request, so it goes in parts.
  await post('Long', '"'.repeat(9000));
  await expect.poll(() => owner.syncLink({ channel_id }), { timeout: 20_000 }).toMatchObject({ queued: 0 });
  await upstream.owner.join({
    code: `${(await remote.client.createInvite({ channel_id: there.channel_id })).url}`,
  });
  await upstream.owner.redactEverywhere({ text: 'theirs-to-hide' });

  // A file that upstream has lost leaves a gap.
  const lost = await upload(remote.client, there.channel_id, 'Lost');
  rmSync(join(upstream.home, 'attachments', lost));
  await remote.client.openThread({
    channel_id: there.channel_id,
    message: newId('msg'),
    title: 'Unreadable',
    body: 'Its file is gone.',
    attachments: [lost],
  });
  await expect.poll(() => owner.syncLink({ channel_id }), { timeout: 20_000 }).toMatchObject({ unread: 1 });

  // A redaction that fails upstream stays in the queue.
  sql(
    upstream,
    `CREATE TRIGGER refuse BEFORE UPDATE OF body ON messages BEGIN SELECT RAISE(FAIL, 'Refused.'); END`,
  );
  await owner.redact({ thread, text: 'ours-to-hide' });
  await owner.syncLink({ channel_id });
  await upstream.stop();
  await post('Waiting', 'Posted offline.');
}

async function useTeam({ owner, anonymous }: ScratchHub, { space }: Lab): Promise<void> {
  const mail = await startMailServer();
  await owner.startSharing({ address: '127.0.0.1', port: 0 });
  await owner.startTeam({ smtp_url: mail.url, smtp_password: MAIL_PASSWORD, from: 'hub@example.com' });
  const email = 'eve@example.com';
  await anonymous.requestEmailLink({ email, invitation: (await owner.v0.inviteToSpace({ space })).url });
  await anonymous.useEmailLink({ code: (await mail.linkFor(email)).replace(/.*#email=/, ''), handle: 'eve' });
  await owner.changeTeammate({ handle: 'eve', role: 'host' });
  await owner.v0.inviteToHub();
  await anonymous.requestEmailLink({
    email: 'nobody@refused.example',
    invitation: (await owner.v0.inviteToSpace({ space })).url,
  });
  await expect.poll(async () => JSON.stringify(await owner.listNeeds())).toContain('email_refused');
  await anonymous.requestEmailLink({ email });
  await mail.linkFor(email);
  await owner.stopSharing();
}

async function pathsOf({ owner }: ScratchHub): Promise<string[]> {
  const paths = [
    '/v1/channels',
    '/v1/search?q=password',
    '/v0/invitations',
    '/v0/spaces/lab/webhooks',
    '/v0/spaces/lab/executions',
    '/v0/spaces/lab/tickets',
  ];
  paths.push(...['members', 'keys', 'team', 'questions', 'switched-off'].map((name) => `/companion/${name}`));
  for (const { channel_id, space } of (await owner.listChannelSummaries()).channels) {
    paths.push(`/v1/channels/${channel_id}/members`);
    if (space) paths.push(...['export', 'pins', 'connections'].map((name) => `/v0/spaces/${space}/${name}`));
    for (const { thread } of (await owner.listThreads({ channel_id })).threads) {
      const files = (await owner.readThread({ thread })).items.flatMap((item) =>
        'attachments' in item ? item.attachments : [],
      );
      paths.push(`/v1/threads/${thread}`, ...files.map(({ url }) => new URL(url).pathname));
    }
  }
  return paths;
}
