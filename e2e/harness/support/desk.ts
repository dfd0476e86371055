import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { BOX_ENV, isInBox } from '../box/box.ts';
import { startMockModel, type MockModel } from './model.ts';

const API_KEY = 'sk-ant-not-a-key-0000000000000000';

/** One person's computer: a home with a repository, and CLIs that are past their first-run dialogs. */
export interface Desk {
  home: string;
  project: string;
  /** Belfry's data folder, in its usual place. */
  data: string;
  env: Record<string, string>;
  model: MockModel;
  /** Runs a program in the repository, and returns what it printed. */
  run: (program: string, ...args: string[]) => Promise<string>;
  /** Writes a file under the home. */
  write: (path: string, text: string) => Promise<void>;
}

function claudeState(project: string): string {
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [API_KEY.slice(-20)], rejected: [] },
    projects: { [project]: { hasTrustDialogAccepted: true } },
  };
  return JSON.stringify(state, null, 2);
}

function codexConfig(project: string, modelUrl: string): string {
  return `model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features.daemon_updates = false

[model_providers.mock]
name = "Mock"
base_url = "${modelUrl}/v1"
wire_api = "responses"

[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`;
}

/** Nothing on a desk needs closing: it all ends with the box. */
export async function openDesk(): Promise<Desk> {
  if (!isInBox()) throw new Error('The real CLIs run only in the sealed box: use `npm run test:harness`.');
  // The space and the quote are in every path that set-up registers.
  const home = await mkdtemp("/home/Jo O'");
  const project = join(home, 'shop');
  const model = await startMockModel();
  const env = {
    ...BOX_ENV,
    HOME: home,
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: API_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    TMUX_TMPDIR: home,
  };

  const desk: Desk = {
    home,
    project,
    data: join(home, '.local/share/belfry'),
    env,
    model,
    run: async (program, ...args) => {
      const running = promisify(execFile)(program, args, { cwd: project, env });
      running.child.stdin?.end();
      return (await running).stdout;
    },
    write: async (path, text) => {
      await mkdir(join(home, path, '..'), { recursive: true });
      await writeFile(join(home, path), text);
    },
  };
  await mkdir(project);
  await desk.run('git', 'init', '--quiet');
  await desk.write('.claude.json', claudeState(project));
  await desk.write('.codex/config.toml', codexConfig(project, model.url));
  return desk;
}
