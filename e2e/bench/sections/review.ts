// Review in the user's own repository, a small and a large one, beside what git alone takes.
import { equal } from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { authenticate } from '../../../hub/agent/context.ts';
import { bodyOf } from '../bodies.ts';
import { connectMcp, runCommand, useTool } from '../entry-points.ts';
import {
  IDENTITY,
  openProjects,
  paintFirstDiff,
  space,
  timeSteps,
  type Project,
  type Step,
} from '../projects.ts';

/** Two rounds of a task that changes 20 files, with a rebase between them. */
async function reviewOne({ home, hub, owner, source, git }: Project, step: Step): Promise<void> {
  const { id } = await owner.v0.createTask({ space, title: 'Change it' });
  const [task, work] = [String(id), join(home, `work-${id}`)];
  await git(source, ['worktree', 'add', '--quiet', '-b', `task-${id}`, work, 'main~1']);
  const { client: agent } = await authenticate(hub, { folder: work, as: 'author' });
  await agent.v0.claimTask({ space, task });
  async function change(files: number): Promise<void> {
    for (let n = 0; n < files; n++)
      writeFileSync(join(work, `src/${n}/${n}.txt`), bodyOf(id + n + files).replaceAll(' ', '\n'));
    await git(work, [...IDENTITY, 'commit', '--all', '--message', 'Change it']);
  }

  await change(20);
  await step('Git alone: `git status`', () => git(work, ['--no-optional-locks', 'status']));
  await step('Submit, which looks for uncommitted files', () => agent.submitWork({ task, summary: 'Done.' }));
  await step('Git alone: `git diff main...`', () => git(work, ['diff', 'main...HEAD']));
  await step('The diff, over HTTP', async () => equal((await owner.getTaskDiff({ task })).file_count, 20));
  await step('The diff, by `belfry diff`', () => runCommand(home, ['diff', '--task', task], 'reviewer'));
  await using mcp = await connectMcp(home, 'reviewer');
  await useTool(mcp, 'whoami', {});
  await step('The diff, by the MCP tool', () => useTool(mcp, 'diff', { task: id }));
  await step('Ask for changes', () => owner.giveVerdict({ task, decision: 'reject', notes: 'Again.' }));
  await git(work, [...IDENTITY, 'rebase', '--quiet', '--strategy-option=theirs', 'main']);
  await change(2);
  await agent.submitWork({ task, summary: 'Done again.' });
  await step('Changes since the review, across a rebase', async () =>
    equal((await owner.getTaskDiff({ task, since: 1 })).is_rebased, true),
  );
  await git(source, ['worktree', 'remove', work]);
}

const projects = await openProjects();
await timeSteps(projects, reviewOne);
await paintFirstDiff(projects);
