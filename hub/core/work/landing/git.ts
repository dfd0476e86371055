import type { LandingProblem } from '../../../contract/companion/landing.ts';
import { ExplainedError } from '../../../contract/reasons.ts';
import { git, MOST_LISTED, tryGit, type Repository } from '../repository/git.ts';

const MOST_FILES = 50;

/** Ends a landing, with the branch as it was. */
export class CannotLand extends Error {
  override readonly name = 'CannotLand';
  readonly problem: LandingProblem;

  constructor(problem: LandingProblem) {
    super(problem.code);
    this.problem = problem;
  }
}

export function fileList(files: string[]): { files: string[]; file_count: number } {
  return { files: files.slice(0, MOST_FILES), file_count: files.length };
}

/** The fields that a command prints with `-z`. */
export async function gitFields(repository: Repository, args: string[]): Promise<string[]> {
  const { output, isCut } = await git(repository, args, { most: MOST_LISTED });
  if (isCut) throw new ExplainedError(`git ${args[0]} lists too many files.`);
  return output.toString().split('\0').slice(0, -1);
}

export async function gitText(repository: Repository, args: string[]): Promise<string> {
  return (await git(repository, args)).output.toString().trim();
}

export async function isAncestor(repository: Repository, earlier: string, later: string): Promise<boolean> {
  return (await tryGit(repository, ['merge-base', '--is-ancestor', earlier, later])).ok;
}

/**
 * Options for a command that writes commits or moves a branch. What it writes is on disk before the hub records it, and
 * no configuration chooses another merge strategy, which could be a program or could drop one side's changes.
 */
export const WRITING = ['core.fsync=committed,reference,index', 'pull.twohead=ort'].flatMap((each) => [
  '-c',
  each,
]);
