import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { test as inLab, type Person } from '../commons/support.ts';
import { startScratchHub, type ScratchHub } from '../support/hub.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

/** For a hub that is to find git. */
export const WITH_GIT = { env: { PATH: process.env.PATH } };

export type Files = Record<string, string | Uint8Array | null>;

/** A folder in which the real git runs, with none of this computer's configuration. */
export interface Clone {
  folder: string;
  /** Fails the test if git does. */
  git: (...args: string[]) => Promise<string>;
  /** For a command that must fail. Returns what it said. */
  refused: (...args: string[]) => Promise<string>;
  /** Null deletes a file. Returns the commit's SHA. */
  commit: (files: Files, subject?: string) => Promise<string>;
}

export function gitFolder(more: Record<string, string> = {}, folder = scratchFolder()): Clone {
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_AUTHOR_NAME: 'Test',
    GIT_COMMITTER_NAME: 'Test',
    EMAIL: 'test@example.com',
    ...more,
  };
  const run = (args: string[]): Promise<{ stdout: string; stderr: string; failed: boolean }> =>
    execa('git', args, { cwd: folder, env, extendEnv: false, reject: false });
  async function git(...args: string[]): Promise<string> {
    const { stdout, stderr, failed } = await run(args);
    if (failed) throw new Error(`git ${args.join(' ')}: ${stderr}`);
    return stdout;
  }
  return {
    folder,
    git,
    async refused(...args) {
      const { stderr, failed } = await run(args);
      expect(failed, `git ${args.join(' ')}`).toBe(true);
      return stderr;
    },
    async commit(files, subject = 'Change it') {
      for (const [path, content] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        if (content === null) rmSync(join(folder, path));
        else writeFileSync(join(folder, path), content);
      }
      await git('add', '--all');
      await git('commit', '--quiet', '--message', subject);
      return git('rev-parse', 'HEAD');
    },
  };
}

export function remoteOf({ url }: { url: string }, space: string, token?: string): string {
  return `${url.replace('://', token ? `://git:${token}@` : '://')}/git/${space}.git`;
}

export async function clone(
  hub: { url: string },
  space: string,
  { token }: { token?: string } = {},
  env?: Record<string, string>,
): Promise<Clone> {
  const made = gitFolder(env);
  await made.git('clone', '--quiet', remoteOf(hub, space, token), '.');
  return made;
}

/** Claims a task, pushes one commit and submits it. Returns its SHA. */
export async function deliver(
  hub: { url: string },
  holder: Pick<Person, 'v0' | 'token'>,
  at: { space: string; task: number },
  files: Files,
  env?: Record<string, string>,
): Promise<string> {
  const { candidate_ref, title } = await holder.v0.claimTask(at);
  const work = await clone(hub, at.space, holder, env);
  const sha = await work.commit(files, title);
  await work.git('push', 'origin', `HEAD:${candidate_ref}`);
  await holder.v0.submitChange({ ...at, sha });
  return sha;
}

export async function refsOf(
  hub: { url: string },
  space: string,
  token?: string,
): Promise<Record<string, string>> {
  const listed = await gitFolder().git('ls-remote', '--refs', remoteOf(hub, space, token));
  return Object.fromEntries(
    listed.split('\n').map((line) => line.split('\t').toReversed() as [string, string]),
  );
}

export const CHANGE = { kind: 'repository_change' } as const;

export const test = inLab.extend<{ hub: ScratchHub }>({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
  hub: async ({}, use) => {
    await using hub = await startScratchHub(WITH_GIT);
    await use(hub);
  },
});
