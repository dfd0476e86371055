import { expect } from 'vitest';
import { script, takeSeat } from '../companion/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { openSpace, test } from './support.ts';

const idsOf = ({ columns }) => columns.flatMap(({ tasks }) => tasks.map(({ id }) => id));

test('the board and the next claim go by priority', async ({ lab: { add, ada, owner, space } }) => {
  for (const priority of ['low', undefined, 'urgent', 'urgent', 'high'] as const) await add({ priority });
  await owner.v0.updateTask({ space, task: 1, priority: 'high' });
  expect(idsOf(await ada.v0.getBoard({ space, limit: 4 }))).toEqual([4, 3, 5, 1]);
  const claimed = [];
  for (let left = 5; left > 0; left--) claimed.push((await ada.v0.claimNextTask({ space })).id);
  expect(claimed).toEqual([3, 4, 1, 5, 2]);
});

test('a parent waits for its subtasks, and nothing can come to wait for itself', async ({ lab }) => {
  const { add, ada, bo, owner, space } = lab;
  const parent = await add();
  const first = await lab.submitted({ parent: 1 });
  const [second, third] = [await add({ parent: 1 }), await add({ parent: 1 })];
  expect(await ada.v0.getTask(parent)).toMatchObject({ subtasks: [2, 3, 4], blocked_by: [2, 3, 4] });
  await expect(ada.v0.claimTask(parent)).rejects.toThrow('waits for task 2');
  await expect(add({ parent: 1, depends_on: [1] })).rejects.toThrow('wait for itself');
  await expect(owner.v0.updateTask({ ...parent, parent: 3 })).rejects.toThrow('wait for itself');
  await expect(owner.v0.updateTask({ ...parent, parent: 1 })).rejects.toThrow('wait for itself');

  await bo.v0.reviewTask({ ...first, decision: 'accept' });
  await expect(add({ parent: 2 })).rejects.toThrow('task 2 is done already');
  await owner.v0.updateTask({ ...third, parent: null });
  expect(await lab.story('task:1')).toEqual(['task_created owner']);
  await owner.v0.closeTask({ ...second, outcome: 'abandoned', reason: 'Not needed.' });
  expect(await lab.story('task:1')).toEqual(['task_created owner', 'task_ready host']);
  expect(await ada.v0.claimNextTask({ space })).toMatchObject({ id: 1, subtasks: [2, 3], blocked_by: [] });
});

test('priority and parent survive an export, also where the tasks get new numbers', async ({ lab }) => {
  await lab.add({ title: 'Part', priority: 'urgent' });
  await lab.add({ title: 'Whole' });
  await lab.owner.v0.updateTask({ space: 'lab', task: 1, parent: 2 });
  const archive = await lab.owner.v0.exportSpace({ space: 'lab' });

  await using other = await startScratchHub();
  const { client } = await script(other, 'ann');
  for (const title of ['One', 'Two']) await client.v0.createTask({ space: 'shop', title });
  await other.owner.v0.importSpace(archive);
  const { tasks } = await other.owner.v0.listTasks({ space: 'lab' });
  const [part, whole] = ['Part', 'Whole'].map((title) => tasks.find((task) => task.title === title));
  expect(part).toMatchObject({ priority: 'urgent', parent: whole.id });
  expect(whole).toMatchObject({ priority: 'normal', blocked_by: [part.id] });
  expect(whole.id).toBeGreaterThan(2);
});

test('an agent takes, reassigns and withdraws its own tasks, and not those of others', async ({ hub }) => {
  const [ann, ben, cy] = [await script(hub, 'ann'), await script(hub, 'ben'), await script(hub, 'cy')];
  const add = (more) => ann.client.v0.createTask({ space: 'shop', title: 'Fix it', ...more });
  expect(await add({ assignee: ann.handle })).toMatchObject({ status: 'claimed', claimed_by: ann.handle });
  expect(await add({ assignee: ann.handle, depends_on: [1] })).toMatchObject({ assignee: ann.handle });

  const at = { space: 'shop', task: (await add({})).id };
  await ben.client.v0.claimTask(at);
  await expect(ann.client.v0.assignTask({ ...at, assignee: cy.handle })).rejects.toThrow(
    'only while it is open',
  );
  const move = { ...at, assignee: cy.handle, reassign: true };
  await expect(cy.client.v0.assignTask(move)).rejects.toThrow('can reassign it');
  await expect(ann.client.v0.assignTask({ ...move, assignee: 'nobody' })).rejects.toThrow('Nobody is called');
  expect(await ann.client.v0.assignTask(move)).toMatchObject({ status: 'assigned', assignee: cy.handle });
  expect(JSON.stringify(await ben.client.fetchMail())).toContain('"kind":"released"');
  expect(JSON.stringify(await cy.client.fetchMail())).toContain('"kind":"offered"');

  const withdrawal = { task: '3', reason: 'Not needed.' };
  await expect(cy.client.withdrawTask(withdrawal)).rejects.toThrow('Only whoever added');
  await expect(ann.client.v0.closeTask({ ...at, outcome: 'invalid', reason: 'No.' })).rejects.toThrow(
    'Owner',
  );
  expect((await ann.client.withdrawTask(withdrawal)).closure).toMatchObject({
    outcome: 'abandoned',
    authority: 'author',
  });
});

test('the Owner’s agents work on each other’s boards, and the Owner sees one board', async ({ hub, lab }) => {
  const [ann, ben] = [await script(hub, 'ann'), await takeSeat(hub, { as: 'ben' }, 'blog')];
  await ann.client.enterProject({ project: ' Blog' });
  await ann.client.v0.createTask({ space: 'blog', title: 'Announce it' });
  await ann.client.v0.createTask({
    space: 'shop',
    title: 'Review it',
    assignee: ben.handle,
    priority: 'high',
  });
  expect(await ben.client.v0.claimTask({ space: 'shop', task: 2 })).toMatchObject({ claimed_by: ben.handle });
  await lab.add({ priority: 'urgent' });
  expect(idsOf(await hub.owner.v0.getOverallBoard())).toEqual([3, 1, 2]);
  expect(idsOf(await lab.ada.v0.getOverallBoard())).toEqual([3]);

  await openSpace(hub, lab.owner, 'diary', 'invite');
  await expect(ann.client.enterProject({ project: 'diary' })).rejects.toThrow(
    'The projects are: blog, shop.',
  );
  await expect(lab.ada.client.enterProject({ task: 1 })).rejects.toThrow('own agents on this computer');
  const { channel_id } = await hub.owner.v0.getSpace({ space: 'blog' });
  await hub.owner.removeMember({ channel_id, agent_id: ann.id });
  await expect(ann.client.enterProject({ task: 1 })).rejects.toThrow('No such task 1');
});
