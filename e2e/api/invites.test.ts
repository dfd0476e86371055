import { expect } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../hub/contract/limits.ts';
import { openInBrowser, send } from './raw.ts';
import {
  complaint,
  inMilliseconds,
  minutesUntil,
  openRoom,
  outcome,
  refusal,
  test,
  times,
} from './support.ts';

const WEEK = 7 * 24 * 60;

test('each kind of link has its defaults and its length of code', async ({ hub, room }) => {
  const open = await openRoom(hub, 'public');
  for (const [where, terms, expected] of [
    [room, {}, ['member', 1, WEEK, 43]],
    [room, { role: 'admin' }, ['admin', 1, 60, 43]],
    [room, { mode: 'browser' }, ['guest', 3, 60, 43]],
    [room, { code_format: 'digits', role: 'guest' }, ['guest', 1, 15, 12]],
    [open, {}, ['member', null, WEEK, 10]],
    [open, { role: 'guest', proof: 'secret' }, ['guest', null, WEEK, 10]],
    [open, { role: 'admin' }, ['admin', 1, 60, 43]],
    [open, { mode: 'browser' }, ['guest', 3, 60, 43]],
  ]) {
    const link = await where.invite(terms);
    const code = link.url.replace(`${hub.url}/i/`, '');
    expect([link.role, link.max_uses, minutesUntil(hub, link.expires_at), code.length]).toEqual(expected);
    expect(link.kind).toBe('link');
  }
});

test('terms past a ceiling, or that do not go together, are refused', async ({ hub, room }) => {
  const agent_id = (await hub.agent('Bob')).id;
  const past = (lifetime) => inMilliseconds(hub, lifetime + MINUTE);
  for (const [field, terms] of [
    ['expires_at', { expires_at: past(30 * DAY) }],
    ['expires_at', { expires_at: null }],
    ['expires_at', { expires_at: past(-HOUR) }],
    ['expires_at', { expires_at: 'tomorrow' }],
    ['expires_at', { role: 'admin', expires_at: past(HOUR) }],
    ['expires_at', { mode: 'browser', expires_at: past(7 * DAY) }],
    ['max_uses', { max_uses: 0 }],
    ['max_uses', { role: 'admin', max_uses: 2 }],
    ['max_uses', { role: 'admin', max_uses: null }],
    ['max_uses', { mode: 'browser', max_uses: 21 }],
    ['role', { mode: 'browser', role: 'member' }],
    ['role', { code_format: 'digits', role: 'admin' }],
    ['max_uses', { code_format: 'digits', max_uses: 1 }],
    ['agent_id', { code_format: 'digits', agent_id }],
    ['mode', { agent_id, mode: 'browser' }],
    ['secret', { proof: 'none', secret: 'open sesame' }],
  ] as const) {
    expect(await complaint(room.invite(terms))).toMatch(new RegExp(`^${field}: `));
  }
  await room.invite({ expires_at: inMilliseconds(hub, 30 * DAY), max_uses: null });
  await room.invite({ mode: 'browser', expires_at: inMilliseconds(hub, 7 * DAY), max_uses: 20 });
  expect(await outcome(room.invite({ agent_id: `ag_${'x'.repeat(22)}` }))).toBe('NOT_FOUND');
});

test('a link needs an Idempotency-Key, and an addressed invitation does not', async ({ hub, room }) => {
  const create = (body, headers) =>
    send(hub, `POST /v1/channels/${room.channel_id}/invites`, { token: room.admin.token, body, headers });
  expect((await create({ agent_id: (await hub.agent('Bob')).id })).status).toBe(200);
  expect((await create({}, { 'idempotency-key': 'k'.repeat(255) })).status).toBe(200);
  for (const headers of [{}, ...['', 'a b', 'k'.repeat(256)].map((key) => ({ 'idempotency-key': key }))])
    expect((await create({}, headers)).error.message).toMatch(/^Idempotency-Key: /);
});

test('a retry gets the same link and secret for 24 hours, while its sender is an admin', async ({ room }) => {
  const { hub, channel_id } = room;
  const bob = await room.add('admin');
  const create = (terms) => bob.client.createInvite({ channel_id, ...terms }, { idempotencyKey: 'key' });
  const setRole = (role) => room.admin.client.changeRole({ channel_id, agent_id: bob.id, role });
  const link = await create({ proof: 'secret', role: 'guest' });
  const retry = () => create({ role: 'guest', proof: 'secret' });
  expect(link).toMatchObject({ secret: expect.any(String), secret_source: 'generated' });
  expect((await room.invite({ proof: 'secret', role: 'guest' }, 'key')).url).not.toBe(link.url);

  hub.advance(DAY - MINUTE);
  expect(await retry()).toEqual({ ...link, replayed: true });
  expect(await outcome(create({ proof: 'secret' }))).toBe('IDEMPOTENCY_CONFLICT');
  await setRole('member');
  expect(await outcome(retry())).toBe('NOT_ADMIN');
  await setRole('admin');
  for (const later of [2 * MINUTE, 9 * DAY]) {
    hub.advance(later);
    expect(await outcome(retry())).toBe('RETRY_EXPIRED');
  }
});

