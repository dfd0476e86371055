import { existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import which from 'which';
import type { Client } from '../../hub/client/client.ts';
import type { ProjectSettings } from '../../hub/contract/companion/projects.ts';
import { isUnderWay } from '../../hub/contract/companion/start-terms.ts';
import type { StartRecord } from '../../hub/contract/companion/starts.ts';
import type { Request } from '../../hub/contract/operations.ts';
import { HARNESSES } from '../../hub/harnesses/list.ts';
import { writeRecord } from '../../hub/harnesses/setup/record.ts';
import { hasEnded } from '../../hub/processes.ts';
import { eventually } from '../agents/desk.ts';
import { startScratchHub, type ScratchHub } from '../support/hub.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { commitFiles, createRepository } from './repository.ts';

/** One time that a stand-in was told to start or resume a conversation. */
interface Launch {
  args: string[];
  cwd: string;
  conversation: string;
  pid: number;
}

/** What a started agent does, from inside its conversation. */
interface Player {
  handle: string;
  client: Client;
  report: (state: 'working' | 'idle') => Promise<unknown>;
  /** Commits, submits its task, and ends its turn. */
  deliver: (files: Record<string, string>) => Promise<void>;
  /** Reviews its task, and ends its turn. */
  judge: (decision: 'accept' | 'reject') => Promise<void>;
}

/** A hub whose computer has the repository "shop", real git, and stand-ins for two coding tools. */
export interface Workshop {
  hub: ScratchHub;
  home: string;
  shop: string;
  env: Record<string, string>;
  launches: () => Launch[];
  configure: (settings: Partial<ProjectSettings>) => Promise<unknown>;
  addTask: (title: string, depends_on?: number[]) => Promise<number>;
  /** Resolves once the start runs or has failed. */
  settled: (start: StartRecord) => Promise<StartRecord>;
  start: (request?: Partial<Request<'startAgent'>>) => Promise<StartRecord>;
  running: () => Promise<StartRecord[]>;
  /** Waits for an agent to run for a task. */
  agentFor: (task: number, kind?: StartRecord['kind']) => Promise<StartRecord & Player>;
}

const STAND_INS = {
  claude: new URL('./claude-stand-in.ts', import.meta.url),
  opencode: new URL('./opencode-stand-in.ts', import.meta.url),
};

/** The only programs on its PATH, so that no test finds a real coding tool. */
function installPrograms(bin: string): void {
  mkdirSync(bin);
  for (const name of ['git', 'sleep', 'cat', 'touch']) symlinkSync(which.sync(name), join(bin, name));
  for (const [name, file] of Object.entries(STAND_INS)) {
    const script = `#!/bin/sh\nexec '${process.execPath}' '${fileURLToPath(file)}' "$@"\n`;
    writeFileSync(join(bin, name), script, { mode: 0o755 });
  }
}

/** The variables of a computer with a home of its own, git and the stand-ins. */
export function sealedEnvironment(): Record<string, string> & { HOME: string } {
  const home = realpathSync(scratchFolder());
  const env = { HOME: home, PATH: join(home, 'bin'), BELFRY_SYSTEM_PATH: '', GIT_CONFIG_NOSYSTEM: '1' };
  installPrograms(env.PATH);
  return env;
}

export async function openWorkshop(files?: Record<string, string>): Promise<Workshop> {
  const env = sealedEnvironment();
  const hub = await startScratchHub({ env });
  const workshop = await workshopOn(hub, env, createRepository(join(env.HOME, 'shop'), files));
  // This runs first, so that the hub starts no agent after they have been ended.
  onTestFinished(() => hub[Symbol.asyncDispose]());
  return workshop;
}

export async function workshopOn(
  hub: ScratchHub,
  env: ReturnType<typeof sealedEnvironment>,
  shop: string,
): Promise<Workshop> {
  const { owner } = hub;
  const [home, project] = [env.HOME, basename(shop)];
  onTestFinished(() => {
    for (const { pid } of launches()) if (!hasEnded(pid)) process.kill(pid);
  });
  const versions = Object.fromEntries(HARNESSES.map(({ id, setupVersion = 1 }) => [id, setupVersion]));
  writeRecord(hub.home, { connected: ['claude-code', 'opencode'], empties: {}, versions });
  await owner.addProject({ folder: shop });

  function launches(): Launch[] {
    const lines = existsSync(join(home, 'launches'))
      ? readFileSync(join(home, 'launches'), 'utf8').split('\n')
      : [];
    return lines.slice(0, -1).map((line) => JSON.parse(line) as Launch);
  }

  async function settled({ id }: StartRecord): Promise<StartRecord> {
    await eventually(async () => isUnderWay(await owner.getStart({ start: String(id) }))).toBe(false);
    return owner.getStart({ start: String(id) });
  }

  const running = async (): Promise<StartRecord[]> => (await owner.listStarts()).starts;

  async function agentFor(task: number, kind = 'work'): Promise<StartRecord & Player> {
    const find = async (): Promise<StartRecord | undefined> =>
      (await running()).findLast(
        (each) => each.task === task && each.kind === kind && each.status === 'running',
      );
    await eventually(find).toBeDefined();
    const start = (await find()) as StartRecord;
    const folder = start.folder ?? '';
    const window = {
      harness: start.harness,
      conversation: launches().findLast(({ cwd }) => cwd === folder)?.conversation,
    };
    const { token, handle } = await owner.takeSeat({ folder, window });
    expect(handle).toBe(start.handle);
    const client = hub.client(token);
    const report: Player['report'] = (state) => owner.reportActivity({ folder, window, report: { state } });
    await report('working');
    return {
      ...start,
      handle,
      client,
      report,
      async deliver(changed) {
        commitFiles(folder, changed);
        await client.submitWork({ task: String(task), summary: 'Done.', folder });
        await report('idle');
      },
      async judge(decision) {
        await client.giveVerdict({ task: String(task), decision, notes: 'Looked at it.' });
        await report('idle');
      },
    };
  }

  return {
    hub,
    home,
    shop,
    env,
    launches,
    configure: (settings) => owner.changeProjectSettings({ project, ...settings }),
    addTask: async (title, depends_on) =>
      (await owner.v0.createTask({ space: project, title, depends_on })).id,
    settled,
    start: async (request) => settled(await owner.startAgent({ project, harness: 'claude', ...request })),
    running,
    agentFor,
  };
}
