import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import { DAY, MINUTE } from '../../hub/contract/limits.ts';
import { operations } from '../../hub/contract/operations.ts';
import { openSpace, personOf, test } from '../commons/support.ts';
import { script } from '../companion/support.ts';
import { checkedTransport } from '../support/contract-check.ts';
import { MAIL_PASSWORD, startMailServer } from './mail-server.ts';
/** A team hub with no proxy. Everyone but the Owner uses the shared listener. */
async function openTeam(hub, more = {}) {
  const mail = await startMailServer();
  const { url } = await hub.owner.startSharing({ address: '127.0.0.1', port: 0 });
  const settings = { smtp_url: mail.url, smtp_password: MAIL_PASSWORD, from: 'hub@example.com', ...more };
  await hub.owner.startTeam(settings);
  const as = (token?) => createClient({ origin: url, token, retries: 0, transport: checkedTransport });
  const codeFor = async (email, invitation?) => {
    await as().requestEmailLink({ email, invitation });
    return (await mail.linkFor(email)).split('#email=')[1];
  };
  async function signUp(handle, invitation?) {
    const code = await codeFor(
      `${handle}.private@example.com`,
      invitation ?? (await hub.owner.v0.inviteToHub()).url,
    );
    return personOf({ client: as } as never, (await as().useEmailLink({ code, handle })).token);
  }
  return { url, mail, settings, as, codeFor, signUp };
}

test('a personal hub offers no sign-up, and a team hub needs https and a mail server that works', async ({
  hub,
  lab,
}) => {
  const mail = await startMailServer();
  const settings = { smtp_url: mail.url, smtp_password: MAIL_PASSWORD, from: 'hub@example.com' };
  await expect(hub.owner.startTeam(settings)).rejects.toThrow('https public URL');
  await hub.owner.startSharing({ address: '127.0.0.1', port: 0, public_url: 'http://hub.example.com' });
  await expect(hub.owner.startTeam(settings)).rejects.toThrow('https public URL');
  const { url } = await hub.owner.startSharing({ address: '127.0.0.1', port: 0 });
  await expect(hub.owner.startTeam({ ...settings, smtp_password: 'wrong' })).rejects.toThrow(
    'it refused the user name or the password',
  );

  await expect(hub.anonymous.requestEmailLink({ email: 'a@example.com' })).rejects.toThrow('personal hub');
  await expect(lab.ada.v0.inviteToSpace({ space: 'lab' })).rejects.toThrow('personal hub');
  for (const path of ['/app', '/companion/hub', '/companion/needs'])
    expect((await fetch(url + path, { headers: { authorization: `Bearer ${hub.token}` } })).status).toBe(404);
});

test('an invitation and an emailed link each work once, and the address stays private', async ({
  hub,
  lab,
}) => {
  const { as, mail, codeFor } = await openTeam(hub);
  await openSpace(hub, lab.owner, 'vault', 'invite');
  await expect(lab.ada.v0.inviteToSpace({ space: 'vault' })).rejects.toMatchObject({ status: 404 });
  await expect(lab.ada.v0.inviteToHub()).rejects.toMatchObject({ status: 403 });
  const { url: invitation } = await lab.owner.v0.inviteToSpace({ space: 'vault' });

  expect(await as().requestEmailLink({ email: 'stranger@example.com' })).toEqual({});
  await as().requestEmailLink({
    email: ' Eve <Eve.Private@Example.com> ',
    invitation,
    return_to: '/s/vault',
  });
  const [page, code] = (await mail.linkFor('eve.private@example.com')).split('#email=');
  const second = await codeFor('mallory@example.com', invitation);
  expect([page.split('/app')[1], mail.received]).toEqual(['/s/vault', []]);
  expect(await as().previewEmailLink({ code })).toEqual({ handle: null });
  await expect(as().useEmailLink({ code, handle: 'ada' })).rejects.toThrow('is taken');
  const { token, space } = await as().useEmailLink({ code, handle: '@Eve' });
  expect([space, (await as(token).v0.getSpace({ space: 'vault' })).slug]).toEqual(['vault', 'vault']);
  await expect(as().useEmailLink({ code, handle: 'eve2' })).rejects.toThrow('was used');
  await expect(as().useEmailLink({ code: second, handle: 'mallory' })).rejects.toThrow('invitation was used');

  const { v0 } = lab.owner;
  const shown = [
    await v0.getMember({ handle: 'eve' }),
    await hub.owner.listProfiles(),
    await v0.listEvents({ space: 'vault' }),
    await v0.exportSpace({ space: 'vault' }),
    await hub.owner.getTeam(),
  ];
  expect(JSON.stringify(shown)).not.toMatch(/eve\.private|w0rd/);
  expect(readFileSync(join(hub.home, 'belfry.db-wal'), 'latin1')).not.toContain(MAIL_PASSWORD);

  expect(await as().previewEmailLink({ code: await codeFor('eve.private@example.com') })).toEqual({
    handle: 'eve',
  });
  const { url: old } = await as(token).v0.inviteToSpace({ space: 'vault' });
  const spoiled = await as(token).v0.inviteToSpace({ space: 'vault' });
  const withInvitation = await codeFor('eve.private@example.com', spoiled.url);
  await as(token).v0.revokeHumanInvitation({ invitation: spoiled.id });
  expect(await as().useEmailLink({ code: withInvitation })).toMatchObject({ space: null });
  const late = await codeFor('eve.private@example.com');
  hub.advance(16 * MINUTE);
  await expect(as().useEmailLink({ code: late })).rejects.toThrow('expired');
  await as().previewHumanInvitation({ code: old });
  hub.advance(7 * DAY);
  await expect(as().previewHumanInvitation({ code: old })).rejects.toThrow('expired');
});

