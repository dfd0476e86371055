// One account's use of the built Belfry, in order, from set-up to removal.
import assert from 'node:assert/strict';
import { fork, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';
import { findHub, ownerClient } from '../../hub/client/local.ts';
import { shellCommand, writeCommand } from '../../hub/harnesses/setup/command.ts';
import { windowsHookArgs } from '../../hub/harnesses/setup/windows-hooks.ts';
import { endTree } from '../../hub/process-trees.ts';
import { isRunning } from '../../hub/processes.ts';
import { throughCmd, type CommandLine } from '../../hub/windows.ts';
import { IS_WINE, newAccount, output, until } from './account.ts';

const account = newAccount();
const { data, shop, env, path, read, write, runScript } = account;
const cli = account.installBelfry();
const belfry = (...args: string[]): string => output(account.run(process.execPath, [cli, ...args]));
const HOOK_FILES = ['.claude/settings.json', '.codex/hooks.json'];
const GEMINI_SETTINGS = '.gemini/settings.json';

after(() => {
  belfry('stop');
  account.remove();
});

function hookLines(files = HOOK_FILES): string[] {
  return files.flatMap((file) =>
    Array.from(
      read(file).matchAll(/"command": (".* hook .*")/g),
      ([, line = '']) => JSON.parse(line) as string,
    ),
  );
}

function inCmd(line: string, input = '', Path = env.Path): ReturnType<typeof runScript> {
  return spawnSync(line, { shell: true, cwd: shop, env: { ...env, Path }, input, encoding: 'utf8' });
}

/** Wine has no PowerShell, so there the script is run as the line would run it. shells.windows.ts runs the line. */
function runHook(line: string, input: object): ReturnType<typeof runScript> {
  const args = windowsHookArgs(line)?.split(' ') ?? [];
  return IS_WINE ? runScript(['hook', ...args], JSON.stringify(input)) : inCmd(line, JSON.stringify(input));
}

void test('the command starts a hub, and text goes through it unchanged', async () => {
  belfry('--as', 'ada', 'whoami');
  belfry('--as', 'ci', 'post', '--title', 'Größe', '--to', 'ada', 'Der Build für 李 ist rot');
  assert.match(belfry('--as', 'ada', 'inbox'), /Der Build für 李 ist rot/);
  assert.match(belfry('--as', 'ada', 'search', 'Build'), /Größe/);
  // Under Wine the usual ports are reserved.
  if (IS_WINE) assert.doesNotMatch((await findHub(data))?.url ?? ':7411', /:741\d$/);
});

void test('a reserved port that was asked for is named as such', { skip: !IS_WINE }, () => {
  belfry('stop');
  assert.match(
    account.run(process.execPath, [cli, 'serve', '--port', '7411']).stderr,
    /The system reserves port 7411/,
  );
});

void test('a hub that cannot start says why', () => {
  write('broken/belfry.db', 'This is no database. '.repeat(100));
  const broken = { ...env, BELFRY_HOME: path('broken') };
  const { status, stderr } = spawnSync(process.execPath, [cli, '--as', 'ci', 'whoami'], {
    env: broken,
    encoding: 'utf8',
  });
  assert.equal(status, 3);
  assert.match(stderr, /The hub did not start: (?!It ended with)/);
});

void test('set-up connects the installed tools, and runs no program of the current folder', () => {
  for (const tool of ['claude', 'codex', 'opencode']) account.installTool(tool);
  for (const name of ['claude', 'gemini', 'node', 'chcp'])
    write(`my shop/${name}.cmd`, '@echo ran>ran.txt\r\n');
  belfry('setup', '--yes');
  assert.match(read('.claude.json'), /belfry\.cmd/);
  assert.equal(existsSync(path('.gemini')), false);
  assert.match(output(runScript(['--version'])), /^\d+\.\d+/);
  assert.deepEqual([path('ran.txt'), join(shop, 'ran.txt')].filter(existsSync), []);
  assert.equal(JSON.parse(read('.codex/hooks.json')).hooks.SessionEnd[0].hooks[0].timeout, 3);
});

void test('the batch file needs no change of code page for the account’s name', () => {
  assert.doesNotMatch(readFileSync(join(data, 'bin/belfry.cmd'), 'utf8'), /chcp|\P{ASCII}/u);
});

void test('a hook gets its input, and greets the agent', () => {
  const line = hookLines().find((each) => each.includes('hook codex')) ?? '';
  const session = { session_id: '0199a213-81c0-7800-8aa1-bbab2a035a53', cwd: shop };
  assert.match(
    output(runHook(line, { ...session, hook_event_name: 'SessionStart' })),
    /you are @my-shop-codex/,
  );
  assert.equal(output(runHook(line, { ...session, hook_event_name: 'SessionEnd' })), '');
});

void test('cmd gives PowerShell each hook’s script whole', () => {
  const echo = join(import.meta.dirname, 'programs/tool.cjs');
  for (const line of hookLines()) {
    const given = JSON.parse(
      output(inCmd(line.replace(/^powershell/, `"${process.execPath}" "${echo}"`))),
    ) as string[];
    assert.equal(given.join(' '), line.replace(/^powershell /, '').replaceAll('"', ''));
  }
});

void test('belfry mcp answers its first request, and the hub that it starts outlives the end of its tree', async () => {
  belfry('stop');
  const { command, args } = JSON.parse(read('.claude.json')).mcpServers.belfry as CommandLine;
  const server = spawn(command, args, { cwd: shop, env });
  const replies = createInterface(server.stdout)[Symbol.asyncIterator]();
  async function ask(method: string, params: object): Promise<string> {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
    return String((await replies.next()).value);
  }
  try {
    const clientInfo = { name: 'test', version: '1' };
    assert.match(
      await ask('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo }),
      /"name":"belfry"/,
    );
    assert.doesNotMatch(
      await ask('tools/call', { name: 'inbox', arguments: {} }),
      /"isError":true|"error"|^undefined/,
    );
  } finally {
    await Promise.all([once(server, 'close'), endTree(server.pid as number, 'SIGKILL')]);
  }
  assert.ok(await findHub(data));
});

void test('each window of Gemini CLI tells its own state through its hooks', async () => {
  account.installTool('gemini');
  belfry('setup', '--yes');
  const server = JSON.parse(read(GEMINI_SETTINGS)).mcpServers.belfry as CommandLine;
  const hook = throughCmd(join(data, 'bin/belfry.cmd'), [
    'hook',
    windowsHookArgs(hookLines([GEMINI_SETTINGS])[0] ?? '') ?? '',
  ]);
  const script = join(import.meta.dirname, 'programs/gemini-window.cjs');
  const windows = [1, 2].map(() =>
    fork(script, [JSON.stringify({ server, hook })], { cwd: shop, env, execArgv: [], silent: true }),
  );
  try {
    await until(() => existsSync(join(data, 'windows')) && readdirSync(join(data, 'windows')).length === 2);
    windows[0]?.send({ hook_event_name: 'BeforeAgent', prompt: 'Prüfe 李' });
    windows[1]?.send({ hook_event_name: 'AfterAgent', prompt_response: 'Fertig' });
    const owner = ownerClient((await findHub(data))!);
    await until(async () => {
      const states = (await owner.listSeats()).seats.map(({ state }) => state);
      return states.includes('working') && states.includes('idle');
    });
  } finally {
    await Promise.all(
      windows.flatMap((window) => [once(window, 'close'), endTree(window.pid as number, 'SIGKILL')]),
    );
  }
});

void test(
  'every line that Belfry writes for a shell is kept for the parsers',
  { skip: !IS_WINE },
  async () => {
    const owner = ownerClient((await findHub(data))!);
    const { agent_id } = (await owner.listSeats()).seats.find(({ handle }) => handle === 'ci')!;
    const polling = await owner.preparePolling({ agent_id });
    assert.equal(polling.via, 'powershell');
    const posix = [shellCommand(data), readFileSync(join(data, 'bin/belfry'), 'utf8')];
    assert.match(shellCommand(data), /^'C:\/.*\/bin\/belfry'$/);
    writeFileSync(
      process.env.BELFRY_WRITTEN as string,
      JSON.stringify({
        hooks: hookLines([...HOOK_FILES, GEMINI_SETTINGS]),
        powershell: [polling.text],
        posix,
      }),
    );
  },
);

void test('the hooks that 0.1.0 wrote are brought up to date in place', () => {
  const current = HOOK_FILES.map(read);
  writeEarlierHooks();
  belfry('setup', '--yes');
  assert.deepEqual(HOOK_FILES.map(read), current);
});

function writeEarlierHooks(): void {
  const script = join(data, 'bin/belfry.cmd').replaceAll('\\', '/');
  for (const file of HOOK_FILES) {
    const earlier = (line: string): string =>
      JSON.stringify(`"${script}" hook ${windowsHookArgs(JSON.parse(line) as string)}`);
    write(file, read(file).replace(/"powershell .*"/g, earlier));
  }
  assert.ok(hookLines().includes(`"${script}" hook codex`));
}

void test('a backup restores over the data, and into an empty folder', async () => {
  belfry('backup', path('Sicherung ü.tar'));
  belfry('--as', 'ci', 'post', '--title', 'Later', '--to', 'ada', 'Afterwards');
  belfry('stop');
  belfry('restore', path('Sicherung ü.tar'), '--yes');
  assert.doesNotMatch(belfry('--as', 'ada', 'search', 'Afterwards'), /Later/);

  const { pid } = (await findHub(data))!;
  belfry('stop');
  await until(() => !isRunning(pid));
  rmSync(data, { recursive: true, maxRetries: 10 });
  belfry('restore', path('Sicherung ü.tar'), '--yes');
  assert.match(output(runScript(['--as', 'ada', 'search', 'Build'])), /Größe/);
  belfry('stop');
});

void test('once Belfry is gone every hook is silent, and the command says how to mend it', () => {
  renameSync(cli, `${cli}.gone`);
  try {
    write('npm/belfry.cmd', '@echo This one has lost its Node. 1>&2\r\n@exit /b 1\r\n');
    for (const line of hookLines()) {
      const { status, stdout, stderr } = runHook(line, {});
      assert.deepEqual([status, stdout + stderr], [0, '']);
    }
    const { status, stderr } = runScript(['mcp']);
    assert.deepEqual([status, stderr.includes('"belfry setup"')], [127, true]);
  } finally {
    renameSync(`${cli}.gone`, cli);
  }
});

void test('removal takes the hooks that 0.1.0 wrote, and both scripts', () => {
  writeEarlierHooks();
  belfry('setup', '--remove', '--yes');
  assert.deepEqual(
    HOOK_FILES.filter((file) => existsSync(path(file))),
    [],
  );
  assert.deepEqual(readdirSync(join(data, 'bin')), []);
});

void test('a script that is rewritten while it runs ends with its program’s code', async () => {
  const entry = write('waits.cjs', 'console.log("up"); process.stdin.on("data", () => process.exit(2));');
  writeCommand(data, { program: process.execPath, args: [entry], entry, electron: false });
  const { command, args } = throughCmd(join(data, 'bin/belfry.cmd'), ['mcp']);
  const script = spawn(command, args, { env });
  let said = '';
  for (const stream of [script.stdout, script.stderr]) stream.on('data', (text) => (said += text));
  await until(() => said);
  const moved = path('a much longer name '.repeat(4));
  // In place, since Wine's cmd keeps the file open.
  const other = path('other');
  writeCommand(other, { program: moved, args: [moved], entry: moved, electron: true });
  writeFileSync(join(data, 'bin/belfry.cmd'), readFileSync(join(other, 'bin/belfry.cmd')));
  script.stdin.write('end');
  assert.deepEqual([(await once(script, 'close'))[0], said], [2, 'up\n']);
});

void test('where the script must name a path that is not ASCII, it leaves stdin unread', () => {
  mkdirSync(path('Programme ü'));
  const entry = write('Programme ü/echo.cjs', 'process.stdin.pipe(process.stdout);');
  writeCommand(data, { program: process.execPath, args: [entry], entry, electron: false });
  // Wine's chcp reads no input, so only the text can show that Windows' would get none.
  for (const line of readFileSync(join(data, 'bin/belfry.cmd'), 'utf8').match(/.*chcp.*/g) ?? ['none'])
    assert.match(line, /<nul/);
  // Wine's cmd also reads a batch file in one code page, whatever the console's is.
  if (!IS_WINE) assert.equal(output(runScript(['mcp'], '{"first":1}')), '{"first":1}');
});
