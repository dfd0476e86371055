import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { stopHub } from '../../hub/client/launch.ts';
import { findHub } from '../../hub/client/local.ts';
import { eventually } from '../agents/desk.ts';
import { expectPage, test as browserTest } from '../browser/fixtures.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { app, seen } from './stand-in.ts';
import { attached, quit, start } from './support.ts';

test('a hub that cannot start is reported in its own words, and can be tried again', async () => {
  const home = scratchFolder();
  writeFileSync(join(home, 'belfry.db'), '');
  await start(home);
  await eventually(() => seen.questions).toMatchObject([
    { detail: expect.stringContaining('belfry.db is damaged') },
  ]);
  rmSync(join(home, 'belfry.db'));
  seen.questions[0].answer('Try again');
  await eventually(() => seen.windows[0].url).toContain('/app/');
});

test('where no utility process will run, the hub is started as a command starts it', async () => {
  const home = scratchFolder();
  await start(home, () => (seen.utilityFails = true));
  await eventually(() => seen.windows[0].url).toContain('/app/');
  await quit();
  await stopHub(await findHub(home));
  expect(seen.questions).toEqual([]);
});

test('quitting while the hub starts leaves no hub behind', async () => {
  const home = scratchFolder();
  await start(home);
  await eventually(() => seen.forks).toHaveLength(1);
  expect(() => seen.forks[0].emit('error', 'FatalError')).not.toThrow();
  await quit();
  expect(existsSync(join(home, 'hub.json'))).toBe(false);
});

test('the page loads when an AppImage’s launcher has turned the sandbox off, and is otherwise sandboxed', async () => {
  const { window } = await attached(() => (seen.switches = ['no-sandbox']));
  expect([window.url, seen.loads]).toEqual([expect.stringContaining('/app/'), 1]);
  await quit();
  await attached();
  expect(seen.hasEnabledSandbox).toBe(true);
});

test('a load that fails, or a page that crashes once, is loaded again', async () => {
  const { window } = await attached(() => (seen.failingLoads = 1));
  await eventually(() => window.url).toContain('/app/');
  window.webContents.emit('render-process-gone', {}, { reason: 'oom', exitCode: 1 });
  await eventually(() => seen.loads).toBe(3);
  expect(seen.opened).toEqual([]);
});

browserTest.for([
  [{ windowFault: 'crashes' }, 'window kept crashing', 3],
  [{ windowFault: 'throws' }, 'could not be made', 0],
  [{ windowFault: 'preload' }, 'did not load', 1],
  [{ failingLoads: Infinity }, 'did not load', 3],
])(
  'with %o, the person ends up signed in, in a browser that says why',
  async ([fault, why, loads], { page }) => {
    const { hub } = await attached(() => Object.assign(seen, fault));
    await eventually(() => seen.opened).toHaveLength(1);
    await page.goto(seen.opened[0]);
    await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('Inbox');
    await expectPage(page.getByText('Opened in your browser')).toContainText(why);
    expect([seen.loads, seen.windows.every(({ destroyed }) => destroyed)]).toEqual([loads, true]);
    expect(readFileSync(join(hub.home, 'hub.log'), 'utf8')).toContain('SHELL_');

    seen.trayMenu[1].click();
    await eventually(() => seen.opened[1]).toContain('/app/agents#code=');
  },
);

test('with no browser either, the link is copied', async () => {
  await attached(() => Object.assign(seen, { windowFault: 'throws', hasBrowser: false }));
  await eventually(() => seen.errors).toEqual([expect.stringContaining('Paste it')]);
  expect(seen.copied).toContain('#code=');
});

const INVITATION = 'https://hub.example/i/abcdefghijklmnopqrstuvwxyz';

/** A packaged app, on a desktop whose program for opening links is a script. */
async function packagedApp() {
  const bin = scratchFolder();
  const file = join(bin, 'opened');
  writeFileSync(join(bin, 'gio'), '#!/bin/sh\n[ "$1" != open ] || echo "$2" > "${0%/*}/opened"\n', {
    mode: 0o755,
  });
  const children = [];
  const note = ({ process }) => void children.push(process);
  subscribe('child_process', note);
  await attached(() => {
    app.isPackaged = true;
    vi.stubEnv('PATH', `${bin}:/usr/bin:/bin`);
    vi.stubEnv('XDG_CURRENT_DESKTOP', 'GNOME');
    vi.stubEnv('WAYLAND_DISPLAY', 'none');
  });
  unsubscribe('child_process', note);
  const guard = children.find(({ spawnargs }) => spawnargs.includes('crash-guard'));
  const opened = () => (existsSync(file) ? readFileSync(file, 'utf8').trim() : '');
  return { guard, opened };
}

const onLinux = browserTest.runIf(process.platform === 'linux');

onLinux(
  'a packaged app that crashes, however late, opens a browser, at the link that it was showing',
  async ({ page }) => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const { guard, opened } = await packagedApp();
    vi.advanceTimersByTime(20_000);
    vi.useRealTimers();
    app.emit('second-instance', {}, [`belfry://join?link=${INVITATION}`]);
    // As the system closes the pipe of a process that has died.
    guard.stdin.end();
    await eventually(opened).toContain('#code=');
    await page.goto(opened());
    await expectPage(page.getByText('Opened in your browser: the desktop app crashed.')).toBeVisible();
    await expectPage(page.getByRole('dialog')).toContainText('hub.example');
    expect(page.url()).not.toContain('code=');
  },
);

onLinux('a packaged app that quits opens none', async () => {
  const { guard, opened } = await packagedApp();
  await Promise.all([once(guard, 'exit'), quit()]);
  expect(opened()).toBe('');
});

test('a link that came just before the window failed goes on to the browser', async () => {
  const { window } = await attached();
  app.emit('second-instance', {}, [`belfry://join?link=${INVITATION}`]);
  seen.windowFault = 'crashes';
  window.webContents.emit('render-process-gone', {}, { reason: 'crashed', exitCode: 1 });
  await eventually(() => seen.opened).toEqual([
    expect.stringContaining(`&link=${encodeURIComponent(INVITATION)}`),
  ]);
});
