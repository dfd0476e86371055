import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { invalid } from '../contract/errors.ts';
import { ExplainedError } from '../contract/reasons.ts';
import { visible } from '../contract/visible.ts';
import { findGit } from '../programs.ts';

/** For one command: the token goes in its environment, and so into no file and no list of processes. */
export interface GitCredentials {
  origin: string;
  token: string;
}

/** Runs the user's own git, and returns what it printed. */
export async function runGit(args: string[], credentials?: GitCredentials): Promise<string> {
  const config = credentials && {
    GIT_CONFIG_COUNT: '2',
    GIT_CONFIG_KEY_0: `http.${credentials.origin}.extraHeader`,
    GIT_CONFIG_VALUE_0: `Authorization: Bearer ${credentials.token}`,
    GIT_CONFIG_KEY_1: `http.${credentials.origin}.proxy`,
    GIT_CONFIG_VALUE_1: '',
  };
  const env = { ...process.env, ...config, GIT_TERMINAL_PROMPT: '0', GIT_LFS_SKIP_SMUDGE: '1' };
  const git = findGit(env);
  if (!git) throw new ExplainedError('This needs git, and there is none on the PATH.');
  try {
    return (await promisify(execFile)(git, args, { env, windowsHide: true })).stdout.trim();
  } catch (error) {
    const { stderr = '' } = error as { stderr?: string };
    throw new ExplainedError(`git failed: ${visible(stderr.trim().slice(-1000))}`);
  }
}

/** The commit that a command in a task's checkout means. */
export async function headOf(candidateRef: string | null): Promise<string> {
  const branch = await runGit(['symbolic-ref', '--quiet', 'HEAD']).catch(() => '');
  if (branch !== candidateRef)
    throw invalid('--sha', 'is required, since this folder is not a checkout of your candidate');
  if (await runGit(['status', '--porcelain']))
    throw invalid(
      '--sha',
      'is required, since this checkout has changes that are not committed. Commit and push them first, if they belong',
    );
  return runGit(['rev-parse', 'HEAD']);
}
