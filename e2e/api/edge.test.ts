import { existsSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { newId } from '../../hub/contract/ids.ts';
import { KIB, MIB } from '../../hub/contract/limits.ts';
import { send, sendBytes } from './raw.ts';
import { rowCounts, test } from './support.ts';

const summary = ({ error }) => (error ? `${error.code} ${error.message}` : 'ok');
const reply = (room, body, headers = {}) =>
  send(room.hub, `POST /v1/threads/${room.thread}/messages`, { token: room.admin.token, body, headers });
const draft = (fields = '') => `{"message": "${newId('msg')}", ${fields} "body": "Hello"}`;

test('a malformed body is refused with its cause, and stores nothing', async ({ hub, room }) => {
  const before = rowCounts(hub);
  const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
  for (const [body, cause] of [
    ['', /message: is required/],
    ['{"message": ', /not JSON/],
    [`${draft()} trailing`, /not JSON/],
    ['message=1&body=x', /not JSON/],
    ['null', /JSON object/],
    ['"text"', /JSON object/],
    [nested(30_000), /nested at most 32/],
    [draft(`"to": ${nested(30_000)},`), /nested at most 32/],
    [draft(`"author_worker": ${'{"job":'.repeat(9000)}1${'}'.repeat(9000)},`), /nested at most 32/],
    [draft(`"to": [${'0,'.repeat(50_000)}0],`), /to\.0: /],
    [draft('"__proto__": {"model": "x"},'), /__proto__: is not a field/],
    [draft('"thread": "th_other",'), /thread: is not a field/],
    [draft('"model": 1e999,'), /model: /],
    [Buffer.from(draft('"model": "café",'), 'latin1'), /not UTF-8/],
    [Buffer.from(`\ufeff${draft()}`, 'utf16le'), /not UTF-8/],
  ]) {
    const { error } = await reply(room, body);
    expect(error).toMatchObject({
      code: 'INVALID_REQUEST',
      retryable: false,
      message: expect.stringMatching(cause),
    });
    expect(error.message.length).toBeLessThan(KIB);
  }
  expect(rowCounts(hub)).toEqual(before);
});

test('JSON is read under any content type, chunked, or with a byte order mark', async ({ room }) => {
  for (const type of [
    'text/plain',
    'application/x-www-form-urlencoded',
    'APPLICATION/JSON;charset=UTF-8',
    '?',
    '',
  ])
    expect(summary(await reply(room, draft(), { 'content-type': type }))).toBe('ok');
  expect(summary(await reply(room, draft(), { 'transfer-encoding': 'chunked' }))).toBe('ok');
  expect(summary(await reply(room, draft(), { expect: '100-continue' }))).toBe('ok');
  expect(summary(await reply(room, `\ufeff${draft()}\r\n`))).toBe('ok');
});

test('a body is at most 16 KiB in the pilot, and 4 KiB on the small calls', async ({ room, pilot }) => {
  const create = (size) =>
    send(room.hub, 'POST /v1/channels', { token: room.admin.token, body: '{"name": "x"}'.padEnd(size) });
  expect(summary(await create(4 * KIB))).toBe('ok');
  expect(summary(await create(4 * KIB + 1))).toMatch(/^BODY_TOO_LARGE .*4096/);
  for (const headers of [{}, { 'transfer-encoding': 'chunked' }]) {
    expect(summary(await reply(pilot, draft().padEnd(16 * KIB), headers))).toBe('ok');
    expect(summary(await reply(pilot, draft().padEnd(16 * KIB + 1), headers))).toMatch(/^BODY_TOO_LARGE/);
    expect(summary(await reply(room, draft().padEnd(8 * MIB), headers))).toMatch(/^BODY_TOO_LARGE/);
  }
});

test('a bad path, method or query gets an envelope', async ({ hub, room }) => {
  const { token } = room.admin;
  for (const [line, expected] of [
    ['GET /v1/nothing', /^NOT_FOUND/],
    ['PUT /v1/channels', /^NOT_FOUND/],
    ['OPTIONS /v1/channels', /^NOT_FOUND/],
    ['GET /v1/threads/nonsense', /^NOT_FOUND/],
    ["GET /v1/threads/'%20OR%201=1--%00", /^NOT_FOUND/],
    [`GET /v1/threads/${'x'.repeat(2000)}`, /^(NOT_FOUND|INVALID_REQUEST)/],
    ['GET /v1/attachments/..%2F..%2Fhub.json/content', /^NOT_FOUND/],
    ['GET /v1/threads/%E0%A4%A', /^INVALID_REQUEST/],
    ['GET /v1/channels?limt=5', /^INVALID_REQUEST limt: /],
    ['GET /v1/channels?limit=1&limit=2', /^INVALID_REQUEST limit: /],
    ['GET /v1/search?q=a&q=b', /^INVALID_REQUEST q: /],
    ['GET /v1/search?q=100%', /^ok/],
    ['GET /v1/channels/', /^ok/],
  ]) {
    expect.soft(summary(await send(hub, line, { token })), line).toMatch(expected);
  }
});

test('what is not whole, well-formed HTTP gets an envelope too', async ({ hub, room }) => {
  const before = rowCounts(hub);
  const host = `Host: ${new URL(hub.url).host}\r\n`;
  const start = `POST /v1/channels HTTP/1.1\r\n${host}Authorization: Bearer ${room.admin.token}\r\n`;
  for (const text of [
    'hello\r\n\r\n',
    `${start}Content-Length: 99\r\n\r\n{"name": "x"}`,
    `${start}Content-Length: -1\r\n\r\n`,
    `${start}Content-Length: 13\r\nTransfer-Encoding: chunked\r\n\r\n{"name": "x"}`,
    `${start}Transfer-Encoding: chunked\r\n\r\nd\r\n{"name": "x"}\r\nzz\r\n`,
    `${start}Cookie: ${'x'.repeat(64 * KIB)}`,
  ]) {
    expect((await sendBytes(hub, text)).code).toBe('INVALID_REQUEST');
  }
  expect(rowCounts(hub)).toEqual(before);
});

test('a request with no Host gets an envelope', async ({ hub }) => {
  for (const version of ['1.0', '1.1'])
    expect((await sendBytes(hub, `GET /v1/channels HTTP/${version}\r\n\r\n`)).code).toBe('FOREIGN_HOST');
});

test('a foreign Host or Origin is refused, and another port of localhost is foreign', async ({
  hub,
  room,
}) => {
  const { port } = new URL(hub.url);
  const before = rowCounts(hub);
  for (const host of [
    'evil.test',
    `evil.test:${port}`,
    `localhost.evil.test:${port}`,
    'localhost',
    '127.0.0.1:1',
  ])
    expect((await reply(room, draft(), { host, 'x-forwarded-host': `localhost:${port}` })).error.code).toBe(
      'FOREIGN_HOST',
    );
  for (const origin of [
    'https://evil.test',
    'null',
    '',
    'http://localhost:3000',
    'http://127.0.0.1',
    `${hub.url}.evil.test`,
  ]) {
    const { error, headers } = await reply(room, draft(), { origin });
    expect([error.code, headers['access-control-allow-origin']]).toEqual(['FOREIGN_ORIGIN', undefined]);
  }
  for (const line of ['GET /v1/channels', 'GET /companion/hub', 'GET /app', 'GET /docs'])
    expect(
      (await fetch(hub.url + line.slice(4), { headers: { origin: 'http://localhost:3000' } })).status,
    ).toBe(403);
  expect(rowCounts(hub)).toEqual(before);

  for (const headers of [
    { origin: hub.url },
    { host: `LOCALHOST:${port}`, origin: `http://localhost:${port}` },
  ])
    expect(summary(await reply(room, draft(), headers))).toBe('ok');
});

test('the Owner’s token is no use as a cookie', async ({ hub }) => {
  const headers = { cookie: `token=${hub.token}; belfry_x=${hub.token}` };
  expect((await send(hub, 'GET /v1/me', { headers })).status).toBe(401);
});

test('the hub listens on loopback alone', async ({ hub, skip }) => {
  skip(!existsSync('/proc/self/net/tcp'), 'Listening sockets are read from /proc, which this system lacks.');
  const port = Number(new URL(hub.url).port).toString(16).toUpperCase().padStart(4, '0');
  const listening = new RegExp(`\\w+(?=:${port} 0+:0000 0A)`, 'g');
  expect(readFileSync('/proc/self/net/tcp', 'utf8').match(listening)).toEqual(['0100007F']);
});