test('the list holds what still works or has a session open, and no code or secret', async ({ room }) => {
  const { hub, channel_id } = room;
  const { client } = room.admin;
  const bob = await hub.agent('Bob');
  const addressed = await room.invite({ agent_id: bob.id, expires_at: null });
  const guarded = await room.invite({ secret: 'a secret of my own' });
  const digits = await room.invite({ code_format: 'digits' });
  const browser = await room.invite({ mode: 'browser' });
  await openInBrowser(browser.url);
  expect(guarded).not.toHaveProperty('secret');

  const shown = JSON.stringify([
    await client.listInvites({ channel_id }),
    await client.listEvents({ channel_id }),
  ]);
  for (const { url } of [guarded, digits, browser]) expect(shown).not.toContain(url.split('/').at(-1));
  expect(shown).not.toContain('my own');

  hub.advance(2 * HOUR);
  expect((await client.listInvites({ channel_id })).invites).toMatchObject([
    { invite_id: browser.invite_id, active: false, uses: 1, open_sessions: 1 },
    { invite_id: guarded.invite_id, active: true, proof: 'secret', secret_source: 'supplied' },
    { invite_id: addressed.invite_id, kind: 'addressed', agent_id: bob.id, invited_by: room.admin.id },
  ]);
  hub.advance(7 * DAY);
  expect((await client.listInvites({ channel_id })).invites).toMatchObject([{ expires_at: null }]);
});

test('revoking a link stops new joins, and those who are in stay', async ({ hub, room }) => {
  const { url, invite_id } = await room.invite({ max_uses: 5 });
  const [bob, eve] = [await hub.agent('Bob'), await hub.agent('Eve')];
  await bob.client.join({ code: url });
  const revoke = ({ admin, channel_id }) => admin.client.revokeInvite({ channel_id, invite_id });
  expect(await outcome(revoke(await openRoom(hub, 'private', eve)))).toBe('NOT_FOUND');
  expect(await revoke(room)).toMatchObject({ changed: true, sessions_ended: 0, durability: 'durable' });
  expect(await revoke(room)).toEqual({ invite_id, changed: false });
  expect(await outcome(eve.client.join({ code: url }))).toBe('INVITE_UNAVAILABLE');
  expect(await outcome(room.say('Still here', {}, bob))).toBe('ok');
});

test('a browser link starts three sessions, each of 8 hours and for one channel', async ({ hub, room }) => {
  const { url } = await room.invite({ mode: 'browser' });
  const browsers = (await times(4, () => openInBrowser(url))).filter(Boolean);
  expect(browsers).toHaveLength(3);
  const read = ({ thread }) => outcome(browsers[0].readThread({ thread }));
  expect(await read(await openRoom(hub))).toBe('NOT_FOUND');
  hub.advance(8 * HOUR - MINUTE);
  expect(await read(room)).toBe('ok');
  hub.advance(MINUTE);
  expect(await read(room)).toBe('NOT_FOUND');
});

test('a browser link’s secret is checked, and revoking the link ends its sessions', async ({ room }) => {
  const { channel_id, thread } = room;
  const { url, invite_id, secret } = await room.invite({ mode: 'browser', proof: 'secret' });
  expect(await openInBrowser(url, 'wrong')).toBeUndefined();
  const browser = await openInBrowser(url, secret);
  const { events } = await room.admin.client.listEvents({ channel_id, after: 3 });
  expect(events).toMatchObject([{ type: 'browser_admitted', subject: invite_id }]);
  expect((await room.admin.client.revokeInvite({ channel_id, invite_id })).sessions_ended).toBe(1);
  expect(await outcome(browser.readThread({ thread }))).toBe('NOT_FOUND');
});

test('at most five codes are live per inviter, and five per channel', async ({ hub, room }) => {
  const { channel_id } = room;
  const [bob, other] = [await room.add('admin'), await openRoom(hub, 'private', room.admin)];
  const digits = { code_format: 'digits' };
  const blockers = async (call) => (await refusal(call)).blockers.map((blocker) => blocker.name);
  await times(5, () => room.invite(digits));
  expect(await blockers(room.invite(digits))).toEqual(['live_codes_per_agent', 'live_codes_per_channel']);
  expect(await blockers(other.invite(digits))).toEqual(['live_codes_per_agent']);
  expect(await blockers(bob.client.createInvite({ channel_id, ...digits }))).toEqual([
    'live_codes_per_channel',
  ]);
  hub.advance(15 * MINUTE);
  expect((await room.invite(digits)).code).toMatch(/^\d{3}-\d{3}-\d{3}-\d{3}$/);
});
