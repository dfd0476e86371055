// The hub as a command starts it, on a small disk of its own that really fills up.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { stopHub } from '../../hub/client/launch.ts';
import { findHub, ownerClient } from '../../hub/client/local.ts';
import { CLI, eventually, openDesk, threadIn } from '../agents/desk.ts';
import { outcome } from '../api/support.ts';

const system = { env: { PATH: process.env.PATH } };
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'disk', '/mnt'], system).status === 0;
beforeEach(({ skip }) =>
  skip(!canMount, 'This needs Linux, and the right to make user and mount namespaces.'),
);

async function onSmallDisk() {
  const desk = openDesk();
  const mount = 'mkdir "$0" && mount -t tmpfs -o size=8m disk "$0" && echo && exec cat';
  const holder = spawn('unshare', ['-rm', 'sh', '-c', mount, desk.data], system);
  await once(holder.stdout, 'data');
  const data = `/proc/${holder.pid}/root${desk.data}`;
  const hub = () => findHub(data);
  onTestFinished(async () => {
    const running = await hub();
    if (running) await stopHub(running);
    holder.kill();
  });

  const enter = [
    `--target=${holder.pid}`,
    '--user',
    '--mount',
    '--preserve-credentials',
    `--wd=${desk.shop}`,
  ];
  const variables = Object.entries(desk.env).map(([name, value]) => `${name}=${value}`);
  const run = (...args) =>
    execa('nsenter', [...enter, 'env', '-i', ...variables, process.execPath, CLI, ...args], {
      ...system,
      extendEnv: false,
      reject: false,
      input: '',
    });
  function fill() {
    // The log's last page has room of its own.
    for (const name of ['filler', 'hub.log'])
      expect(() =>
        appendFileSync(join(data, name), Buffer.alloc(name === 'filler' ? 9e6 : 9000, '\n')),
      ).toThrow('ENOSPC');
  }

  writeFileSync(join(desk.shop, 'log.txt'), 'the attached words');
  const { stdout } = await run(
    '--as',
    'ann',
    'post',
    '--title',
    'Kept',
    '--attach',
    'log.txt',
    'the kept words',
  );
  return { desk, data, hub, run, fill, thread: threadIn(stdout), file: join(desk.home, 'backup.tar') };
}

async function expectRestorable(file, thread) {
  const elsewhere = openDesk();
  expect(await elsewhere.json('restore', file, '--yes')).toMatchObject({ missing_attachments: 0 });
  await elsewhere.json('seats');
  expect((await (await elsewhere.owner()).readThread({ thread })).items).toMatchObject([
    { body: 'the kept words', attachments: [{ name: 'log.txt' }] },
  ]);
}

test('a running hub refuses writes, serves reads, is backed up to another disk, and recovers', async () => {
  const { desk, data, hub, run, fill, thread, file } = await onSmallDisk();
  const { pid, ...running } = await hub();
  const owner = ownerClient(running);
  fill();
  for (const write of [() => owner.createKey({ label: 'A' }), () => owner.createChannel({ name: 'b' })])
    expect(await outcome(write())).toBe('NOT_APPLIED');
  expect(await outcome(owner.takeSnapshot())).toBe('BACKUP_FAILED');
  expect((await run('--as', 'ann', 'reply', thread, 'Lost')).stderr).toContain('disk is full');
  // Another fault than the last, since the log drops a repeat.
  expect((await run('--as', 'ann', 'reply', thread, '--attach', 'log.txt', 'Lost')).stderr).toContain(
    'disk is full',
  );
  expect((await run('--as', 'ann', 'read', thread)).stdout).toContain('the kept words');
  expect((await run('--as', 'ann', 'search', 'kept')).stderr).toContain(
    'The search index is out of use just now',
  );
  expect((await run('open', '--print')).stdout).toContain('/app#code=');

  expect(await run('backup', file)).toMatchObject({ exitCode: 0, stderr: '' });
  expect(readdirSync(desk.home).filter((name) => name.startsWith('backup'))).toEqual(['backup.tar']);
  await expectRestorable(file, thread);

  rmSync(join(data, 'filler'));
  expect((await run('--as', 'ann', 'reply', thread, 'Again')).exitCode).toBe(0);
  expect((await hub()).pid).toBe(pid);
});

test.for(['SIGTERM', 'SIGKILL'])(
  'a hub that ended by %s starts on a disk that has filled up since',
  async (signal) => {
    const { data, hub, run, fill, thread } = await onSmallDisk();
    const { pid } = await hub();
    process.kill(pid, signal);
    await eventually(async () => (await run('stop')).stdout).toBe('No hub is running.');
    fill();
    expect(await run('--as', 'ann', 'read', thread)).toMatchObject({
      stderr: '',
      stdout: expect.stringContaining('the kept words'),
    });
    expect(readFileSync(join(data, 'hub.reserve')).length).toBeGreaterThan(0);
  },
);

test('a hub that cannot start for want of room says so, and its data can still be backed up', async () => {
  const { data, run, fill, thread, file } = await onSmallDisk();
  await run('stop');
  rmSync(join(data, 'hub.reserve'));
  fill();
  expect((await run('seats')).stderr).toMatch(/The hub did not start: The disk that holds .* is full/);
  expect(await run('backup', file)).toMatchObject({ exitCode: 0, stderr: '' });
  await expectRestorable(file, thread);
});
