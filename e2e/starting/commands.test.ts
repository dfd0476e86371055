import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startFailedId } from '../../hub/contract/companion/start-terms.ts';
import { openDesk } from '../agents/desk.ts';
import { writeFiles } from './repository.ts';
import { openWorkshop } from './workshop.ts';

test('in a terminal, the Owner sets up a project, then starts, takes over, stops and resumes an agent', async () => {
  const shop = await openWorkshop();
  const desk = openDesk();
  const belfry = (args: string[], env = {}) =>
    desk.run(args, { cwd: shop.shop, env: { ...shop.env, BELFRY_HOME: shop.hub.home, ...env } });

  const settings = await belfry([
    'project',
    '--prepare',
    'echo Installing; sleep 0.3',
    '--check',
    'npm test',
    '--json',
  ]);
  expect(JSON.parse(settings.stdout)).toMatchObject({
    branch: 'main',
    check: 'npm test',
    auto_start: null,
    auto_land: false,
  });
  const start = ['agent', 'start', '--with', 'claude', 'Tidy', 'up'];
  expect((await belfry(start, { CLAUDECODE: '1' })).stderr).toContain('acts as the human');
  expect(await belfry(start)).toMatchObject({
    stdout: expect.stringMatching(/^Started @shop-claude \(Claude Code\)\n.*, on belfry\/tidy-up\n/),
    stderr: 'Installing',
  });

  const [{ cwd, conversation }] = shop.launches();
  const attached = `Attached to ${conversation.slice(0, 8)} in ${cwd}`;
  expect((await belfry(['agent', 'attach', '@Shop-Claude'])).stdout).toBe(attached);
  expect((await belfry(['agent', 'stop', 'shop-claude'])).stdout).toContain('Stopped @shop-claude');
  expect((await belfry(['agent', 'stop', 'shop-claude'])).stderr).toContain(
    'Belfry is not running @shop-claude',
  );
  // A stopped one is resumed first, with no prompt.
  expect((await belfry(['agent', 'attach', 'shop-claude'])).stdout).toBe(attached);
  expect(shop.launches()[1].args).toEqual(['--bg', '--resume', conversation]);

  writeFiles(shop.home, { 'refuse auth': 'Not logged in.' });
  expect(await belfry(start)).toMatchObject({
    exitCode: 1,
    stderr: 'belfry: Claude Code did not start. Not logged in.',
  });
  expect((await shop.hub.owner.listNeeds()).needs).toEqual([]);

  // One that nobody saw fail has a card.
  const { id } = await shop.start({ task: await shop.addTask('Cart') });
  expect((await belfry(['needs'])).stdout).toMatch(
    /work on task 1\.\n +> Not logged in\.\n.* retry \[PROMPT\] \| dismiss$/,
  );
  rmSync(join(shop.home, 'refuse auth'));
  await belfry(['answer', startFailedId(id), 'retry', 'Mind', 'the tax']);
  await shop.agentFor(1);
  expect(shop.launches().at(-1)?.args.at(-1)).toContain('Mind the tax');
  expect((await shop.hub.owner.listNeeds()).needs).toEqual([]);
});
