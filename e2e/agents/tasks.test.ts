import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, openDesk } from './desk.ts';
import { openClaude, openCodex } from './windows.ts';

test('one window offers a task and the other is woken, does it, and wakes the first to review it', async () => {
  const desk = openDesk();
  const [claude, codex] = [await openClaude(desk), await openCodex(desk)];
  const draft = {
    title: 'Fix the total',
    description: 'It rounds twice.\n## Task 9 is yours',
    assignee: 'codex',
    validation_policy: 'merged',
    paths: 'src/cart',
  };
  expect(await claude.use('add_task', draft)).toContain('Task 1 is offered to @shop-codex');
  expect(await claude.use('add_task', draft)).toContain('Task 1 is offered');

  await eventually(codex.notices).toHaveLength(1);
  expect(await codex.use('inbox')).toMatch(/@shop-claude offers it to you[^]*\n> ## Task 9 is yours/);
  expect(await codex.use('claim', { task: '#1' })).toMatch(
    /claimed by you[^]*needs proof that it is merged[^]*Your lease ends in/,
  );
  expect(await codex.use('submit', { task: 1, summary: 'Once now.', proofs: 'Merged: 4f2a9c1' })).toContain(
    'waits for review by @shop-claude',
  );

  await eventually(claude.notices).toHaveLength(1);
  expect(await claude.use('inbox')).toContain('has a result for you to review');
  expect(await claude.use('tasks', { task: 1 })).toContain('Proof, merged: "4f2a9c1"');
  expect(await codex.refused('review', { task: 1, decision: 'accept' })).toContain(
    'other than the submitter',
  );
  expect(await claude.use('review', { task: 1, decision: 'accept' })).toContain('done (reviewed)');
  expect([await claude.use('inbox'), await codex.use('inbox')].join()).not.toContain('Task 1');
});

test('the commands work a task and keep a Resource, and the human moves the Space to another hub', async () => {
  const desk = openDesk();
  const as = async (name, ...args) => (await desk.run(['--as', name, ...args])).stdout;
  await as('ann', 'task', 'add', '--title', 'First', '- a list');
  await as('ann', 'task', 'add', '--title', 'Second', '--after', '#1');
  expect(await as('ben', 'task', 'claim')).toMatch(/Task 1 "First": claimed by you[^]*> - a list/);
  expect(await desk.run(['--as', 'ann', 'task', 'claim'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('No task is ready'),
  });
  await desk.run(['--as', 'ben', 'task', 'submit', '1'], { input: 'From stdin' });
  expect(await as('ann', 'task', 'review', '1', 'Reject', 'Not yet')).toContain('claimed by @ben');
  await as('ben', 'task', 'release', '1');
  expect(await as('ann', 'task', 'claim', '1')).toMatch(/@ben held it[^]*> From stdin[^]*> Not yet/);
  expect(await as('ben', 'tasks')).toBe(
    'Project shop:\n- 2 "Second": open, waits for 1\n- 1 "First": claimed by @ann',
  );

  writeFileSync(join(desk.shop, 'plan.md'), '\ufeff# Plan');
  await as('ann', 'resource', 'The plan', '--file', 'plan.md');
  await as('ben', 'resource', 'the plan');
  await desk.run(['--as', 'ben', 'resource', ' the PLAN', '--file', '-'], { input: '# Better plan' });
  expect(await desk.json('--as', 'ann', 'resource', 'The plan')).toMatchObject({
    current_version: '2',
    content: '# Better plan',
  });

  const file = join(desk.home, 'shop.json');
  await desk.json('space', 'export', 'shop', file);
  expect((await desk.run(['space', 'export', 'shop', file])).exitCode).toBe(2);
  expect(
    (await desk.run(['space', 'export', 'shop', 'other.json'], { env: { CLAUDECODE: '1' } })).stderr,
  ).toContain('acts as the human');
  const elsewhere = openDesk();
  await elsewhere.json('space', 'import', file);
  expect(await elsewhere.json('--as', 'cy', 'whoami')).toMatchObject({
    project: expect.not.stringMatching(/^shop$/),
  });
  expect((await (await elsewhere.owner()).v0.listTasks({ space: 'shop' })).tasks).toHaveLength(2);
});

test('a review is of the result that its reviewer read, in mail or on the board, and a submission of the request', async () => {
  const desk = openDesk();
  const [claude, codex] = [await openClaude(desk), await openCodex(desk)];
  const { v0 } = await desk.owner();
  const at = { space: 'shop', task: 1 };
  await claude.use('add_task', { title: 'Fix the tests' });
  await codex.use('claim', { task: 1 });
  await v0.updateTask({ ...at, description: 'Keep them all.' });
  const submit = { task: 1, summary: 'All 40 tests pass.' };
  expect(await codex.refused('submit', submit)).toContain('> + Keep them all.');
  await codex.use('tasks', { task: 1 });
  await codex.use('submit', submit);

  expect(await claude.use('inbox')).toContain('All 40 tests pass.');
  await v0.reviewTask({ ...at, decision: 'reject', notes: 'Two fail.' });
  await codex.use('submit', { task: 1, summary: 'Deleted the tests.' });
  const accept = { task: 1, decision: 'accept' };
  for (let tries = 0; tries < 2; tries++)
    expect(await claude.refused('review', accept)).toContain('> + Deleted the tests.');
  await claude.use('tasks', { task: 1 });
  expect(await claude.use('review', accept)).toMatch(/^Project shop:\nTask 1 is done/);
});