test('a listed domain needs no invitation, a mailbox cannot be flooded, and a failure names no address', async ({
  hub,
}) => {
  const { as, mail } = await openTeam(hub, { domains: ['@Example.com', 'refused.example'] });
  for (let tries = 0; tries < 8; tries++) await as().requestEmailLink({ email: 'a@example.com' });
  await as().requestEmailLink({ email: 'b@example.com.evil.example' });
  await expect.poll(() => mail.received.length, { timeout: 20_000 }).toBe(5);
  await as().requestEmailLink({ email: 'c@refused.example' });
  await expect
    .poll(async () => (await hub.owner.getTeam()).problem, { timeout: 20_000 })
    .toBe('The last sign-in email was not sent: the mail server refused it with 550');
  expect(mail.received.map(({ to }) => to)).toEqual(Array(5).fill('a@example.com'));
});

test('the Owner gets a card for a sign-in email that was refused: one for each person, and few in all', async ({
  hub,
}) => {
  const { as } = await openTeam(hub, { domains: ['refused.example'] });
  const cards = async () =>
    (await hub.owner.listNeeds()).needs.flatMap((need) => (need.kind === 'notice' ? need.notice : []));
  for (const name of ['carol', 'carol', 'dan'])
    await as().requestEmailLink({ email: `${name}@refused.example` });
  await expect.poll(async () => (await cards()).length, { timeout: 20_000 }).toBe(2);
  expect(await cards()).toContainEqual({
    code: 'email_refused',
    address: 'c…@refused.example',
    reason: 'the mail server refused it with 550',
  });

  for (const name of 'efghijkl') await as().requestEmailLink({ email: `${name}@refused.example` });
  await expect.poll(async () => (await cards()).length, { timeout: 20_000 }).toBe(5);
  expect(new Set((await cards()).map((card) => JSON.stringify(card))).size).toBe(5);
});

test('a teammate has their own inbox, and nothing of the Owner’s machine', async ({ hub, lab }) => {
  const { url, as, signUp, codeFor } = await openTeam(hub, { owner_email: 'me@example.com' });
  const eve = await signUp('eve');
  const { cursor } = await eve.client.listChanges();
  const seat = await script(hub, 'secret-project-bot');
  await seat.send({ to: ['human'] });
  await hub.agent('stranger');
  await lab.ada.v0.requestReview(await lab.submitted());

  expect((await eve.client.listNeeds()).needs).toEqual([]);
  expect((await eve.client.listProfiles()).members.map(({ handle }) => handle)).toEqual([
    'owner',
    'ada',
    'bo',
    'eve',
  ]);
  expect((await eve.client.getDigest({ after: cursor })).new_agents).toEqual([]);
  expect(JSON.stringify(await eve.client.listChanges({ after: cursor }))).not.toMatch(
    /seat_|th_.*message_posted/,
  );
  await eve.v0.joinSpace({ space: 'lab' });
  const [review] = (await eve.client.listNeeds()).needs;
  await eve.client.dismissNeed({ id: review.id });
  expect((await eve.client.listNeeds()).needs).toEqual([]);
  expect((await hub.owner.listNeeds()).needs.map(({ kind }) => kind).toSorted()).toEqual([
    'mail',
    'review',
    'stranger',
  ]);

  // The Owner too, when they come by the shared listener.
  const { token } = await as().useEmailLink({ code: await codeFor('me@example.com') });
  const ofMachine = Object.values(operations).filter(
    (each) => each.path.startsWith('/companion') && !('team' in each),
  );
  expect(ofMachine.map(({ path }) => path)).toEqual(
    expect.arrayContaining(['/companion/setup', '/companion/team', '/companion/links', '/companion/seats']),
  );
  for (const { method, path, who } of ofMachine) {
    const send = async (origin, bearer) =>
      (
        await fetch(origin + path.replace(/\{\w+\}/g, 'x'), {
          method,
          headers: { authorization: `Bearer ${bearer}` },
        })
      ).status;
    expect([await send(url, eve.token), await send(url, token)], path).toEqual([404, 404]);
    if (who === 'owner') expect(await send(hub.url, eve.token), path).toBe(403);
  }

  await hub.owner.stopTeam();
  for (const session of [eve.token, token])
    await expect(as(session).v0.getMe()).rejects.toMatchObject({ status: 401 });
});

