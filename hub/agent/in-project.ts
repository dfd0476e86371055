import { ApiError } from '../contract/errors.ts';
import type { Answer } from './answer.ts';
import { withAgentClient, type AgentContext, type AgentClient } from './context.ts';
import { lines } from './text.ts';

/** An answer about the Space with this slug. */
export type SpaceAnswer = Answer & { space: string };

/**
 * Like `withAgentClient`. The answer begins by naming its project, since a folder or a task's number decides that unseen.
 * If `wanted` is in another of the Owner's projects, the agent enters that project.
 */
export function inProject(
  context: AgentContext,
  work: (agent: AgentClient) => Promise<SpaceAnswer>,
  wanted: { space?: string; task?: number } = {},
): Promise<Answer> {
  return withAgentClient(context, async (agent) => {
    const { space, value, text } = await work(agent).catch(async (error: unknown) => {
      const isUnseen = error instanceof ApiError && error.status === 404;
      if (!isUnseen || !(wanted.task ?? wanted.space)) throw error;
      await agent.client
        .enterProject({ project: wanted.space, task: wanted.task })
        .catch((refusal: unknown) => {
          // Only a seat has projects to enter. For anyone else the first error is the true one.
          throw refusal instanceof ApiError && refusal.code === 'NOT_A_SEAT' ? error : refusal;
        });
      return work(agent);
    });
    const { project } = agent;
    const isOwn = !project || space.trim().toLowerCase() === project;
    return {
      value,
      text: lines(
        isOwn ? `Project ${project || space}:` : `In ${space}, not your project (${project}):`,
        text,
      ),
    };
  });
}
