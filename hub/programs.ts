import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import which from 'which';
import { throughCmd, WINDOWS, type CommandLine } from './windows.ts';

type Environment = NodeJS.ProcessEnv;

/** Windows ignores the case of a variable's name, but a copy of the environment does not. */
export function isPathVariable(name: string): boolean {
  return (WINDOWS ? name.toUpperCase() : name) === 'PATH';
}

/** The folders on PATH, without those that depend on the current folder. */
export function pathFolders(env: Environment): string[] {
  const path = env.PATH ?? env[Object.keys(env).find(isPathVariable) ?? 'PATH'] ?? '';
  return (WINDOWS ? path.replaceAll('"', '') : path).split(delimiter).filter(isAbsolute);
}

/**
 * Looks along PATH, but never in the current folder, which may be someone else's repository. On Windows both `which`
 * and `spawn` would look there first for a bare name.
 */
export function findProgram(name: string, env: Environment, pathExt = '.EXE;.CMD;.BAT'): string | undefined {
  for (const folder of pathFolders(env)) {
    const file = which.sync(join(folder, name), { pathExt, nothrow: true });
    if (file) return file;
  }
  return undefined;
}

export function findGit(env: Environment): string | undefined {
  return findProgram('git', env, '.EXE');
}

/**
 * For git's `core.hooksPath`: no hook can lie inside a file. On Windows the usual `/dev/null` names a folder at the top of
 * the drive, which any account may make.
 */
export const NO_GIT_HOOKS = WINDOWS ? process.execPath : '/dev/null';

const BATCH_FILE = /\.(cmd|bat)$/i;

/** The end of the batch file that npm, pnpm or Yarn installs for a package's program. */
const SHIM_TARGET = /"%(?:dp0%|~dp0)\\?([^"%]+)"\s+%\*/;

/**
 * Runs what a package manager's batch file would. cmd cannot pass on a line break or more than 8,191 characters, and
 * the batch file would look for `node` in the current folder. Any other program is left as it is.
 */
export function withoutShim(program: string, args: string[], env: Environment): CommandLine {
  const isBatch = WINDOWS && BATCH_FILE.test(program) && existsSync(program);
  const text = isBatch ? readFileSync(program, 'utf8') : '';
  const named = SHIM_TARGET.exec(text)?.[1];
  if (!named) return { command: program, args };
  const target = join(dirname(program), named);
  if (/\.exe$/i.test(target)) return { command: target, args };
  const node =
    /\bnode\.exe"/i.test(text) &&
    findProgram('node', { PATH: [dirname(program), ...pathFolders(env)].join(delimiter) }, '.EXE');
  return node ? { command: node, args: [target, ...args] } : { command: program, args };
}

/** For Node's own `spawn`, which refuses a batch file. The arguments must be Belfry's own words, not anyone's text. */
export function spawnable(program: string, args: string[], env: Environment): CommandLine {
  const line = withoutShim(program, args, env);
  return WINDOWS && BATCH_FILE.test(line.command) ? throughCmd(program, args) : line;
}
