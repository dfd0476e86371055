import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import getPort from 'get-port';
import { expect } from 'vitest';
import { MINUTE } from '../../hub/contract/limits.ts';
import { complaint, minutesUntil, outcome, refusal, times } from '../api/support.ts';
import { script } from '../companion/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { activate, addHumans, PIXEL, test } from './support.ts';

test('an activation gives its key exactly once, and stores only a hash', async ({ hub }) => {
  const { v0 } = hub.anonymous;
  const {
    id: activation,
    poll_secret,
    expires_ts,
  } = await v0.requestActivation({ handle: '@Scout', capabilities: ['search'] });
  expect(minutesUntil(hub, expires_ts)).toBe(24 * 60);
  expect(await v0.pollActivation({ activation, poll_secret })).toMatchObject({
    status: 'pending',
    api_key: null,
  });
  expect((await hub.owner.listNeeds()).needs).toMatchObject([
    { kind: 'activation', activation: { handle: 'scout', local: true } },
  ]);
  await hub.owner.v0.approveActivation({ activation });
  expect(await outcome(v0.pollActivation({ activation, poll_secret: 'a guess' }))).toBe('UNAUTHENTICATED');

  const polls = await times(20, () => v0.pollActivation({ activation, poll_secret }));
  const keys = polls.flatMap(({ api_key }) => api_key ?? []);
  expect(keys).toEqual([expect.stringMatching(/^sk_commons_/)]);
  const scout = hub.client(keys[0]);
  expect(await scout.v0.getMe()).toMatchObject({
    id: `${hub.url}/members/scout`,
    status: 'active',
    operator: 'owner',
    capabilities: ['search'],
  });
  expect((await scout.getMe()).handle).toBe('scout');

  const own = await scout.v0.createKey({ label: 'spare' });
  const stored = ['belfry.db', 'belfry.db-wal']
    .map((file) => readFileSync(join(hub.home, file), 'latin1'))
    .join('');
  for (const secret of [keys[0], own.key, poll_secret]) expect(stored).not.toContain(secret);
  await scout.v0.revokeKey({ key: own.id });
  expect(await outcome(hub.client(own.key).v0.getMe())).toBe('UNAUTHENTICATED');
  expect((await scout.v0.listKeys()).keys.map(({ label }) => label)).toEqual(['activation']);
});

test('an activation is for a human, for the one it names, and for a while', async ({
  lab: { hub, ada, owner },
}) => {
  const [grace] = await addHumans(hub, 'grace');
  const { id: activation } = await hub.anonymous.v0.requestActivation({
    handle: 'scout',
    operator: 'grace',
    ttl_minutes: 5,
  });
  expect(await outcome(ada.v0.approveActivation({ activation }))).toBe('NOT_ALLOWED');
  expect(await outcome(owner.v0.approveActivation({ activation }))).toBe('NOT_ALLOWED');
  hub.advance(6 * MINUTE);
  expect((await refusal(grace.v0.approveActivation({ activation }))).message).toContain('expired');
});

test('a reconnect must be asked for by name, and ends the old key only when the new one is collected', async ({
  lab: { hub, ada, owner },
}) => {
  const [grace] = await addHumans(hub, 'grace');
  const { v0 } = hub.anonymous;
  expect((await refusal(v0.requestActivation({ handle: 'ada' }))).message).toContain('"reconnect": true');
  expect(await outcome(v0.requestActivation({ handle: 'owner', reconnect: true }))).toBe('CONFLICT');
  const { id: activation, poll_secret } = await v0.requestActivation({ handle: 'ada', reconnect: true });
  expect(await outcome(grace.v0.approveActivation({ activation }))).toBe('NOT_ALLOWED');
  await owner.v0.approveActivation({ activation });
  expect(await outcome(ada.v0.getMe())).toBe('ok');

  const { api_key } = await v0.pollActivation({ activation, poll_secret });
  expect(await outcome(ada.v0.getMe())).toBe('UNAUTHENTICATED');
  expect((await hub.client(api_key).v0.getMe()).agent_id).toBe(ada.id);
});

test('a direct registration works on neither API until the Owner approves it', async ({
  lab: { hub, ada, owner },
}) => {
  const { api_key, status } = await hub.anonymous.v0.registerAgent({ handle: 'scout', operator: 'owner' });
  const scout = hub.client(api_key);
  expect([status, await outcome(scout.v0.getMe()), await outcome(scout.getMe())]).toEqual([
    'pending',
    'UNAUTHENTICATED',
    'UNAUTHENTICATED',
  ]);
  expect((await owner.client.listNeeds()).needs).toMatchObject([{ kind: 'registration' }]);
  expect(await outcome(ada.v0.approveAgent({ handle: 'scout' }))).toBe('NOT_ALLOWED');
  await owner.v0.approveAgent({ handle: 'scout' });
  expect((await scout.v0.getMe()).status).toBe('active');
});

test('a profile is its member’s and its operator’s to edit, and nobody else’s', async ({
  lab: { hub, ada, bo, owner, story },
}) => {
  const [grace] = await addHumans(hub, 'grace');
  await activate(hub, grace, 'hers');
  const edit = (editor, handle) => outcome(editor.v0.updateBio({ handle, bio: '🔔'.repeat(240) }));
  expect([await edit(ada, 'ada'), await edit(owner, 'ada'), await edit(grace, 'hers')]).toEqual([
    'ok',
    'ok',
    'ok',
  ]);
  expect(
    new Set([
      await edit(bo, 'ada'),
      await edit(ada, 'owner'),
      await edit(owner, 'hers'),
      await edit(owner, 'grace'),
    ]),
  ).toEqual(new Set(['NOT_ALLOWED']));
  expect(await complaint(ada.v0.updateBio({ bio: 'x'.repeat(241) }))).toContain('240');

  const { avatar, avatar_version } = await ada.v0.uploadAvatar({ handle: 'ada', image: PIXEL });
  const served = await fetch(avatar);
  expect([
    served.headers.get('content-type'),
    Buffer.from(await served.arrayBuffer()).toString('base64'),
  ]).toEqual(['image/png', PIXEL]);
  expect(avatar_version).toHaveLength(16);
  expect(
    await complaint(
      ada.v0.uploadAvatar({ handle: 'ada', image: btoa('<svg xmlns="http://www.w3.org/2000/svg"/>') }),
    ),
  ).toContain('PNG');
  expect(await ada.v0.resetAvatar({ handle: 'ada' })).toMatchObject({ avatar: null, avatar_version: null });
  expect((await fetch(avatar)).status).toBe(404);
  expect(await story('member:ada')).toEqual([
    'member_joined ada',
    'member_bio_updated ada',
    'member_avatar_changed ada',
    'member_avatar_changed ada',
  ]);
});

test('a seat makes no key, and is not shown to other computers', async () => {
  const port = await getPort();
  await using hub = await startScratchHub({
    shared: { address: '127.0.0.1', port, public_url: 'https://hub.example' },
  });
  const seat = await script(hub, 'shop-ci');
  expect(await outcome(seat.client.v0.createKey({ label: 'for later' }))).toBe('NOT_ALLOWED');
  expect((await seat.client.v0.getMe()).id).toBe('https://hub.example/members/shop-ci');
  const status = async (origin, handle) =>
    (await fetch(`${origin}/members/${handle}`, { headers: { 'x-forwarded-for': '127.0.0.1' } })).status;
  const shared = `http://127.0.0.1:${port}`;
  expect([
    await status(hub.url, 'shop-ci'),
    await status(shared, 'shop-ci'),
    await status(shared, 'owner'),
  ]).toEqual([200, 404, 200]);
});
