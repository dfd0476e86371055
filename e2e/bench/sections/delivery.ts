// A task's way to main in the hub's own repository, a small and a large one. There is no peer, and so no target.
import { equal } from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bodyOf } from '../bodies.ts';
import { runCommand } from '../entry-points.ts';
import { scratchFolder } from '../processes.ts';
import { openProjects, paintFirstDiff, space, timeSteps, type Project, type Step } from '../projects.ts';

/** Each step of one task, from its checkout to main. */
async function deliverOne({ home, owner, agent, source, git }: Project, step: Step): Promise<void> {
  const at = {
    space,
    task: (await owner.v0.createTask({ space, title: 'Change it', kind: 'repository_change' })).id,
  };
  const [work, plain] = [join(scratchFolder(), 'work'), join(scratchFolder(), 'plain')];
  await step('Git alone: a clone of the same history', () =>
    git(home, ['clone', '--quiet', '--no-local', source, plain]),
  );
  await step('`belfry task checkout`', () =>
    runCommand(home, ['task', 'checkout', `${at.task}`, work], 'worker'),
  );
  writeFileSync(join(work, 'src/1/1.txt'), bodyOf(at.task));
  await git(work, ['commit', '--all', '--message', 'Change it']);
  const sha = await git(work, ['rev-parse', 'HEAD']);
  await step('`git push`, with its credential helper', () => git(work, ['push']));
  await step('Submit', () => agent.v0.submitChange({ ...at, sha }));
  await step('The diff', async () => equal((await owner.v0.getChanges(at)).sha, sha));
  await step('`belfry tasks N`, with the diff', () => runCommand(home, ['tasks', `${at.task}`], 'worker'));
  await step('Publish', () => owner.v0.publishChange({ ...at, sha }));
  await step('Read a file', () => owner.v0.getRepositoryFile({ space, path: 'src/2/2.txt' }));
  for (const folder of [work, plain]) rmSync(folder, { recursive: true });
}

const projects = await openProjects();
await timeSteps(projects, deliverOne);
await paintFirstDiff(projects);
