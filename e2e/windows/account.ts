import assert from 'node:assert/strict';
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { mock } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { systemProgram, throughCmd } from '../../hub/windows.ts';

const ROOT = join(import.meta.dirname, '../..');

export const IS_WINE = 'WINELOADER' in process.env;
if (IS_WINE) {
  process.env.NODE_OPTIONS = `--require ${JSON.stringify(join(import.meta.dirname, 'programs/system.cjs'))}`;
  // Wine 8 lacks this socket option, and so fails every `fetch`.
  mock.method(Socket.prototype, 'setKeepAlive', function (this: Socket) {
    return this;
  });
}

type Result = SpawnSyncReturns<string>;

/** A throw-away Windows account whose name has a space, brackets, an ampersand and letters that are not ASCII. */
export interface Account {
  /** Belfry's data folder, where it is by default. */
  data: string;
  /** A project's folder, in which every program is run. */
  shop: string;
  env: Record<string, string | undefined>;
  path: (name: string) => string;
  read: (name: string) => string;
  write: (name: string, text: string) => string;
  /** Installs a stand-in for a coding tool as npm would, and returns its batch file. */
  installTool: (name: string) => string;
  /** Copies the build into the account, and returns the command's script. */
  installBelfry: () => string;
  run: (command: string, args: string[], input?: string) => Result;
  /** Runs the batch file that set-up wrote. */
  runScript: (args: string[], input?: string) => Result;
  remove: () => void;
}

const NPM_SHIM = String.raw`@ECHO off
SETLOCAL
SET "dp0=%~dp0"
IF EXIST "%dp0%\node.exe" (SET "_prog=%dp0%\node.exe") ELSE (SET "_prog=node")
"%_prog%"  "%dp0%\node_modules\tool\tool.cjs" %*
`.replaceAll('\n', '\r\n');

export function newAccount(): Account {
  const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'Zoë 李 (R&D) ')));
  const path = (name: string): string => join(home, name);
  const { SystemRoot, ComSpec, PATHEXT, TEMP, NODE_OPTIONS } = process.env;
  const account: Account = {
    data: path('AppData/Local/belfry/Data'),
    shop: path('my shop'),
    env: {
      SystemRoot,
      ComSpec,
      PATHEXT,
      TEMP,
      NODE_OPTIONS,
      USERPROFILE: home,
      APPDATA: path('AppData/Roaming'),
      LOCALAPPDATA: path('AppData/Local'),
      // As Windows spells it, and with an entry in quotation marks.
      Path: [
        `"${path('npm')}"`,
        dirname(process.execPath),
        systemProgram(''),
        systemProgram('wbem'),
        systemProgram('WindowsPowerShell/v1.0'),
      ].join(';'),
    },
    path,
    read: (name) => readFileSync(path(name), 'utf8'),
    write(name, text) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), text);
      return path(name);
    },
    installTool(name) {
      account.write(
        'npm/node_modules/tool/tool.cjs',
        readFileSync(join(import.meta.dirname, 'programs/tool.cjs'), 'utf8'),
      );
      return account.write(`npm/${name}.cmd`, NPM_SHIM);
    },
    installBelfry() {
      const folder = path('AppData/Local/Programs/Belfry');
      const filter = (file: string): boolean =>
        !/renderer|deps$|(linux|darwin)[\w-]*\.node$/.test(file.slice(ROOT.length));
      for (const part of ['dist', 'resources', 'package.json', 'node_modules/better-sqlite3'])
        cpSync(join(ROOT, part), join(folder, part), { recursive: true, dereference: true, filter });
      return join(folder, 'dist/cli.cjs');
    },
    run: (command, args, input = '') =>
      spawnSync(command, args, {
        cwd: account.shop,
        env: account.env,
        input,
        encoding: 'utf8',
        timeout: 60_000,
      }),
    runScript(args, input) {
      const line = throughCmd(join(account.data, 'bin/belfry.cmd'), args);
      return account.run(line.command, line.args, input);
    },
    remove: () => rmSync(home, { recursive: true, maxRetries: 10 }),
  };
  mkdirSync(account.shop);
  return account;
}

/** The output of a program that must succeed. */
export function output({ status, stdout, stderr, error }: Result): string {
  assert.equal(status, 0, `${stdout}${stderr}${error?.message ?? ''}`);
  return stdout;
}

export async function until(condition: () => unknown): Promise<void> {
  for (const deadline = Date.now() + 20_000; !(await condition()); await sleep(50))
    assert.ok(Date.now() < deadline, `Never true: ${String(condition)}`);
}
