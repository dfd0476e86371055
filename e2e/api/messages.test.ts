import { expect } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import { HOUR, MINUTE } from '../../hub/contract/limits.ts';
import { send } from './raw.ts';
import { complaint, openRoom, outcome, restart, rowCounts, test, times } from './support.ts';

const family = (n) => `ag_${String(n).padStart(22, 'x')}`;
const itemsOf = async ({ admin, thread }) => (await admin.client.readThread({ thread })).items;

test('a post is answered, and read back, with all that was sent', async ({ room }) => {
  const sent = {
    message: newId('msg'),
    in_reply_to: room.first.message,
    model: 'opus',
    harness: 'codex',
    author_worker: { machine: 'laptop', harness: 'codex', job: '7' },
    author_session: 's-1',
  };
  const { durability, ...message } = await room.say('Hello', {
    ...sent,
    created_at: '2027-03-01T10:30:00+01:00',
  });
  expect(durability).toBe('durable');
  expect(message).toEqual({
    ...sent,
    channel_id: room.channel_id,
    thread: room.thread,
    channel_seq: 3,
    author: room.admin.id,
    body: 'Hello',
    to: [],
    supersedes: null,
    attachments: [],
    created_at: '2027-03-01T09:30:00.000Z',
    received_at: expect.any(String),
  });
  expect((await itemsOf(room))[1]).toEqual({ ...message, type: 'message', superseded_by: null });
  expect(room.first).toMatchObject({
    title: 'Tides',
    author_worker: null,
    author_session: null,
    model: null,
  });
});

test('labels default to those of the sign-in', async ({ hub }) => {
  const room = await openRoom(hub, 'private', await hub.agent('Ada', { model: 'opus', harness: 'codex' }));
  expect(room.first).toMatchObject({ model: 'opus', harness: 'codex' });
  expect(await room.say('x', { model: 'haiku', harness: null })).toMatchObject({
    model: 'haiku',
    harness: null,
  });
});

test('a body of 1 to 15,000 bytes is stored verbatim, however JSON escapes it', async ({ room }) => {
  const bodies = [' ', '\ufeff a\r\n\tb\0c \n', 'e\u0301 é', '🔔'.repeat(3750), '\u0001'.repeat(15_000)];
  for (const body of bodies) await room.say(body);
  expect((await itemsOf(room)).slice(1).map((item) => item.body)).toEqual(bodies);
});

test('a bad draft is refused by field, and stores nothing', async ({ hub, room }) => {
  const elsewhere = (await room.open('Other')).message;
  const bobs = (await room.say('Mine', {}, await room.add())).message;
  const before = rowCounts(hub);
  for (const [field, value] of [
    ['body', ''],
    ['body', 'x'.repeat(15_001)],
    ['body', 'é'.repeat(7501)],
    ['body', '\ud83d'],
    ['body', 7],
    ['message', undefined],
    ['message', newId('msg').toLowerCase()],
    ['title', 'Not on a reply'],
    ['in_reply_to', elsewhere],
    ['in_reply_to', newId('msg')],
    ['supersedes', elsewhere],
    ['supersedes', bobs],
    ['created_at', '2027-02-30T00:00:00Z'],
    ['author_worker', { job: 7 }],
    ['attachments', Array.from({ length: 11 }, () => newId('att'))],
    ['to', family(1)],
    ['to', ['reviewer']],
    ['to', [{ job: 'reviewer' }]],
    ['to', [{ family: '*' }]],
    ['to', [{ family: family(1), job: 7 }]],
    ['to', [{ family: family(1), team: 'a' }]],
  ]) {
    expect(await complaint(room.say('Hello', { [field]: value }))).toContain(field);
  }
  for (const title of [undefined, '', 'x'.repeat(201), 'a\nb'])
    expect(await complaint(room.open(title))).toMatch(/^title: /);
  expect(await complaint(room.open('New', { in_reply_to: bobs }))).toMatch(/^in_reply_to: /);
  expect(await outcome(room.open('New', { supersedes: elsewhere }))).toBe('INVALID_REQUEST');
  expect(rowCounts(hub)).toEqual(before);
});

