import type { StartRecord } from '../../contract/companion/starts.ts';
import { conflict } from '../../contract/errors.ts';
import type { Input, Output } from '../../contract/operations.ts';
import { projectNamed } from '../../core/actions/agents/projects.ts';
import { requestStart } from '../../core/actions/agents/starting.ts';
import { locate } from '../../core/agents/projects/repositories.ts';
import { getSeat } from '../../core/agents/seats/seats.ts';
import type { MemberCall } from '../../core/base/call.ts';
import { transact } from '../../core/base/hub.ts';
import { describeStart, getStartRow, updateStart } from '../../core/work/starts/records.ts';
import { insertResume } from '../../core/work/starts/resuming.ts';
import { projectBranch } from '../../core/work/worktrees/project-branch.ts';
import { launch } from './launching.ts';
import { stopStart } from './stopping.ts';
import { agentOf, findTool } from './tools.ts';

export async function startAgent({ hub }: MemberCall, input: Input<'startAgent'>): Promise<StartRecord> {
  const clone = input.folder === undefined ? undefined : locate(input.folder).root;
  const from = await projectBranch(hub, projectNamed(hub, input.project).channel_id, clone);
  const start = await transact(hub, (tx) => requestStart(tx, input));
  launch(hub, start.id, { prompt: input.prompt, from });
  return describeStart(hub, start);
}

export async function resumeAgent(
  { hub }: MemberCall,
  { agent_id, idle }: Input<'resumeAgent'>,
): Promise<StartRecord> {
  const start = await transact(hub, (tx) => insertResume(tx, getSeat(tx, agent_id), 0));
  launch(hub, start.id, { idle });
  return describeStart(hub, start);
}

export async function stopAgent({ hub }: MemberCall, input: Input<'stopAgent'>): Promise<StartRecord> {
  const { id } = getStartRow(hub, input.start);
  await stopStart(hub, id, 'owner');
  return describeStart(hub, getStartRow(hub, id));
}

export async function attachAgent(
  { hub }: MemberCall,
  input: Input<'attachAgent'>,
): Promise<Output<'attachAgent'>> {
  const start = getStartRow(hub, input.start);
  if (start.status !== 'running') throw conflict('That agent is not running.');
  const tool = await findTool(hub, start.harness);
  const agent = agentOf(hub, start, tool);
  await transact(hub, (tx) => updateStart(tx, start, { attached: 1 }));
  const { args, env } = tool.starter.attach(agent);
  return { program: tool.program, args, env: { ...env, PATH: tool.env.PATH ?? '' }, folder: agent.folder };
}
