import { openSpace } from '../commons/support.ts';
import { clone, gitFolder } from '../repository/support.ts';
import type { Recipe } from './world.ts';
import { space, byOwner, byAda } from './recipes.ts';

const onOffer: Recipe = async (world) => byAda(world, await world.lab.add({ assignee: 'ada' }));

export const TASK_REQUESTS: Record<string, Recipe> = {
  'v0.openTask': async (world) =>
    byOwner(world, {
      space,
      task: (await world.hub.anonymous.v0.createTask({ space, title: 'An idea' })).id,
    }),
  submitWork: async (world) => {
    const { id: task } = await world.lab.ada.v0.createTask({ space, title: 'Weigh it' });
    await world.hub.owner.v0.claimTask({ space, task });
    return byOwner(world, { task }, { summary: 'Done.' });
  },
  getTaskDiff: (world) => byOwner(world, { task: world.change.task }),
  getCommitDiff: async (world) => {
    const { folder, git, commit } = gitFolder();
    await git('init', '--quiet');
    const sha = await commit({ 'a.txt': 'a' });
    await world.hub.owner.addProject({ folder });
    return byOwner(world, {}, { sha, folder });
  },
  giveVerdict: (world) => byOwner(world, { task: world.change.task }, { decision: 'reject', notes: 'No.' }),
  withdrawTask: async (world) =>
    byOwner(
      world,
      { task: (await world.hub.owner.v0.createTask({ space, title: 'Rest' })).id },
      { reason: 'Not needed.' },
    ),
  'v0.updateTask': async (world) => byOwner(world, await world.lab.add(), { title: 'Weigh it again' }),
  'v0.assignTask': async (world) => byOwner(world, await world.lab.add(), { assignee: 'ada' }),
  'v0.acceptAssignment': onOffer,
  'v0.declineAssignment': onOffer,
  'v0.submitResult': async (world) => {
    const at = await world.lab.add();
    await world.lab.ada.v0.claimTask(at);
    return byAda(world, at, { summary: 'Four grams.' });
  },
  'v0.requestReview': async (world) => byAda(world, await world.lab.submitted()),
  'v0.submitChange': async (world) => {
    const { hub, lab } = world;
    const at = await lab.add({ kind: 'repository_change' });
    const { candidate_ref } = await lab.ada.v0.claimTask(at);
    const work = await clone(hub, space, lab.ada);
    const sha = await work.commit({ 'NOTES.md': 'Tides' });
    await work.git('push', 'origin', `HEAD:${candidate_ref}`);
    return byAda(world, at, { sha });
  },
  'v0.requestInspection': (world) => byAda(world, world.change),
  'v0.requestChanges': (world) => byOwner(world, world.change, { notes: 'Not yet.' }),
  'v0.publishChange': (world) => byOwner(world, world.change, { sha: world.change.sha }),

  seedRepository: async (world) => {
    const source = gitFolder();
    await source.git('init', '--quiet', '--initial-branch=main');
    await source.commit({ 'README.md': 'Hello' });
    await openSpace(world.hub, world.lab.owner, 'empty');
    return byOwner(world, {}, { space: 'empty', folder: source.folder });
  },
};