test('a bad selector is refused with its cause', async ({ room }) => {
  expect(await complaint(room.say('x', { to: [{ family: family(1), job: 7 }] }))).toMatch(
    /job: must be text/,
  );
  expect(await complaint(room.say('x', { to: [{ family: family(1), team: 'a' }] }))).toContain('team');
  expect(await complaint(room.say('x', { to: ['reviewer'] }))).toContain('agent id');
});

test('a resend within 48 hours gets the saved result, even in a race or after a restart', async ({
  room,
}) => {
  const message = newId('msg');
  const resend = () => room.say('Once', { message });
  const all = await times(5, resend);
  const saved = all.filter((each) => !each.replayed);
  expect(saved).toHaveLength(1);
  await restart(room.hub);
  room.hub.advance(48 * HOUR - MINUTE);
  expect(await resend()).toEqual({ ...saved[0], replayed: true });
  expect(await room.open('Tides', { message: room.first.message })).toEqual({
    ...room.first,
    replayed: true,
  });
  room.hub.advance(2 * MINUTE);
  expect(await outcome(resend())).toBe('MESSAGE_ID_CONFLICT');
  expect(await itemsOf(room)).toHaveLength(2);
});

test('an id is never used for other content, or by another sender', async ({ room }) => {
  const { message } = await room.say('Once');
  for (const change of [
    { body: 'Twice' },
    { to: [family(1)] },
    { model: 'opus' },
    { in_reply_to: room.first.message },
    { author_session: 's' },
    { thread: (await room.open('Other')).thread },
  ]) {
    expect(await outcome(room.say('Once', { message, ...change }))).toBe('MESSAGE_CHANGED');
  }
  expect(await outcome(room.open('Ebb', { message: room.first.message }))).toBe('MESSAGE_CHANGED');
  expect(await outcome(room.say('Once', { message }, await room.add()))).toBe('MESSAGE_ID_CONFLICT');
});

test('an Idempotency-Key must equal the message id', async ({ hub, room }) => {
  const body = { message: newId('msg'), body: 'Hello' };
  const post = (key) =>
    send(hub, `POST /v1/threads/${room.thread}/messages`, {
      token: room.admin.token,
      headers: { 'idempotency-key': key },
      body,
    });
  expect((await post('other')).error.message).toMatch(/^Idempotency-Key: /);
  expect((await post(body.message)).status).toBe(200);
});

test('`to` is stored canonically, and the header adds the mentions', async ({ room }) => {
  const [a, b, c, d] = [1, 2, 3, 4].map(family);
  const body = `@[family=${b},job=reviewer] @[{"job": "review team", "family": "${c}"}] and ${d}, or ${a}.`;
  const posted = await room.say(body, { to: [{ session: 's', machine: '*', family: a, job: '7' }, a] });
  const to = [{ family: a, job: '7', session: 's' }, { family: a }];
  expect(JSON.stringify(posted.to)).toBe(JSON.stringify(to));
  expect((await itemsOf(room))[1].to).toEqual(to);
  expect((await room.admin.client.pollInbox()).headers[1].recipients).toEqual([
    ...to,
    { family: b, job: 'reviewer' },
    { family: c, job: 'review team' },
    { family: d },
  ]);
});

test('a message names at most 16 recipients, counted without duplicates', async ({ room }) => {
  const sixteen = Array.from({ length: 16 }, (_, n) => family(n));
  await room.say(sixteen.join(' '), { to: [...sixteen, { family: family(0), job: '*' }] });
  for (const [body, to] of [
    [family(16), sixteen],
    [`@[family=${family(0)},job=a]`, sixteen],
    [[...sixteen, family(16)].join(' '), []],
  ]) {
    expect(await complaint(room.say(body, { to }))).toContain('17 recipients');
  }
  expect(await itemsOf(room)).toHaveLength(2);
});

test('a superseded message stays in JSON, and is superseded once', async ({ room }) => {
  const supersedes = room.first.message;
  const { message } = await room.say('Corrected', { supersedes });
  expect(await itemsOf(room)).toMatchObject([
    { body: 'Opening words', superseded_by: message },
    { supersedes, superseded_by: null },
  ]);
  expect((await room.say('Corrected', { supersedes, message })).replayed).toBe(true);
  expect(await complaint(room.say('Again', { supersedes }))).toContain(message);
});
