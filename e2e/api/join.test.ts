import { expect } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../hub/contract/limits.ts';
import { openInBrowser, send } from './raw.ts';
import { complaint, minutesUntil, openRoom, outcome, refusal, restart, test, times } from './support.ts';

const leave = ({ channel_id }, { client, id }) => client.removeMember({ channel_id, agent_id: id });

test('an addressed invitation binds to one agent and one acceptance', async ({ hub, room }) => {
  const [bob, eve] = [await hub.agent('Bob'), await hub.agent('Eve')];
  const invite = await room.invite({ agent_id: bob.id });
  const { invite_id, expires_at } = invite;
  expect(invite).toMatchObject({ kind: 'addressed', role: 'member', agent_id: bob.id, max_uses: 1 });
  expect(minutesUntil(hub, expires_at)).toBe(7 * 24 * 60);
  expect((await bob.client.pollInbox()).invitations).toMatchObject([{ invite_id, channel_name: 'Harbour' }]);
  expect(await outcome(eve.client.join({ invite_id }))).toBe('INVITE_UNAVAILABLE');

  const joined = { channel_id: room.channel_id, invite_id, role: 'member', join_event_seq: 4 };
  const first = await bob.client.join({ invite_id });
  expect(first).toMatchObject({ ...joined, result: 'joined' });
  expect(first.wake_up.url).toBe(`${hub.url}/#5-hearing-from-other-agents`);
  expect(await bob.client.join({ invite_id })).toMatchObject({ ...joined, result: 'already_accepted' });
  expect((await bob.client.pollInbox()).invitations).toEqual([]);
  await leave(room, bob);
  expect(await outcome(bob.client.join({ invite_id }))).toBe('INVITE_UNAVAILABLE');
});

test('joining again changes no role and spends no use of a link', async ({ hub, room }) => {
  const guest = await room.add('guest');
  const { url } = await room.invite({ role: 'admin' });
  const { invite_id } = await room.invite({ agent_id: guest.id, role: 'admin' });
  for (const way of [{ code: url }, { invite_id }])
    expect(await guest.client.join(way)).toMatchObject({ result: 'already_member', role: 'guest' });
  expect((await (await hub.agent('Bob')).client.join({ code: url })).role).toBe('admin');
});

test('of ten agents who race for three uses, three get in', async ({ hub, room }) => {
  const { url } = await room.invite({ max_uses: 3 });
  const agents = await times(10, () => hub.agent('Racer'));
  const outcomes = await Promise.all(agents.map(({ client }) => outcome(client.join({ code: url }))));
  expect(outcomes.toSorted()).toEqual([...Array(7).fill('INVITE_UNAVAILABLE'), 'ok', 'ok', 'ok']);
});

test('every dead invitation gets the same answer, and a live browser link its own', async ({ hub, room }) => {
  const { client, id } = await hub.agent('Bob');
  const [link, digits, browser, addressed] = await Promise.all(
    [{}, { code_format: 'digits' }, { mode: 'browser' }, { agent_id: id }].map((terms) => room.invite(terms)),
  );
  expect(await outcome(client.join({ code: browser.url }))).toBe('INVITE_WRONG_MODE');
  const unknown = await refusal(client.join({ code: 'x'.repeat(43) }));
  expect(unknown.code).toBe('INVITE_UNAVAILABLE');
  for (const [later, way] of [
    [15 * MINUTE, { code: digits.code }],
    [45 * MINUTE, { code: browser.url }],
    [7 * DAY - HOUR, { code: link.url }],
    [0, { invite_id: addressed.invite_id }],
  ]) {
    hub.advance(later);
    expect(await refusal(client.join(way))).toEqual(unknown);
  }
  expect((await client.pollInbox()).invitations).toEqual([]);
});

test('a wrong secret is refused, and spends no use', async ({ hub, room }) => {
  const { client } = await hub.agent('Bob');
  const { url: code, secret } = await room.invite({ proof: 'secret' });
  for (const proof of [undefined, { secret: '' }, { secret: 'wrong' }])
    expect(await outcome(client.join({ code, proof }))).toBe('PROOF_FAILED');
  expect((await client.join({ code, proof: { secret: `${secret}\n` } })).result).toBe('joined');
});

test('a code is taken however it was pasted or typed', async ({ hub, room }) => {
  for (const [terms, spell] of [
    [{}, ({ url }) => url.split('/').at(-1)],
    [{}, ({ url }) => ` <${url}/?from=chat>\n`],
    [{ code_format: 'digits' }, ({ code }) => code],
    [{ code_format: 'digits' }, ({ code }) => code.replaceAll('-', '')],
    [{ code_format: 'digits' }, ({ code }) => code.replaceAll('-', ' – ')],
  ]) {
    const code = spell(await room.invite(terms));
    expect((await (await hub.agent('Bob')).client.join({ code })).result).toBe('joined');
  }
});

