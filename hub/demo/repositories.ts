import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { ExplainedError } from '../contract/reasons.ts';

/** By path. */
export type Files = Record<string, string>;

/** None of the person's own git settings apply, so nothing is signed and no hook of theirs runs. */
export async function git(folder: string, ...args: string[]): Promise<void> {
  const { PATH, SystemRoot } = process.env;
  const env = { PATH, SystemRoot, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };
  await promisify(execFile)('git', ['-C', folder, ...args], { env }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT'
      ? new ExplainedError('The demo needs git, and none was found on your PATH.')
      : error;
  });
}

export async function commitFiles(folder: string, message: string, files: Files): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  await git(folder, 'add', '--all');
  await git(folder, 'commit', '--allow-empty', '--message', message);
}

export async function createRepository(folder: string, files: Files): Promise<string> {
  await mkdir(folder, { recursive: true });
  await git(folder, 'init', '--initial-branch', 'main');
  await git(folder, 'config', 'user.name', 'Belfry demo');
  await git(folder, 'config', 'user.email', 'demo@example.com');
  await git(folder, 'config', 'commit.gpgsign', 'false');
  await commitFiles(folder, 'Begin', files);
  return folder;
}
