// The lines that Belfry writes on Windows, in the real PowerShell and in POSIX shells, all built for Linux.
import assert from 'node:assert/strict';
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { LIST_PROCESSES } from '../../hub/harnesses/window-process.ts';
import { windowsHookArgs, windowsHookLine } from '../../hub/harnesses/setup/windows-hooks.ts';

const { HOME = '', BELFRY_POWERSHELL = '', BELFRY_WRITTEN = '' } = process.env;
const bin = mkdtempSync(join(HOME, 'bin-'));
writeFileSync(join(bin, 'powershell'), '#!/bin/sh\nexec pwsh "$@"\n', { mode: 0o755 });
const env = {
  HOME,
  LANG: 'C.UTF-8',
  PATH: `${bin}:${BELFRY_POWERSHELL}/bin:/usr/bin:/bin`,
  DOTNET_ROOT: join(BELFRY_POWERSHELL, 'lib/dotnet'),
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
};

function run([program = '', ...args]: string[], input = ''): SpawnSyncReturns<string> {
  return spawnSync(program, args, { env, input, encoding: 'utf8' });
}

function powerShellErrors(lines: string[]): string {
  const parse = `foreach ($line in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
    $errors = $null; [void][Management.Automation.Language.Parser]::ParseInput($line, [ref]$null, [ref]$errors); $errors.Message }`;
  const { stdout, stderr } = run(['powershell', '-NoProfile', '-Command', parse], JSON.stringify(lines));
  return (stdout + stderr).trim();
}

void test('all that was written under Wine parses, unlike the hook of 0.1.0', () => {
  const { hooks, powershell, posix } = JSON.parse(readFileSync(BELFRY_WRITTEN, 'utf8')) as Record<
    'hooks' | 'powershell' | 'posix',
    string[]
  >;
  assert.equal(hooks.length, 11);
  assert.equal(powerShellErrors([...hooks, ...powershell]), '');
  for (const line of [...hooks, ...posix]) assert.equal(run(['bash', '-n', '-c', line]).status, 0, line);
  assert.match(
    powerShellErrors(['"C:/Users/Jo/belfry/bin/belfry.cmd" hook codex']),
    /Unexpected token 'hook'/,
  );
});

void test('the list of processes has the form that the stand-in under Wine gives it', () => {
  const onLinux = `function Get-CimInstance { [pscustomobject]@{ ProcessId = 8; ParentProcessId = 4; Name = 'cmd.exe' } }`;
  assert.equal(
    run(['powershell', '/NoProfile', '/Command', `${onLinux}; ${LIST_PROCESSES}`]).stdout,
    '8 4 cmd.exe\n',
  );
});

const SHELLS: Record<string, (line: string) => string[]> = {
  PowerShell: (line) => ['powershell', '-NoProfile', '-Command', line],
  bash: (line) => ['bash', '-c', line],
  // product.windows.ts shows that cmd passes on these words.
  'PowerShell as cmd starts it': (line) => [
    'powershell',
    '-NoProfile',
    '-Command',
    line.slice(line.indexOf('"')).replaceAll('"', ''),
  ],
};

for (const [name, shell] of Object.entries(SHELLS)) {
  for (const user of ['Zoë 李 (R&D)', "O’Neil's $HOME `x` 100% [a]! “b”"]) {
    void test(`in ${name}, a hook of ${user} passes on input, output and code, and is silent once Belfry is gone`, () => {
      const script = join(HOME, user, 'bin/belfry.cmd');
      mkdirSync(join(script, '..'), { recursive: true });
      writeFileSync(script, '#!/bin/sh\necho "$@"; cat; echo mail >&2; exit 2\n', { mode: 0o755 });
      const line = windowsHookLine(script, 'claude-code --wait');
      assert.equal(windowsHookArgs(line), 'claude-code --wait');
      const present = run(shell(line), '{"ü":1}');
      assert.deepEqual(
        [present.status, present.stdout, present.stderr],
        [2, 'hook claude-code --wait\n{"ü":1}', 'mail\n'],
      );

      rmSync(join(HOME, user), { recursive: true });
      const gone = run(shell(line), '{}');
      assert.deepEqual([gone.status, gone.stdout, gone.stderr], [0, '', '']);
    });
  }
}
