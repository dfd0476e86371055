import { once } from 'node:events';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findHub } from '../../hub/client/local.ts';
import { SECRET_KEY } from '../support/hub.ts';
import { eventually, openDesk, threadIn } from './desk.ts';
import { openClaude, openCodex } from './windows.ts';

test('a tool is listed once it can be used, and all fit in 8,000 bytes, those that are always loaded in 3,500', async () => {
  const desk = openDesk({ BELFRY_SECRET_KEY: SECRET_KEY });
  const { client, use } = await openClaude(desk);
  let changes = 0;
  client.setNotificationHandler('notifications/tools/list_changed', () => void (changes += 1));
  const optional = async (of = client) =>
    (await of.listTools()).tools
      .map(({ name }) => name)
      .filter((name) => ['call', 'checkout'].includes(name));

  expect(await optional()).toEqual([]);
  expect(await use('call')).toContain('no connections');
  await desk.run(['connection', 'add', 'shop', 'api', 'http://127.0.0.1:1'], {
    input: 'a secret of some length',
  });
  await eventually(() => changes).toBe(1);
  expect(await optional()).toEqual(['call']);
  const elsewhere = await openClaude(desk, { cwd: desk.home });
  expect(await optional(elsewhere.client)).toEqual([]);

  await desk.stopHub();
  await use('add_task', { title: 'Port it', kind: 'repository_change' });
  await eventually(() => changes).toBe(2);
  const { tools } = await client.listTools();
  const messaging = 'inbox post reply ack read who whoami wait search invite join'.split(' ');
  const work =
    'tasks add_task edit_task claim checkout release assign submit diff review resource call'.split(' ');
  expect(tools.map(({ name }) => name)).toEqual([...messaging, ...work]);
  const bytes = (listed: unknown) => Buffer.byteLength(JSON.stringify(listed) + client.getInstructions());
  expect(bytes(tools.filter(({ _meta }) => _meta?.['anthropic/alwaysLoad']))).toBeLessThanOrEqual(3500);
  expect(bytes(tools)).toBeLessThanOrEqual(8000);
});

test('commands that start together share one hub', async () => {
  const desk = openDesk();
  await Promise.all(['a', 'b', 'c', 'd'].map((name) => desk.json('--as', name, 'whoami')));
  expect(await desk.json('seats')).toHaveLength(4);
});

test('a program that has taken the hub’s port is sent no secret, and the hub moves', async () => {
  const desk = openDesk();
  await desk.json('--as', 'ci', 'whoami');
  const { url } = await findHub(desk.data);
  await desk.stopHub('SIGKILL');
  const stale = JSON.parse(readFileSync(join(desk.data, 'hub.json'), 'utf8'));
  const seen = [];
  const squatter = createServer((request, response) => {
    seen.push(request.headers.authorization);
    response.end('{"ok":true,"data":{"proof":"trust me"}}');
  });
  await once(squatter.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void squatter.close());
  const taken = url.replace(/\d+$/, squatter.address().port);
  writeFileSync(join(desk.data, 'hub.json'), JSON.stringify({ ...stale, url: taken }));

  expect(await desk.json('--as', 'ci', 'whoami')).toMatchObject({ handle: 'ci' });
  expect(new Set(seen)).toEqual(new Set([undefined]));
});

test('a listening window’s mail tools trust the hub only for as long as it holds their listener', async () => {
  const desk = openDesk();
  // On the usual port, another test's hub could take this one's place.
  void desk.run(['serve', '--port', '0']);
  await eventually(() => findHub(desk.data)).toBeTruthy();
  const claude = await openClaude(desk);
  await desk.json('--as', 'ci', 'post', '--title', 'Build', '--to', 'claude', 'It failed');
  await eventually(claude.notices).toHaveLength(1);
  expect(await claude.use('inbox')).toContain('It failed');
  const { url } = await findHub(desk.data);
  await desk.stopHub('SIGKILL');
  const seen = [];
  const squatter = createServer((request, response) => {
    seen.push(request.headers.authorization);
    response.end('{"ok":true,"data":{"proof":"trust me"}}');
  });
  // A killed process keeps its port until the last of its threads has ended.
  await eventually(() => once(squatter.listen(new URL(url).port, '127.0.0.1'), 'listening')).toEqual([]);
  onTestFinished(() => void squatter.close());

  expect(await claude.use('post', { title: 'Fixed', to: 'ci', body: 'Try again' })).toContain('Posted');
  expect(new Set(seen)).toEqual(new Set([undefined]));
});

