// Through node:fs this is loaded at first use, which most commands never reach.
import { promises as fs } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { ApiError, invalid } from '../contract/errors.ts';
import { MAX_ATTACHMENT_BYTES } from '../contract/limits.ts';
import { causeOf } from '../contract/reasons.ts';
import type { Files } from './context.ts';
import { isWithin } from '../real-paths.ts';

/** A command runs inside its harness's sandbox, which already decides what it may touch. */
export const anyFiles: Files = {
  async read(path) {
    const stats = await fs.stat(path).catch(refuse(path));
    if (!stats.isFile()) throw invalid(path, 'is not a file');
    if (stats.size > MAX_ATTACHMENT_BYTES) {
      throw new ApiError('ATTACHMENT_TOO_LARGE', `${path} has ${stats.size} bytes, and the most is 5 MiB.`);
    }
    return fs.readFile(path).catch(refuse(path));
  },
  place: (path) => Promise.resolve(resolve(path)),
  async save(path, _, bytes) {
    await fs.mkdir(dirname(path), { recursive: true }).catch(refuse(path));
    await fs.writeFile(path, bytes, { flag: 'wx' }).catch(refuse(path));
    return resolve(path);
  },
};

/**
 * An MCP server runs outside the sandbox, and its tools are approved in advance. So it stays inside the
 * project, and touches no hidden file: those hold secrets, and what git and the harnesses run.
 */
export function projectFiles(home: string): Files {
  async function inside(path: string, worktree: string): Promise<string> {
    if (isWithin(worktree, await realPathOf(homedir()))) {
      throw invalid(
        path,
        'files need a project folder, and this window was started in the home folder or above',
      );
    }
    const whole = await realPathOf(resolve(path));
    if (!isWithin(worktree, whole) || isWithin(await realPathOf(home), whole)) {
      throw invalid(path, `is outside this project (${worktree})`);
    }
    const parts = relative(worktree, whole).split(sep);
    if (parts.some((part) => part.startsWith('.'))) throw invalid(path, 'is hidden, or in a hidden folder');
    return whole;
  }

  return {
    read: async (path, worktree) => anyFiles.read(await inside(path, worktree), worktree),
    place: inside,
    save: async (path, worktree, bytes) => anyFiles.save(await inside(path, worktree), worktree, bytes),
  };
}

/** With its links followed, as far as it exists. */
function realPathOf(path: string): Promise<string> {
  return fs
    .realpath(path)
    .catch(async () =>
      dirname(path) === path ? path : join(await realPathOf(dirname(path)), basename(path)),
    );
}

const PROBLEMS: Record<string, string> = {
  EISDIR: 'is not a file',
  EEXIST: 'exists already, and is left as it is. Give another path',
};

/** Throws a file's error, in words that say what to do. */
export function refuse(path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw invalid(path, PROBLEMS[error.code ?? ''] ?? causeOf(error));
  };
}