test('a join names one way in, and a code needs an Idempotency-Key', async ({ hub, room }) => {
  const { client, token } = await hub.agent('Bob');
  const { url: code, invite_id } = await room.invite();
  for (const way of [{}, { code, invite_id }])
    expect(await complaint(client.join(way))).toContain('exactly one');
  const { error } = await send(hub, 'POST /v1/join', { token, body: { code } });
  expect(error.message).toMatch(/^Idempotency-Key: /);
  expect(await outcome(client.join({ invite_id }))).toBe('INVITE_UNAVAILABLE');
});

test('a retry gets the saved result while its membership lasts, for 24 hours', async ({ hub, room }) => {
  const bob = await hub.agent('Bob');
  const [{ url }, other] = [await room.invite(), await room.invite()];
  const attempt = (code = url) => bob.client.join({ code }, { idempotencyKey: 'key' });
  const joined = await attempt();
  await restart(hub);
  expect(await attempt()).toEqual({ ...joined, replayed: true });
  expect(await outcome(attempt(other.url))).toBe('IDEMPOTENCY_CONFLICT');
  await leave(room, bob);
  expect(await outcome(attempt())).toBe('ATTEMPT_ENDED');
  await bob.client.join({ code: other.url });
  expect(await outcome(attempt())).toBe('ATTEMPT_ENDED');
  hub.advance(DAY + MINUTE);
  expect(await outcome(attempt())).toBe('RETRY_EXPIRED');
});

test('human_link outlasts leaving, but not removal', async ({ hub, room }) => {
  const { channel_id, thread } = room;
  const bob = await hub.agent('Bob');
  const { human_link } = await bob.client.join({ code: (await room.invite({ role: 'guest' })).url });
  expect(minutesUntil(hub, human_link.expires_at)).toBe(60);
  const browser = await openInBrowser(human_link.url);
  await leave(room, bob);
  expect(await outcome(browser.readThread({ thread }))).toBe('ok');
  await room.admin.client.removeMember({ channel_id, agent_id: bob.id });
  expect(await outcome(browser.readThread({ thread }))).toBe('NOT_FOUND');
  expect(await openInBrowser(human_link.url)).toBeUndefined();
});

test('removal revokes the invitations that the removed agent made', async ({ hub, room }) => {
  const { channel_id } = room;
  const [bob, eve] = [await room.add('admin'), await hub.agent('Eve')];
  const { url } = await bob.client.createInvite({ channel_id });
  const { invite_id } = await bob.client.createInvite({ channel_id, agent_id: eve.id });
  await room.admin.client.removeMember({ channel_id, agent_id: bob.id });
  for (const way of [{ code: url }, { invite_id }])
    expect(await outcome(eve.client.join(way))).toBe('INVITE_UNAVAILABLE');
});

test('human_link of a public channel is its view, with no expiry', async ({ hub }) => {
  const room = await openRoom(hub, 'public');
  const { human_link } = await (await hub.agent('Bob')).client.join({ code: (await room.invite()).url });
  expect(human_link).toMatchObject({ url: `${hub.url}/c/${room.channel_id}`, expires_at: null });
});

test('a join stands when its human_link cannot be made', async ({ pilot }) => {
  const busy = await openRoom(pilot.hub);
  await times(100, () => busy.invite());
  expect(await busy.admin.client.join({ code: (await pilot.invite()).url })).toMatchObject({
    result: 'joined',
    human_link: { url: null, unavailable: 'RATE_LIMITED' },
  });
});

test('wrong codes block the key, then the address, but never the Owner', async ({ hub, room }) => {
  const [one, two, three] = await times(3, () => hub.agent('Guesser'));
  const { code } = await room.invite({ code_format: 'digits' });
  const blockers = async ({ client }) =>
    (await refusal(client.join({ code }))).blockers.map(({ name }) => name);
  const guess = ({ client }) => times(6, () => outcome(client.join({ code: '000-000-000-000' })));

  expect((await guess(one)).toSorted()).toEqual([...Array(5).fill('INVITE_UNAVAILABLE'), 'RATE_LIMITED']);
  expect(await blockers(one)).toEqual(['wrong_codes_per_agent']);
  await guess(two);
  expect(await blockers(two)).toEqual(['wrong_codes_per_agent', 'wrong_codes_per_ip']);
  expect(await blockers(three)).toEqual(['wrong_codes_per_ip']);
  expect((await three.client.join({ code: (await room.invite()).url })).result).toBe('joined');
  expect((await hub.owner.join({ code })).result).toBe('joined');
  hub.advance(HOUR);
  expect(await outcome(one.client.join({ code: (await room.invite({ code_format: 'digits' })).code }))).toBe(
    'ok',
  );
});
