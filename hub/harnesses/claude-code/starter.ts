import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { SECOND } from '../../contract/limits.ts';
import { ExplainedError } from '../../contract/reasons.ts';
import type { BackgroundAgent, Starter } from '../starting.ts';
import { awaitEnd, runTool } from '../tool-processes.ts';
import { isSameFolder } from '../../real-paths.ts';

const listing = z.array(
  z.object({
    id: z.string().optional(),
    kind: z.string(),
    cwd: z.string(),
    sessionId: z.string().optional(),
    pid: z.number().optional(),
  }),
);
type Listed = z.infer<typeof listing>[number];

/** Before its id is stored, the agent is known by its conversation, or else by its new worktree. */
async function find(agent: BackgroundAgent): Promise<Listed | undefined> {
  const { data, conversation, folder } = agent;
  const read = listing.safeParse(JSON.parse(await runTool(agent, ['agents', '--json'])));
  if (!read.success)
    throw new ExplainedError(
      'This version of Claude Code lists its agents in a way that Belfry does not know.',
    );
  return read.data.find(
    ({ id, kind, sessionId, cwd }) =>
      kind === 'background' &&
      (data.id ? id === data.id : conversation ? sessionId === conversation : isSameFolder(cwd, folder)),
  );
}

export const starter: Starter = {
  async checkLogin(tool) {
    await runTool(tool, ['auth', 'status', '--text']);
  },

  async launch(agent, { name, model, prompt }) {
    const { conversation, folder } = agent;
    const args = [
      '--bg',
      ...(conversation ? ['--resume', conversation] : ['--name', name]),
      ...(model ? ['--model', model] : []),
      ...(prompt ? ['--', prompt] : []),
    ];
    const said = await runTool(agent, args, folder);
    const id = /claude stop (\w+)/.exec(said)?.[1];
    if (id) await agent.remember({ id });
    const started = (await find(agent))?.sessionId;
    // It makes a copy of a conversation that is still open elsewhere, and says so.
    if (!started || (conversation && started !== conversation)) throw new ExplainedError(said);
    await agent.takeSeat({ conversation: started });
  },

  async watch(agent, signal) {
    // It has no process for a moment as it starts, and a new one after an update.
    for (let listed = await find(agent); listed && !signal.aborted; listed = await find(agent)) {
      if (listed.pid && !(await awaitEnd(listed.pid, signal))) return;
      await sleep(SECOND, undefined, { signal });
    }
  },

  async stop(agent) {
    const listed = await find(agent);
    if (!listed?.id) return;
    await runTool(agent, ['stop', listed.id]);
    // Until the process has gone, a resume would make a copy.
    if (listed.pid) await awaitEnd(listed.pid, AbortSignal.timeout(10 * SECOND));
  },

  attach: ({ data }) => ({ args: ['attach', data.id ?? ''], env: {} }),
};
