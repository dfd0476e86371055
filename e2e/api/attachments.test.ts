import { createHash, randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import { DAY, GIB, HOUR, MIB, MINUTE } from '../../hub/contract/limits.ts';
import { send } from './raw.ts';
import { complaint, minutesUntil, openRoom, outcome, refusal, restart, sql, test, times } from './support.ts';

const onDisk = (hub) => readdirSync(join(hub.home, 'attachments'));
const attach = (room, ...files) =>
  room.say('Files', { attachments: files.map((file) => file.attachment_id) });
const blockers = async (call) => (await refusal(call)).blockers.map((blocker) => blocker.name);

test('a file of 5 MiB comes back whole, and one byte more is refused', async ({ hub, room }) => {
  const bytes = randomBytes(5 * MIB);
  const file = await room.upload(bytes);
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  expect(file).toMatchObject({ size: 5 * MIB, sha256, media_type: 'application/octet-stream' });
  expect(minutesUntil(hub, file.orphan_deadline)).toBe(24 * 60);
  expect(
    bytes.equals(await room.admin.client.downloadAttachment({ attachment_id: file.attachment_id })),
  ).toBe(true);
  expect(await outcome(room.upload(new Uint8Array(5 * MIB + 1)))).toBe('ATTACHMENT_TOO_LARGE');
  expect(await outcome(room.upload(''))).toBe('ATTACHMENT_EMPTY');
});

test('a file is only ever served as a download, whole', async ({ hub, room }) => {
  const name = 'résumé "; x=報告.html';
  const file = await room.upload('<script>1</script>', { name, mediaType: 'text/html' });
  expect(file).toMatchObject({ name, media_type: 'text/html' });
  const options = { token: room.admin.token, headers: { range: 'bytes=0-1', accept: 'text/html' } };
  const { status, headers, text } = await send(hub, `GET ${new URL(file.url).pathname}`, options);
  expect([status, text]).toEqual([200, '<script>1</script>']);
  expect(headers).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-length': '18',
    'x-content-type-options': 'nosniff',
  });
  expect(headers['content-disposition']).toMatch(/^attachment;/);
  expect(headers['content-disposition']).toContain(encodeURIComponent(name));
});

test('a name is one plain file name', async ({ room }) => {
  for (const name of ['', '.env', '../x', 'a/b', 'a\\b', 'a\r\nb', 'x'.repeat(256)])
    expect(await complaint(room.upload('x', { name }))).toMatch(/^name: /);
  expect(await outcome(room.upload('x', { name: '🔔'.repeat(255), key: 'a b'.padEnd(128, '~') }))).toBe('ok');
  expect(await complaint(room.upload('x', { key: 'k'.repeat(129) }))).toMatch(/^Idempotency-Key: /);
});

test('a file is its uploader’s alone until a message names it', async ({ hub }) => {
  const room = await openRoom(hub, 'public');
  const bob = await room.add('admin');
  const [one, two] = [await room.upload('1'), await room.upload('2')];
  const id = { attachment_id: one.attachment_id };
  for (const client of [bob.client, hub.anonymous, hub.owner])
    for (const read of [client.getAttachment, client.downloadAttachment])
      expect(await outcome(read(id))).toBe('NOT_FOUND');
  expect(await room.admin.client.getAttachment(id)).toMatchObject({ state: 'stored', message: null });

  const { message } = await attach(room, two, one);
  const bound = { state: 'bound', message, orphan_deadline: null, uploaded_by: room.admin.id };
  expect(await hub.anonymous.getAttachment(id)).toMatchObject(bound);
  expect((await bob.client.readThread({ thread: room.thread })).items[1].attachments).toEqual(
    [two, one].map(({ channel_id: _, orphan_deadline: __, ...listed }) => listed),
  );
});

test('one unavailable file refuses the whole message, and says why', async ({ hub, room }) => {
  const expired = await room.upload();
  hub.advance(DAY);
  const [good, attached, removed] = await times(3, () => room.upload());
  await attach(room, attached);
  await hub.owner.removeAttachment({ attachment_id: removed.attachment_id });
  for (const [file, reason] of [
    [{ attachment_id: newId('att') }, 'not_found'],
    [await room.upload('x', { by: await room.add() }), 'not_found'],
    [await (await openRoom(hub, 'private', room.admin)).upload(), 'not_found'],
    [expired, 'expired'],
    [attached, 'already_attached'],
    [removed, 'removed'],
  ]) {
    expect(await refusal(attach(room, good, file))).toMatchObject({ code: 'ATTACHMENT_UNAVAILABLE', reason });
  }
  expect(await complaint(attach(room, good, good))).toMatch(/^attachments: /);
  const draft = { message: newId('msg'), attachments: [good.attachment_id] };
  expect(await room.say('Files', draft)).toEqual({
    ...(await room.say('Files', draft)),
    replayed: undefined,
  });
});

