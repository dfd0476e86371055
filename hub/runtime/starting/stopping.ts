import { conflict } from '../../contract/errors.ts';
import { reasonOf } from '../../contract/reasons.ts';
import { changeSettings } from '../../core/agents/projects/settings.ts';
import { transact, type Hub } from '../../core/base/hub.ts';
import { append } from '../../core/base/log.ts';
import { isActive, updateStart, type Start } from '../../core/work/starts/records.ts';
import { unseatStart } from '../../core/work/starts/seating.ts';
import { discardWorktree } from '../../core/work/worktrees/creating.ts';
import { runJob } from './jobs.ts';
import { agentOf, findTool, worktreeOf } from './tools.ts';

const LONGEST_PROBLEM = 4000;

async function stopTool(hub: Hub, start: Start): Promise<void> {
  if (start.status === 'preparing') return;
  const tool = await findTool(hub, start.harness);
  await tool.starter.stop(agentOf(hub, start, tool));
}

/** The worktree goes too if no agent has run in it, or if it was only for a review. */
export async function recordEnd(
  hub: Hub,
  start: Start,
  end: Parameters<typeof unseatStart>[2],
): Promise<void> {
  const worktree = worktreeOf(hub, start);
  const holdsNoWork =
    start.kind === 'review' ? !start.attached : start.status !== 'running' && !start.resumed;
  if (worktree && holdsNoWork) await discardWorktree(hub, worktree).catch(hub.report);
  await transact(hub, (tx) => unseatStart(tx, start, end));
}

/** The rule that made a failed start is switched off, since every other task would fail in the same way. */
export async function failStart(hub: Hub, start: Start, problem: string): Promise<void> {
  await stopTool(hub, start).catch(hub.report);
  if (start.automatic)
    await transact(hub, (tx) => {
      changeSettings(tx, start.channel_id, { [start.kind === 'work' ? 'auto_start' : 'auto_review']: null });
      append(tx, { type: 'project_changed', actorId: null });
    });
  const words = problem.trim();
  const short =
    words.length > LONGEST_PROBLEM
      ? `${words.slice(0, 300)}\n…\n${words.slice(300 - LONGEST_PROBLEM)}`
      : words;
  await recordEnd(hub, start, { status: 'failed', problem: short.toWellFormed() });
}

/** An agent that its tool fails to stop stays on the list, with the tool's words. */
export function stopStart(hub: Hub, id: number, reason: Start['stop_reason']): Promise<void> {
  return runJob(hub, id, async (start, job) => {
    if (!isActive(start)) return;
    job.isStopping = true;
    try {
      await stopTool(hub, start);
    } catch (error) {
      const problem = `The agent could not be stopped. ${reasonOf(error, hub.report)}`;
      await transact(hub, (tx) => updateStart(tx, start, { status: 'running', problem }));
      throw conflict(problem);
    }
    await recordEnd(hub, start, { status: 'stopped', stop_reason: reason, problem: null });
  });
}
