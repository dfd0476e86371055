import {
  spawn,
  type ChildProcessWithoutNullStreams,
  type SpawnOptionsWithoutStdio,
} from 'node:child_process';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import { Readable } from 'node:stream';
import { ApiError } from '../../../contract/errors.ts';
import { MIB, MINUTE } from '../../../contract/limits.ts';
import { ExplainedError } from '../../../contract/reasons.ts';
import type { Commit } from '../../../contract/v0/repository.ts';
import { REPOSITORIES } from '../../../store/snapshots.ts';
import type { Hub } from '../../base/hub.ts';
import { findGit, pathFolders } from '../../../programs.ts';
import { WINDOWS } from '../../../windows.ts';

// Running the system's git. It is given none of the user's configuration, and the hub's repositories have no
// hooks and no working tree, so nothing that was pushed can run.

const TIMEOUT = 5 * MINUTE;

/** A Space's bare repository, or the git folder of one of the Owner's. */
export interface Repository {
  folder: string;
  /** All that git is told of this computer. */
  env: NodeJS.ProcessEnv;
}

export function repositoryAt({ home, env }: Pick<Hub, 'home' | 'env'>, channelId: string): Repository {
  return repositoryIn(join(home, REPOSITORIES, channelId), env);
}

export function repositoryIn(folder: string, env: Hub['env'], more?: NodeJS.ProcessEnv): Repository {
  return {
    folder,
    env: {
      PATH: pathFolders(env).join(delimiter),
      SystemRoot: env.SystemRoot,
      GIT_DIR: folder,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CONFIG_GLOBAL: '/dev/null',
      GIT_LITERAL_PATHSPECS: '1',
      GIT_NO_LAZY_FETCH: '1',
      LC_ALL: 'C',
      ...more,
    },
  };
}

/** Its caller reads its output, and sees to its errors. */
export function startGit(
  { folder, env }: Repository,
  args: string[],
  more: SpawnOptionsWithoutStdio = {},
): ChildProcessWithoutNullStreams {
  const program = findGit(env);
  if (!program) throw new GitMissing();
  // Git for Windows otherwise refuses a path of more than 260 characters.
  const child = spawn(program, WINDOWS ? ['-c', 'core.longpaths=true', ...args] : args, {
    cwd: folder,
    timeout: TIMEOUT,
    windowsHide: true,
    ...more,
    env: { ...env, ...more.env },
  });
  // It may end before it has read all that it is sent, and its exit code then says why.
  child.stdin.on('error', () => {});
  return child;
}

export class GitMissing extends ApiError {
  constructor() {
    super('CONFLICT', 'This needs git, and the hub finds none on its PATH. Install git 2.32 or later.');
  }
}

export interface Outcome {
  ok: boolean;
  output: Buffer;
  /** Whether it was stopped for having more to say than `most`. */
  isCut: boolean;
  errorOutput: string;
}

export interface Running {
  input?: string | Uint8Array | Readable;
  most?: number;
  env?: NodeJS.ProcessEnv;
  /** In a process group of its own, so that a signal to the hub's group does not stop it halfway. */
  detached?: boolean;
}

export async function tryGit(
  repository: Repository,
  args: string[],
  { input = '', most = MIB, env, detached }: Running = {},
): Promise<Outcome> {
  const child = startGit(repository, args, { env, detached });
  if (input instanceof Readable) input.pipe(child.stdin);
  else child.stdin.end(input);

  const chunks: Buffer[] = [];
  let size = 0;
  let errorOutput = '';
  child.stderr
    .setEncoding('utf8')
    .on('data', (text: string) => (errorOutput = (errorOutput + text).slice(-2000)));
  child.stdout.on('data', (chunk: Buffer) => {
    if (size <= most) chunks.push(chunk);
    if ((size += chunk.length) <= most) return;
    child.kill();
    // On Windows that ends only the launcher on the PATH. git itself ends once it cannot write.
    child.stdout.destroy();
  });
  const [code] = await once(child, 'close').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new GitMissing() : error;
  });
  return {
    ok: code === 0,
    output: Buffer.concat(chunks).subarray(0, most),
    isCut: size > most,
    errorOutput: errorOutput.trim(),
  };
}

/** For a command that has no reason to fail. Its output ends at `most` bytes. */
export async function git(repository: Repository, args: string[], running?: Running): Promise<Outcome> {
  const outcome = await tryGit(repository, args, running);
  if (!outcome.ok && !outcome.isCut)
    throw new ExplainedError(`git ${args[0]} failed: ${outcome.errorOutput}`);
  return outcome;
}

/** The whole SHA, if the repository has that commit. */
export async function findCommit(repository: Repository, name: string): Promise<string | undefined> {
  const { ok, output } = await tryGit(repository, ['rev-parse', '--verify', '--quiet', `${name}^{commit}`]);
  return ok ? output.toString().trim() : undefined;
}

/** The latest commit that both have in their history. */
export async function mergeBase(
  repository: Repository,
  one: string,
  other: string,
): Promise<string | undefined> {
  const { ok, output, errorOutput } = await tryGit(repository, ['merge-base', one, other]);
  if (!ok && errorOutput) throw new ExplainedError(`git merge-base failed: ${errorOutput}`);
  return ok ? output.toString().trim() : undefined;
}

export async function commitsIn(repository: Repository, range: string, most: number): Promise<Commit[]> {
  const { output } = await git(repository, [
    'log',
    '-z',
    `--max-count=${most}`,
    '--format=%H%x00%<(200,trunc)%s%x00%<(100,trunc)%an%x00%aI',
    range,
    '--',
  ]);
  return Array.from(
    output.toString().matchAll(/(\w{40,64})\0([^\0]*)\0([^\0]*)\0([^\0]*)\0/g),
    ([, sha = '', subject = '', author = '', authored_ts = '']) => ({
      sha,
      subject: subject.trimEnd(),
      author: author.trimEnd(),
      authored_ts: new Date(Date.parse(authored_ts) || 0).toISOString(),
    }),
  );
}

export const MOST_LISTED = 32 * MIB;

/** Trees that name one another many times over are small to push, and would take git all the memory to compare. */
export async function isListable(repository: Repository, sha: string): Promise<boolean> {
  return !(await git(repository, ['ls-tree', '-r', '-t', '--name-only', sha], { most: MOST_LISTED })).isCut;
}
