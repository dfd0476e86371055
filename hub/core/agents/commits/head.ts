// A worktree's commit, read from git's own files: every post needs it, and a process would cost more than the post.

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { locate, ownGitFolder } from '../projects/repositories.ts';
import { branchAt } from '../seats/branch.ts';

export interface Head {
  root: string;
  branch: string | null;
  sha: string;
}

const SHA = /^(?:[0-9a-f]{40}|[0-9a-f]{64})(?=\s|$)/;

/** A pipe in a file's place would hold the hub for good. */
function readPlainFile(path: string): Buffer | undefined {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
}

function shaIn(path: string): string | undefined {
  return SHA.exec(readPlainFile(path)?.toString('latin1') ?? '')?.[0];
}

function packedSha(root: string, ref: string): string | undefined {
  const packed = readPlainFile(join(root, 'packed-refs'));
  const end = packed?.indexOf(` ${ref}\n`) ?? -1;
  if (!packed || end < 0) return undefined;
  return SHA.exec(packed.toString('latin1', packed.lastIndexOf('\n', end) + 1, end))?.[0];
}

/** What has been read in the present turn of the event loop, by folder. */
const justRead = new Map<string, Head | undefined>();

/**
 * Undefined outside a repository, before its first commit, and where its refs are in a reftable.
 * The posts of one commit share a reading: all of them had arrived before it was taken.
 */
export function headAt(folder: string): Head | undefined {
  if (justRead.size === 0) queueMicrotask(() => justRead.clear());
  if (!justRead.has(folder)) justRead.set(folder, readHead(folder));
  return justRead.get(folder);
}

function readHead(folder: string): Head | undefined {
  try {
    const { root, worktree } = locate(folder);
    const branch = branchAt(worktree);
    const ref = `refs/heads/${branch}`;
    const sha = branch
      ? (shaIn(join(root, ref)) ?? packedSha(root, ref))
      : shaIn(join(ownGitFolder(join(worktree, '.git')), 'HEAD'));
    return sha ? { root, branch, sha } : undefined;
  } catch {
    return undefined;
  }
}
