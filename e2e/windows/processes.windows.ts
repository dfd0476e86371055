// Finding, starting and ending other programs on Windows.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, utimesSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { WebSocketServer } from 'ws';
import { runGit } from '../../hub/agent/git.ts';
import { GitMissing, repositoryIn, tryGit } from '../../hub/core/work/repository/git.ts';
import { checkDaemon } from '../../hub/harnesses/codex/check.ts';
import { starter } from '../../hub/harnesses/opencode/starter.ts';
import { locateProgram } from '../../hub/harnesses/setup/programs.ts';
import type { BackgroundAgent } from '../../hub/harnesses/starting.ts';
import { runTool } from '../../hub/harnesses/tool-processes.ts';
import { isRunning } from '../../hub/processes.ts';
import { isSameFolder, isWithin } from '../../hub/real-paths.ts';
import { runOwnerCommand, type CommandResult } from '../../hub/runtime/owner-command.ts';
import { systemProgram } from '../../hub/windows.ts';
import { writeAtomically } from '../../hub/write-atomically.ts';
import { newAccount, until } from './account.ts';

const account = newAccount();
const { shop, env, path, write } = account;
process.env.PATH = env.Path;
process.chdir(shop);

after(() => {
  process.chdir(import.meta.dirname);
  account.remove();
});

void test('a git.exe in the repository is never run', async () => {
  copyFileSync(systemProgram('hostname.exe'), join(shop, 'git.exe'));
  await assert.rejects(runGit([]), /none on the PATH/);
  await assert.rejects(tryGit(repositoryIn(shop, env), []), GitMissing);
});

void test('Codex is found where its desktop app keeps it, in the newest build', async () => {
  const bin = 'AppData/Local/OpenAI/Codex/bin';
  const [, old = '', newest] = ['', '0a', '5b', '9c'].map((build) => write(`${bin}/${build}/codex.exe`, ''));
  for (const folder of [dirname(old), path(`${bin}/9c`)]) utimesSync(folder, 1e9, 1e9);
  assert.equal((await locateProgram('codex', env))?.file.toLowerCase(), newest?.toLowerCase());
});

void test('a tool that npm installed gets a long prompt of several lines unchanged', async () => {
  const args = ['--', `Fix "100%" of %PATH% & more\r\nZeile 李 ^${'x'.repeat(9000)}`];
  assert.deepEqual(
    JSON.parse(await runTool({ program: account.installTool('claude'), env }, args, shop)),
    args,
  );
});

void test('opencode’s server is started through its batch file, and stopped', async () => {
  let server = 0;
  const agent = {
    program: account.installTool('opencode'),
    env,
    folder: shop,
    data: {},
    remember: (data) => Promise.resolve(void Object.assign(agent.data, data)),
    takeSeat: ({ conversation }) => Promise.resolve(void (server = Number(conversation?.slice(4)))),
  } as BackgroundAgent;
  await starter.launch(agent, { name: 'shop' } as Parameters<typeof starter.launch>[1]);
  assert.ok(isRunning(server));
  await starter.stop(agent);
  await until(() => !isRunning(server));
});

void test('Codex’s daemon is reached through its proxy command', async () => {
  const codex = { CODEX_HOME: path('.codex') };
  assert.match((await checkDaemon(codex)).finding, /not running/);

  const daemon = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (socket) =>
    socket.on('message', (data: Buffer) => {
      const { id } = JSON.parse(data.toString()) as { id?: number };
      if (id) socket.send(JSON.stringify({ id, result: { data: [], userAgent: 'codex' } }));
    }),
  );
  await once(daemon, 'listening');
  process.env.DAEMON_PORT = String((daemon.address() as AddressInfo).port);
  account.installTool('codex');
  write('.codex/app-server-control/app-server-control.sock', '');
  try {
    assert.match((await checkDaemon(codex)).finding, /tells Belfry the state/);
    await until(() => daemon.clients.size === 0);
  } finally {
    daemon.close();
  }
  // The socket's file outlives a daemon that was killed.
  assert.match((await checkDaemon(codex)).finding, /not running/);
});

void test('folders are compared whatever their case', () => {
  assert.ok(isSameFolder(shop.toLowerCase(), shop));
  assert.ok(isWithin(path('').toLowerCase(), shop));
  assert.ok(!isWithin(path('my'), shop));
});

void test('a file is replaced though another program is reading it', async () => {
  const file = write('hub.json', 'old');
  const reads = `fs.openSync(process.argv[1]); console.log('open'); setTimeout(() => {}, 200)`;
  await once(spawn(process.execPath, ['-e', reads, file]).stdout, 'data');
  writeAtomically(file, 'new');
  assert.equal(account.read('hub.json'), 'new');
});

function check(command: string, more: object = {}): Promise<CommandResult> {
  return runOwnerCommand({ env }, { command, folder: shop, minutes: 2, ...more });
}

void test('a check command gives its output and its code, and each of its lines runs', async () => {
  const { outcome, exitCode, output } = await check(
    'echo one\r\nnode -e "console.error(2); process.exit(3)"\n',
  );
  assert.deepEqual([outcome, exitCode, output.split(/\s+/)], ['failed', 3, ['one', '2', '']]);
  assert.equal((await check('node -p process.env.ELECTRON_RUN_AS_NODE')).output, 'undefined\n');
});

const STAYS = 'node -e "console.log(process.pid); setInterval(Date.now, 1000)"';

void test('a cancelled command ends with all that it started', async () => {
  const cancel = new AbortController();
  const { outcome, output } = await check(STAYS, { signal: cancel.signal, onOutput: () => cancel.abort() });
  assert.equal(outcome, 'cancelled');
  await until(() => !isRunning(parseInt(output)));
});

void test('a command ends when its hub is killed', async () => {
  const module = JSON.stringify(new URL('../../hub/runtime/owner-command.ts', import.meta.url));
  const job = `{ command: process.argv[1], folder: '.', minutes: 2, onOutput: console.log }`;
  const hub = spawn(
    process.execPath,
    ['-e', `import(${module}).then((it) => it.runOwnerCommand(process, ${job}))`, STAYS],
    { env },
  );
  const pid = parseInt(String((await once(hub.stdout, 'data'))[0]));
  assert.ok(isRunning(pid));
  hub.kill();
  await until(() => !isRunning(pid));
});
