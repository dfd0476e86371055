import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { commandFile } from '../../hub/harnesses/setup/command.ts';
import { CLIS } from '../harness/box/clis.ts';
import { newComputer } from '../setup/computer.ts';
import { startScratchHub } from '../support/hub.ts';
import { audit, expectPage, signIn, test } from './fixtures.ts';

test('with no coding tool, the first screen says how to get one, and runs the demo', async ({ page }) => {
  using computer = newComputer([]);
  mkdirSync(computer.path('on path'));
  symlinkSync(execFileSync('sh', ['-c', 'command -v git']).toString().trim(), computer.path('on path/git'));
  await using hub = await startScratchHub({ env: computer.env });
  await signIn(page, hub);
  await expectPage(page.getByRole('list', { name: 'Coding tools' }).locator('code')).toHaveText(
    Object.values(CLIS).map(({ name }) => `npm install -g ${name}`),
  );
  await audit(page);

  const opening = page.context().waitForEvent('page', { timeout: 60_000 });
  await page.getByRole('button', { name: 'Try the demo' }).click();
  const demo = await opening;
  await expectPage(demo.getByText('Demo hub.')).toBeVisible();
  const { url } = await hub.owner.openDemo();
  expect(new URL(url).port).toBe(new URL(demo.url()).port);
  expect((await hub.owner.listSeats()).seats).toEqual([]);

  computer.install('codex');
  await page.getByRole('button', { name: 'Look again' }).click();
  await page.getByText('Get two agents talking').waitFor();
  await hub.stop();
  await expect.poll(() => fetch(url).then(Boolean, () => false), { timeout: 15_000 }).toBe(false);
});

test('a harness that is only partly connected says so, and can be disconnected', async ({ page }) => {
  using computer = newComputer(['codex']);
  computer.write('on path/claude', '#!/bin/sh\necho Blocked by policy >&2; exit 1\n', 0o755);
  await using hub = await startScratchHub({ env: computer.env });
  const rows = page.getByRole('list', { name: 'Coding tools' }).getByRole('listitem');
  async function change(button: string): Promise<void> {
    await page.getByRole('button', { name: button, exact: true }).click();
    await page.getByRole('button', { name: 'Make these changes' }).click();
    await page.getByRole('button', { name: 'Done' }).click();
  }

  await signIn(page, hub, '/settings');
  await change('Connect…');
  await expectPage(rows).toContainText(['Claude Codepartly connected', 'Codexconnected']);
  await audit(page);

  rmSync(commandFile(hub.home));
  await page.getByRole('button', { name: 'Look again' }).click();
  await expectPage(rows.nth(1)).toContainText('partly connected');

  await change('Disconnect…');
  await expectPage(rows).toContainText(['Claude Codenot connected', 'Codexnot connected']);
  expect(JSON.stringify(computer.files())).not.toContain(' hook ');
});

test('an earlier release’s set-up is updated with one click', async ({ page }) => {
  using computer = newComputer(['gemini']);
  await using hub = await startScratchHub({ env: computer.env });
  await hub.owner.setUp({ apply: true });
  const { hooks, ...earlier } = JSON.parse(computer.read('.gemini/settings.json'));
  computer.write('.gemini/settings.json', JSON.stringify(earlier));
  writeFileSync(join(hub.home, 'setup.json'), '{"connected":["gemini-cli"]}');

  await signIn(page, hub);
  const card = page.getByRole('article', { name: 'Update the set-up of Gemini CLI' });
  await card.getByRole('button', { name: /^Update/ }).click();
  await expectPage(page.getByText('Restart any open windows of Gemini CLI')).toBeVisible();
  await expectPage(card).toHaveCount(0);
  expect(JSON.parse(computer.read('.gemini/settings.json')).hooks).toEqual(hooks);
});
