import { once } from 'node:events';
import { ExplainedError } from '../../contract/reasons.ts';
import type { BackgroundAgent, Starter, Tool } from '../starting.ts';
import { runTool } from '../tool-processes.ts';
import { connectDaemon, type Daemon } from './daemon.ts';
import { codexHome } from './home.ts';
import { isWithin } from '../../real-paths.ts';

function homeOf({ env, data }: Tool & Partial<BackgroundAgent>): string {
  return data?.codex_home ?? codexHome(env);
}

async function using<Result>(daemon: Daemon, job: (daemon: Daemon) => Promise<Result>): Promise<Result> {
  return job(daemon).finally(daemon.close);
}

function joinDaemon(tool: Tool): Promise<Daemon | undefined> {
  return connectDaemon(homeOf(tool)).catch(() => undefined);
}

async function startDaemon(tool: Tool): Promise<Daemon> {
  const running = await joinDaemon(tool);
  if (running) return running;
  const env = homeOf(tool) === codexHome(tool.env) ? tool.env : { ...tool.env, CODEX_HOME: homeOf(tool) };
  await runTool({ ...tool, env }, ['app-server', 'daemon', 'start']);
  return connectDaemon(homeOf(tool));
}

/** The sandbox keeps a worktree's git folder read-only, so with these roots alone can the agent commit. */
async function workspaceOf(
  daemon: Daemon,
  { folder, gitFolders }: BackgroundAgent,
): Promise<string[] | undefined> {
  if (gitFolders.length === 0) return undefined;
  const { config } = await daemon.call('config/read', { cwd: folder });
  return [folder, ...(config.sandbox_workspace_write?.writable_roots ?? []), ...gitFolders];
}

async function resumeThread(daemon: Daemon, agent: BackgroundAgent, threadId: string): Promise<string> {
  const runtimeWorkspaceRoots = await workspaceOf(daemon, agent);
  await daemon.call('thread/resume', { threadId, excludeTurns: true, runtimeWorkspaceRoots });
  return threadId;
}

/** Where its window would ask whether to trust the folder, the daemon quietly makes the thread read-only. */
async function requireTrust(daemon: Daemon, checkout: string): Promise<void> {
  const { config } = await daemon.call('config/read', { cwd: checkout });
  const isDecided = Object.keys(config.projects ?? {}).some((path) => isWithin(path, checkout));
  if (!isDecided && !config.sandbox_mode && !config.default_permissions)
    throw new ExplainedError(
      `Codex does not trust ${checkout} yet. Run "codex" there once and answer its question.`,
    );
}

function takeSeat(agent: BackgroundAgent, conversation: string): Promise<void> {
  const codex_home = agent.data.codex_home ?? (agent.env.CODEX_HOME || undefined);
  return agent.takeSeat({ conversation, adapter: 'codex', ...(codex_home && { codex_home }) });
}

export const starter: Starter = {
  checkLogin: async (tool) =>
    using(await startDaemon(tool), async (daemon) => {
      const { account, requiresOpenaiAuth } = await daemon.call('account/read', {});
      if (requiresOpenaiAuth && !account) await runTool(tool, ['login', 'status']);
    }),

  launch: async (agent, { checkout, model, prompt }) =>
    using(await startDaemon(agent), async (daemon) => {
      async function startThread(): Promise<string> {
        const [runtimeWorkspaceRoots] = await Promise.all([
          workspaceOf(daemon, agent),
          requireTrust(daemon, checkout),
        ]);
        const { thread } = await daemon.call('thread/start', {
          cwd: agent.folder,
          model,
          runtimeWorkspaceRoots,
        });
        return thread.id;
      }
      const threadId = await (agent.conversation
        ? resumeThread(daemon, agent, agent.conversation)
        : startThread());
      await takeSeat(agent, threadId);
      if (prompt) await daemon.call('turn/start', { threadId, input: [{ type: 'text', text: prompt }] });
    }),

  /** The daemon unloads an idle thread that has no subscriber, as it may have done while the hub was away. */
  async watch(agent, signal) {
    const { conversation } = agent;
    const joined = conversation && (await joinDaemon(agent));
    if (!conversation || !joined) return;
    await using(joined, async (daemon) => {
      if (signal.aborted) return;
      const aborted = once(signal, 'abort');
      await resumeThread(daemon, agent, conversation);
      if (!signal.aborted) await takeSeat(agent, conversation);
      await Promise.race([daemon.closed, aborted]);
    });
  },

  async stop(agent) {
    const { conversation: threadId } = agent;
    const joined = threadId && (await joinDaemon(agent));
    if (!threadId || !joined) return;
    await using(joined, async (daemon) => {
      if (!(await daemon.call('thread/loaded/list', {})).data.includes(threadId)) return;
      // Only archiving ends a thread at once, with its commands and its queue. One with no turn yet has none of those.
      const archived = await daemon.call('thread/archive', { threadId }).then(
        () => true,
        async (error: unknown) => {
          const { thread } = await daemon.call('thread/read', { threadId });
          if (thread.status.type === 'active') throw error;
        },
      );
      if (archived) await daemon.call('thread/unarchive', { threadId });
    });
  },

  attach: ({ conversation, data }) => ({
    args: ['resume', conversation ?? ''],
    env: data.codex_home ? { CODEX_HOME: data.codex_home } : ({} as Record<string, string>),
  }),
};