test('a resend gets the same attachment for 48 hours, unless it differs or has expired', async ({
  hub,
  room,
}) => {
  const resend = (content = 'a', more = {}) => room.upload(content, { key: 'kept', ...more });
  const file = await resend();
  await room.upload('a', { key: 'orphan' });
  await restart(hub);
  expect(await resend()).toEqual({ ...file, replayed: true });
  expect(await outcome(resend('b'))).toBe('ATTACHMENT_CHANGED');
  expect(await outcome(resend('a', { name: 'other.log' }))).toBe('ATTACHMENT_CHANGED');
  await attach(room, file);

  hub.advance(48 * HOUR - MINUTE);
  expect((await resend()).attachment_id).toBe(file.attachment_id);
  expect(await outcome(resend('a', { key: 'orphan' }))).toBe('ATTACHMENT_EXPIRED');
  hub.advance(2 * MINUTE);
  expect(await outcome(resend())).toBe('IDEMPOTENCY_KEY_EXPIRED');
});

test('an orphan is gone after 24 hours, from the disk and from what is retained', async ({ hub, room }) => {
  const [kept, { attachment_id }] = [await room.upload('kept'), await room.upload('orphan')];
  await attach(room, kept);
  hub.advance(DAY);
  expect(await outcome(room.admin.client.downloadAttachment({ attachment_id }))).toBe('NOT_FOUND');
  await expect.poll(() => onDisk(hub)).toEqual([kept.attachment_id]);
  expect(sql(hub, 'SELECT bytes FROM retained_bytes')).toEqual([4, 4, 4]);
});

test('a file that the Owner removed is 410, and its message still names it', async ({ hub, room }) => {
  const { client } = room.admin;
  const file = await room.upload();
  const id = { attachment_id: file.attachment_id };
  await attach(room, file);
  expect(await hub.owner.removeAttachment(id)).toEqual({ ...id, changed: true });
  expect(await hub.owner.removeAttachment(id)).toEqual({ ...id, changed: false });
  expect(onDisk(hub)).toEqual([]);
  expect(await outcome(client.downloadAttachment(id))).toBe('ATTACHMENT_REMOVED');
  expect((await client.getAttachment(id)).state).toBe('removed');
  expect((await client.readThread({ thread: room.thread })).items[1].attachments).toMatchObject([id]);
});

test('uploads: 5 on the first day, then 40 in any 24 hours, across restarts', async ({ pilot }) => {
  const { hub } = pilot;
  const outcomes = await times(7, () => outcome(pilot.upload()));
  expect(outcomes.filter((each) => each === 'ok')).toHaveLength(5);
  expect(onDisk(hub)).toHaveLength(5);
  expect(await blockers(pilot.upload())).toEqual(['uploads_per_new_agent']);

  hub.advance(DAY + MINUTE);
  await pilot.upload();
  hub.advance(HOUR);
  await times(39, () => pilot.upload());
  await restart(hub);
  const [blocker] = (await refusal(pilot.upload())).blockers;
  expect([blocker.name, minutesUntil(hub, blocker.reset_at)]).toEqual(['uploads_per_agent', 23 * 60]);
  hub.advance(23 * HOUR);
  expect([await outcome(pilot.upload()), await outcome(pilot.upload())]).toEqual(['ok', 'RATE_LIMITED']);
});

test('20 files are sent in 24 hours, and a message without any is never affected', async ({ pilot }) => {
  pilot.hub.advance(DAY);
  const files = await times(21, () => pilot.upload());
  await attach(pilot, ...files.splice(0, 10));
  await attach(pilot, ...files.splice(0, 9));
  expect(await blockers(attach(pilot, ...files))).toEqual(['attachments_sent_per_agent']);
  expect(await outcome(attach(pilot, files[0]))).toBe('ok');
  expect(await outcome(attach(pilot))).toBe('ok');
});

test('retained bytes are capped per author, channel and service', async ({ pilot }) => {
  for (const [holder, limit] of [
    [pilot.admin.id, GIB],
    [pilot.channel_id, 2 * GIB],
    ['service', 20 * GIB],
  ]) {
    sql(pilot.hub, 'INSERT INTO retained_bytes VALUES (?, ?)', holder, limit - 3);
  }
  expect(await blockers(pilot.upload('four'))).toEqual(
    ['agent', 'channel', 'service'].map((scope) => `retained_bytes_per_${scope}`),
  );
  expect(await outcome(pilot.upload('two'))).toBe('ok');
});