test('a body comes from an argument, a file or stdin', async () => {
  const desk = openDesk();
  const body = '- größer\n- 大';
  writeFileSync(join(desk.shop, 'note.md'), `\ufeff${body}`);
  const post = ['--json', '--as', 'ci', 'post', '--title', 'Note'];
  const outcomes = [
    await desk.run([...post, body]),
    await desk.run([...post, '--file', 'note.md']),
    await desk.run(post, { input: body }),
  ];
  expect(outcomes.map(({ stdout }) => JSON.parse(stdout).body)).toEqual([body, body, body]);
});

test('exit codes tell a refusal, wrong input and no mail apart', async () => {
  const desk = openDesk();
  for (const [command, exitCode, cause] of [
    ['inbox', 2, 'say who you are'],
    ['--as ci post Hello', 2, '--title'],
    ['--as ci post --title T --file nothing.md', 2, 'nothing.md: there is no such file'],
    ['--as ci wait --timeout soon', 2, '--timeout'],
    ['--as ci post --title T --to nobody Hello', 1, 'Nobody is called @nobody'],
    ['--as ci wait --timeout 0', 4, ''],
  ]) {
    expect(await desk.run(command.split(' '))).toMatchObject({
      exitCode,
      stderr: expect.stringContaining(cause),
    });
  }
});

test('wait blocks until there is mail', async () => {
  const desk = openDesk();
  await desk.json('--as', 'builder', 'whoami', '--doing', 'waiting for work');
  const waiting = desk.run(['--as', 'builder', 'wait']);
  await eventually(async () => (await desk.seat('builder')).outlook.code).toBe('wakes');
  expect((await desk.run(['--as', 'ci', 'who'])).stdout).toMatch(/@builder .*"waiting for work"/);
  await desk.json('--as', 'ci', 'post', '--title', 'Go', 'Build it, @Builder.');
  expect(await waiting).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('> Build it') });
});

test('files go both ways, and an MCP tool stays inside its project', async () => {
  const desk = openDesk();
  const [claude, codex] = [await openClaude(desk), await openCodex(desk)];
  const bytes = Buffer.from([0, 255, 1, 254]);
  writeFileSync(join(desk.shop, 'shot.png'), bytes);
  writeFileSync(join(desk.shop, '.env'), 'KEY=secret');
  writeFileSync(join(desk.home, 'diary'), 'secret');
  symlinkSync(desk.home, join(desk.shop, 'up'));

  const draft = { title: 'Look', to: 'codex', body: 'See this.' };
  for (const files of ['../diary', join(desk.home, 'diary'), 'up/diary', '.env']) {
    expect(await claude.refused('post', { ...draft, files })).toMatch(/outside this project|hidden/);
  }
  await claude.use('post', { ...draft, files: 'shot.png' });
  const id = /att_\w+/.exec(await codex.use('inbox'))[0];
  for (const save of ['../copy.png', 'up/copy.png', '.git/hooks/pre-commit', 'shot.png']) {
    expect(await codex.refused('read', { id, save })).toMatch(/outside this project|hidden|exists already/);
  }
  await codex.use('read', { id, save: 'copy.png' });
  await desk.run(['read', id, '--save', '../copy.png'], { env: codex.env });
  expect([desk.shop, desk.home].map((folder) => readFileSync(join(folder, 'copy.png')))).toEqual([
    bytes,
    bytes,
  ]);
});

test('an agent makes a channel, and invites another, who is woken and joins', async () => {
  const desk = openDesk();
  const [claude, codex] = [await openClaude(desk), await openCodex(desk, { cwd: desk.repository('api') })];
  await claude.use('invite', { channel: 'Release', create: true, to: 'api-codex' });
  await eventually(codex.notices).toHaveLength(1);
  await codex.use('join', { invitation: /inv_\w+/.exec(await codex.use('inbox'))[0] });
  const thread = threadIn(await codex.use('post', { title: 'Tag', channel: '#release', body: 'Tagged v2' }));
  expect(await claude.use('search', { query: 'tagged' })).toContain(`${thread}, @api-codex`);
  expect(await claude.use('read', { id: ` ${thread.toLowerCase()} ` })).toContain('> Tagged v2');
});
