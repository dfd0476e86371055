import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { chromium } from 'playwright';
import { expect, onTestFinished, test } from 'vitest';
import { findHub } from '../../hub/client/local.ts';
import { commandFile } from '../../hub/node-runtime.ts';
import { eventually } from '../agents/desk.ts';
import { expectPage } from '../browser/fixtures.ts';
import { desktopUser } from './desktop-user.ts';

// Its fuses refuse the debugger that Playwright's Electron driver needs, so this drives the page alone.
test('the packaged app opens signed in, serves its own command, and quits', async ({ skip }) => {
  const program = process.env.BELFRY_PACKAGED_APP;
  skip(!program, 'Run "npm run dist", and name the app’s program in BELFRY_PACKAGED_APP.');
  const { user, home, env } = desktopUser();
  const options = { cwd: user, env, extendEnv: false };
  const app = execa(resolve(program), ['--remote-debugging-port=0', '--use-mock-keychain'], {
    ...options,
    reject: false,
  });
  onTestFinished(() => void app.kill('SIGKILL'));
  const exited = once(app.nodeChildProcess ?? app, 'exit');
  let said = '';
  app.stderr.on('data', (chunk) => (said += chunk));
  await eventually(() => said).toMatch(/DevTools listening on ws:\S+\s/);

  const browser = await chromium.connectOverCDP(/ws:\S+/.exec(said)[0]);
  const [context] = browser.contexts();
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  await expectPage(page.getByRole('region', { name: 'Getting started' })).toBeVisible();

  await page.evaluate(() => window.belfryDesktop.installCommand());
  await execa(
    commandFile(home),
    ['--as', 'ci', 'post', '--title', 'Packaged', '--to', 'human', 'Hello.'],
    options,
  );
  await expectPage(page.getByText('Packaged').first()).toBeVisible();
  expect((await execa(commandFile(home), ['doctor', '--report'], options)).stdout).toContain('in Electron');
  expect(await findHub(home)).toBeDefined();

  // Electron takes this as a request to quit, and may go before it answers.
  (await browser.newBrowserCDPSession()).send('Browser.close').catch(() => {});
  expect(await exited).toEqual([0, null]);
  expect(existsSync(join(home, 'hub.json'))).toBe(false);
});