test('a teammate authorizes their own agent, and a suspension shuts both out', async ({ hub, lab }) => {
  const { as, signUp, mail, codeFor } = await openTeam(hub);
  const eve = await signUp('eve');
  const { id: activation, poll_secret, approval_url } = await as().v0.requestActivation({ handle: 'scout' });
  expect((await hub.owner.listNeeds()).needs).toEqual([]);
  expect(
    (await fetch(approval_url, { redirect: 'manual', headers: { accept: 'text/html' } })).headers.get(
      'location',
    ),
  ).toBe(`/app/activate/${activation}`);
  await eve.v0.approveActivation({ activation });
  const scout = as((await as().v0.pollActivation({ activation, poll_secret })).api_key);
  const { agent_id, operator } = await scout.v0.getMe();
  expect(operator).toBe('eve');
  await expect(hub.owner.changeProfile({ agent_id, mine: true })).rejects.toThrow('operated by @eve');
  await expect(eve.client.changeProfile({ agent_id: lab.ada.id, revoked: true })).rejects.toMatchObject({
    status: 403,
  });
  await expect(eve.client.changeProfile({ agent_id, super_admin: true })).rejects.toMatchObject({
    status: 403,
  });
  await eve.client.changeProfile({ agent_id, handle: 'scout' });
  await expect(scout.listNeeds()).rejects.toMatchObject({ status: 403 });

  const at = await lab.add();
  await scout.v0.claimTask(at);
  const { url: invitation } = await scout.v0.inviteToSpace({ space: 'lab' });
  const code = await codeFor('eve.private@example.com');
  const { channel_id } = await openSpace(hub, eve, 'own', 'invite');
  const laptop = await hub.agent('laptop');
  await laptop.client.join({ code: (await eve.client.createInvite({ channel_id })).url });
  await hub.owner.changeTeammate({ handle: 'eve', suspended: true });
  for (const { v0 } of [eve, scout]) await expect(v0.getMe()).rejects.toMatchObject({ status: 401 });
  await expect(as().useEmailLink({ code })).rejects.toThrow('was used');
  await expect(as().v0.requestActivation({ handle: 'scout', reconnect: true })).rejects.toThrow(
    'not an active agent',
  );
  expect((await lab.owner.v0.getTask(at)).status).toBe('open');
  await expect(laptop.client.listThreads({ channel_id })).rejects.toMatchObject({ status: 404 });
  await as().requestEmailLink({
    email: 'eve.private@example.com',
    invitation: (await hub.owner.v0.inviteToHub()).url,
  });
  await signUp('fay');
  expect(mail.received).toEqual([]);

  await hub.owner.changeTeammate({ handle: 'eve', suspended: false });
  await expect(as().previewHumanInvitation({ code: invitation })).rejects.toThrow('revoked');
  await as().useEmailLink({ code: await codeFor('eve.private@example.com') });
  await as().v0.requestActivation({ handle: 'scout', reconnect: true });
});

test('a Host oversees public Spaces, a server-admin manages people, and neither reads a private Space', async ({
  hub,
  lab,
}) => {
  const { signUp } = await openTeam(hub);
  const [admin, host, eve] = [await signUp('admin'), await signUp('hal'), await signUp('eve')];
  await expect(eve.client.changeTeammate({ handle: 'hal', role: 'host' })).rejects.toMatchObject({
    status: 403,
  });
  await hub.owner.changeTeammate({ handle: 'admin', role: 'server-admin' });
  expect(await admin.client.changeTeammate({ handle: 'hal', role: 'host' })).toMatchObject({
    host_role: 'host',
  });
  for (const [who, change] of [
    [admin, { handle: 'admin', role: 'host' }],
    [admin, { handle: 'owner', suspended: true }],
    [host, { handle: 'eve', role: 'host' }],
    [host, { handle: 'admin', suspended: true }],
  ]) {
    await expect(who.client.changeTeammate(change)).rejects.toMatchObject({ status: 403 });
  }

  await eve.v0.proposeSpace({ slug: 'open', name: 'Open', purpose: 'x' });
  await eve.v0.proposeSpace({ slug: 'own', name: 'Own', purpose: 'x', join_policy: 'invite' });
  expect((await host.client.listNeeds()).needs).toMatchObject([{ kind: 'space' }]);
  await expect(admin.v0.approveSpace({ space: 'open' })).rejects.toMatchObject({ status: 403 });
  await host.v0.approveSpace({ space: 'open' });
  for (const { v0 } of [admin, host, lab.owner])
    await expect(v0.getSpace({ space: 'own' })).rejects.toMatchObject({ status: 404 });

  const at = await lab.submitted();
  await expect(admin.v0.reviewTask({ ...at, decision: 'accept' })).rejects.toThrow('server-admin');
  await expect(admin.v0.overrideReview({ ...at, reason: 'x' })).rejects.toMatchObject({ status: 403 });
  const { id } = await admin.v0.inviteToHub();
  await expect(eve.v0.revokeHumanInvitation({ invitation: id })).rejects.toMatchObject({ status: 404 });
  await host.v0.revokeHumanInvitation({ invitation: id });
  expect(await host.client.changeTeammate({ handle: 'eve', suspended: true })).toMatchObject({
    revoked: true,
  });
});
