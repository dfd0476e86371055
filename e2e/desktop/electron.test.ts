import { _electron } from 'playwright';
import { expect, onTestFinished, test } from 'vitest';
import { findHub, ownerClient } from '../../hub/client/local.ts';
import { findElectron, hasDisplay } from '../../hub/launcher/desktop.ts';
import { ROOT } from '../../hub/launcher/run.ts';
import { eventually } from '../agents/desk.ts';
import { expectPage } from '../browser/fixtures.ts';
import { desktopUser } from './desktop-user.ts';

test('the real app opens signed in, follows a link, and outlives its hub and its window', async ({
  skip,
}) => {
  const executablePath = findElectron();
  if (!process.env.REQUIRE_ELECTRON) {
    skip(!executablePath || !hasDisplay(), 'This needs a display, and Electron: run "npx install-electron".');
  }
  const { home, env } = desktopUser();
  const app = await _electron.launch({ executablePath, args: [ROOT], env, chromiumSandbox: true });
  onTestFinished(() => app.close());

  const page = await app.firstWindow();
  await expectPage(page.getByRole('region', { name: 'Getting started' })).toBeVisible();
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  await app.evaluate(({ app }) => app.emit('second-instance', {}, ['belfry://settings']));
  await expectPage(page.getByRole('switch', { name: 'Start at login' })).toBeVisible();

  const { pid } = await findHub(home);
  process.kill(pid, 'SIGKILL');
  await eventually(async () => ((await findHub(home))?.pid ?? pid) !== pid).toBe(true);
  const owner = ownerClient(await findHub(home));
  await owner.createChannel({ name: 'afterwards' });
  await expectPage(page.getByRole('link', { name: 'afterwards' })).toBeVisible();

  await page.close();
  expect((await owner.search({ q: 'anything' })).results).toEqual([]);
});
