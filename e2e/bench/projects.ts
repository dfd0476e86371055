import { join } from 'node:path';
import { execa } from 'execa';
import { authenticate } from '../../hub/agent/context.ts';
import type { Client } from '../../hub/client/client.ts';
import { ownerClient } from '../../hub/client/local.ts';
import type { HubFile } from '../../hub/contract/hub-file.ts';
import { launchChromium } from '../browser/chromium.ts';
import { bodyOf } from './bodies.ts';
import { paint } from './entry-points.ts';
import { add, interleaveWithFirst, record, timed, type Samples } from './measure.ts';
import { sealedIn } from './processes.ts';
import { belfry } from './servers/belfry.ts';

export const space = 'shop';
export const IDENTITY = ['-c', 'user.name=A', '-c', 'user.email=a@example.com'];

export interface Project {
  name: string;
  home: string;
  hub: HubFile;
  owner: Client;
  agent: Client;
  /** The same history, in a repository that no hub serves. */
  source: string;
  git: (folder: string, args: string[], input?: string) => Promise<string>;
}

/** For "git fast-import": the first commit adds every file, and each later one changes three. */
function history(files: number, commits: number): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const file = (n: number, version: number): string =>
    `M 100644 inline src/${n % 100}/${n}.txt\n${data(bodyOf(n + version).replaceAll(' ', '\n'))}`;
  return Array.from({ length: commits }, (_, at) => {
    const changed =
      at === 0 ? Array.from({ length: files }, (_each, n) => n) : [1, 2, 3].map((n) => (at * 37 * n) % files);
    return `commit refs/heads/main\ncommitter A <a@example.com> ${1e9 + at} +0000\n${data(`Change ${at}`)}${changed.map((n) => file(n, at)).join('')}`;
  }).join('');
}

export async function openProject(files: number, commits: number): Promise<Project> {
  const server = belfry();
  const { home } = server;
  await server.start();
  const source = join(home, space);
  const git: Project['git'] = async (cwd, args, input = '') =>
    (await execa('git', args, { cwd, input, env: sealedIn(home), extendEnv: false })).stdout;
  await git(home, ['init', '--initial-branch=main', source]);
  await git(source, ['fast-import', '--quiet'], history(files, commits));
  const file = await server.find();
  const { client: agent } = await authenticate(file, { folder: source, as: 'worker' });
  const owner = ownerClient(file);
  await owner.seedRepository({ space, folder: source });
  return { name: `${files.toLocaleString('en')} files`, home, hub: file, owner, agent, source, git };
}

/** A small repository with a short history, and a large one with a long history. */
export async function openProjects(): Promise<Project[]> {
  return [await openProject(100, 10), await openProject(20_000, 5000)];
}

export type Step = (what: string, work: () => Promise<unknown>) => Promise<void>;

/** Records a row for each step of `run`: three runs in each project, after its first. */
export async function timeSteps(
  projects: Project[],
  run: (project: Project, step: Step) => Promise<void>,
): Promise<void> {
  const rows: Record<string, Record<'first' | 'samples', Samples>> = {};
  for (let round = 0; round <= 3; round++) {
    for (const project of projects) {
      await run(project, async (what, work) => {
        const { first, samples } = (rows[what] ??= { first: {}, samples: {} });
        add(round === 0 ? first : samples, project.name, await timed(work));
      });
    }
  }
  for (const [what, row] of Object.entries(rows)) record({ what, ...row });
}

export async function paintFirstDiff(projects: Project[]): Promise<void> {
  await using browser = await launchChromium();
  const row = await interleaveWithFirst(projects, 3, ({ owner }) =>
    paint(browser, owner, `/s/${space}/t/1`, 'ins'),
  );
  record({ what: 'The diff, first paint in the app', ...row });
}
