import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openDesk } from './desk.ts';
import { openClaude } from './windows.ts';

const space = 'shop';

test('a command’s save keeps the human’s newer version: merged, or refused with the difference and its text kept', async () => {
  const desk = openDesk();
  const save = (name, input, ...more) =>
    desk.run(['--as', name, 'resource', 'Plan', '--file', '-', ...more], {
      input,
      env: { TMPDIR: desk.home },
    });
  expect((await save('ann', 'a\nb\nc\n')).stdout).toMatch(/^Project shop:\nCreated "Plan"/);
  const { v0 } = await desk.owner();
  const at = { space, resource: (await v0.listResources({ space })).resources[0].id };
  await v0.addResourceVersion({ ...at, content: 'a\nb\nHuman\n' });

  expect((await save('ann', 'Ann\nb\nc\n')).stdout).toContain('their changes are kept');
  await save('ann', 'Ann\nAgain\nc\n');
  const refused = await save('ann', 'Ann\nb\nMine\n');
  expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('> + Human') });
  const kept = () => readFileSync(/kept in (.*)/.exec(refused.stderr)[1], 'utf8');
  expect(kept()).toBe('Ann\nb\nMine\n');
  await (await desk.owner()).redactEverywhere({ text: 'Mine' });
  expect(kept()).toBe('Ann\nb\n[redacted]\n');
  expect((await save('ben', 'Blind')).stderr).toMatch(/you have not read it[^]*> \+ Human/);
  const { content, current_version } = await v0.getResource(at);
  expect(content).toMatch(/^Ann\n[^]*Human\n$/);

  expect((await save('ben', 'Meant', '--base', current_version)).stdout).toContain('Saved');
  expect((await desk.run(['--as', 'ann', 'resource', 'plan', '--delete'])).stderr).toContain('> + Meant');
  await desk.run(['--as', 'ann', 'resource', 'plan']);
  expect((await desk.run(['--as', 'ann', 'resource', 'plan', '--delete'])).stdout).toContain(
    'Deleted "Plan"',
  );
});

test('the tool saves what its conversation has read, deletes, and names the project in each reply', async () => {
  const desk = openDesk();
  const claude = await openClaude(desk);
  await claude.use('whoami');
  const { v0 } = await desk.owner();
  await v0.createResource({ space, name: 'Plan', content: 'The human’s' });
  expect(await claude.refused('resource', { name: 'plan', content: 'Mine' })).toContain('> + The human’s');
  for (const request of [
    {},
    { name: 'plan' },
    { name: 'plan', content: 'Mine' },
    { name: 'Notes', content: 'Few' },
    { name: 'notes', delete: 'true' },
  ])
    expect(await claude.use('resource', request)).toMatch(/^Project shop:\n/);
  expect((await v0.listResources({ space })).resources).toMatchObject([
    { name: 'Plan', current_version: '2' },
  ]);

  await v0.proposeSpace({ slug: 'lab', name: 'Lab', purpose: 'Tests.' });
  await v0.approveSpace({ space: 'lab' });
  expect(await claude.use('add_task', { space: 'lab', title: 'Elsewhere' })).toMatch(
    /^In lab, not your project \(shop\):/,
  );
});
