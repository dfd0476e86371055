// Landing in the user's own repository, a small and a large one, beside what git alone takes.
import { equal } from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { authenticate } from '../../../hub/agent/context.ts';
import { bodyOf } from '../bodies.ts';
import { runCommand } from '../entry-points.ts';
import { IDENTITY, openProjects, space, timeSteps, type Project, type Step } from '../projects.ts';

/** Commits of 20 files that need a rebase, landed on a branch that is checked out. The check is `true`. */
async function landOne({ home, hub, owner, source, git }: Project, step: Step): Promise<void> {
  const { id } = await owner.v0.createTask({ space, title: 'Change it' });
  const [task, work, scratch] = [String(id), join(home, 'work'), join(home, `scratch-${id}`)];
  await git(work, ['switch', '--quiet', '--detach', 'main']);
  const { client: agent } = await authenticate(hub, { folder: work, as: 'author' });
  await agent.v0.claimTask({ space, task });
  async function change(name: string): Promise<void> {
    for (let n = 0; n < 20; n++) writeFileSync(join(work, `src/${n}/${name}.txt`), bodyOf(id + n));
    await git(work, ['add', 'src']);
    await git(work, [...IDENTITY, 'commit', '--message', 'Change it']);
    await git(source, [...IDENTITY, 'commit', '--allow-empty', '--message', 'Meanwhile']);
  }

  await change(`landed-${id}`);
  const sha = (await agent.submitWork({ task, summary: 'Done.' })).commits?.head ?? '';
  await step('`belfry worktrees list`', () => runCommand(home, ['worktrees', 'list']));
  await step('Land, until the task is done', async () => {
    await owner.landTask({ task, sha });
    while (!(await owner.getLanding({ task })).landing?.ended_ts) await sleep(10);
  });
  equal((await owner.v0.findTask({ task })).status, 'done');

  await git(work, ['switch', '--quiet', '--create', `by-hand-${id}`, 'main']);
  await change(`by-hand-${id}`);
  await git(work, ['switch', '--quiet', '--detach']);
  while ((await git(source, ['worktree', 'list'])).includes('landing-')) await sleep(100);
  await step('Git alone: `worktree add`, `rebase`, `merge --ff-only`', async () => {
    await git(source, ['worktree', 'add', '--quiet', scratch, `by-hand-${id}`]);
    await git(scratch, [...IDENTITY, 'rebase', '--quiet', 'main']);
    await git(source, ['merge', '--quiet', '--ff-only', `by-hand-${id}`]);
  });
  await git(source, ['worktree', 'remove', scratch]);
}

const projects = await openProjects();
for (const { home, owner, source, git } of projects) {
  await git(source, ['reset', '--quiet', '--hard']);
  await git(source, ['worktree', 'add', '--quiet', '--detach', join(home, 'work')]);
  await owner.changeProjectSettings({ project: space, branch: 'main', check: 'true' });
}
await timeSteps(projects, landOne);
