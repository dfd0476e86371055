import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { MIB } from '../../hub/contract/limits.ts';
import { begin, send, sendBytes } from './raw.ts';
import { outcome, test, times } from './support.ts';

const EVENTUALLY = { timeout: 20_000, interval: 5 };
const filesIn = (hub, folder) => readdirSync(join(hub.home, folder));
const pathOf = (room, query = 'name=build.log') => `/v1/channels/${room.channel_id}/attachments?${query}`;

/** Sends half of the file `abcd`. */
function startUpload(room, key, { token } = room.admin) {
  const headers = { 'idempotency-key': key, 'content-length': 4 };
  const upload = begin(room.hub, `POST ${pathOf(room)}`, { token, headers });
  upload.outgoing.write('ab');
  return upload;
}

function receiving(hub, count) {
  return expect.poll(() => filesIn(hub, 'uploads'), EVENTUALLY).toHaveLength(count);
}

test('an upload needs one name, a key and a length', async ({ hub, room }) => {
  const key = { 'idempotency-key': 'key' };
  for (const [query, headers, expected] of [
    ['name=a', { ...key, 'transfer-encoding': 'chunked' }, /^LENGTH_REQUIRED/],
    ['name=a', {}, /^INVALID_REQUEST Idempotency-Key: /],
    ['', key, /^INVALID_REQUEST name: /],
    ['name=a&name=b', key, /^INVALID_REQUEST name: /],
    ['name=a', { ...key, 'content-type': 'x'.repeat(256) }, /^INVALID_REQUEST Content-Type: /],
  ]) {
    const { error } = await send(hub, `POST ${pathOf(room, query)}`, {
      token: room.admin.token,
      headers,
      body: 'x',
    });
    expect(`${error.code} ${error.message}`).toMatch(expected);
  }
  expect(filesIn(hub, 'attachments')).toEqual([]);
});

test('a file is kept as it is, whatever its content type says', async ({ room }) => {
  for (const mediaType of ['application/json', 'multipart/form-data; boundary=x', 'nonsense'])
    expect(await room.upload('{ not json', { mediaType })).toMatchObject({ size: 10, media_type: mediaType });
});

test('a file that is too large is refused before it is sent', async ({ hub, room }) => {
  const headers = { 'idempotency-key': 'key', 'content-length': 500 * MIB };
  const { outgoing, reply } = begin(hub, `POST ${pathOf(room)}`, { token: room.admin.token, headers });
  outgoing.flushHeaders();
  expect((await reply).error.code).toBe('ATTACHMENT_TOO_LARGE');
  outgoing.destroy();
});

test('a body that stops short is refused, and can be resent with its key', async ({ hub, room }) => {
  const head = [
    `POST ${pathOf(room)} HTTP/1.1`,
    `Host: ${new URL(hub.url).host}`,
    `Authorization: Bearer ${room.admin.token}`,
    'Idempotency-Key: key',
    'Content-Length: 4',
  ];
  const refusal = await sendBytes(hub, `${head.join('\r\n')}\r\n\r\nab`);
  expect(refusal).toMatchObject({ code: 'UPLOAD_INCOMPLETE', retryable: true });
  await expect.poll(() => outcome(room.upload('abcd', { key: 'key' })), EVENTUALLY).toBe('ok');
  expect([filesIn(hub, 'uploads').length, filesIn(hub, 'attachments').length]).toEqual([0, 1]);
});

test('a key serves one upload at a time', async ({ hub, room }) => {
  const { outgoing, reply } = startUpload(room, 'key');
  await receiving(hub, 1);
  expect(await outcome(room.upload('abcd', { key: 'key' }))).toBe('UPLOAD_IN_PROGRESS');
  outgoing.end('cd');
  expect((await reply).status).toBe(200);
  expect((await room.upload('abcd', { key: 'key' })).replayed).toBe(true);
});

test('an agent that is removed while it uploads stores nothing', async ({ hub, room }) => {
  const bob = await room.add();
  const { outgoing, reply } = startUpload(room, 'key', bob);
  await receiving(hub, 1);
  await room.admin.client.removeMember({ channel_id: room.channel_id, agent_id: bob.id });
  outgoing.end('cd');
  expect((await reply).error.code).toBe('NOT_FOUND');
  expect([...filesIn(hub, 'uploads'), ...filesIn(hub, 'attachments')]).toEqual([]);
});

test('aborted uploads and dropped downloads leave no file and no handle', async ({ hub, room, skip }) => {
  skip(!existsSync('/proc/self/fd'), 'Open files are counted from /proc, which this system lacks.');
  const target = (fd) => (existsSync(`/proc/self/fd/${fd}`) ? readlinkSync(`/proc/self/fd/${fd}`) : '');
  const handles = () => readdirSync('/proc/self/fd').filter((fd) => target(fd).includes('/att_')).length;

  const uploads = Array.from({ length: 20 }, (_, n) => startUpload(room, `key-${n}`));
  await expect.poll(handles, EVENTUALLY).toBe(20);
  for (const { outgoing } of uploads) outgoing.destroy();
  await Promise.allSettled(uploads.map((upload) => upload.reply));
  await receiving(hub, 0);

  const { url } = await room.upload(new Uint8Array(5 * MIB));
  const headers = { authorization: `Bearer ${room.admin.token}` };
  await times(20, async () => (await fetch(url, { headers })).body.cancel());
  await times(5, () => fetch(url, { headers, method: 'HEAD' }));
  await expect.poll(handles, EVENTUALLY).toBe(0);
});
