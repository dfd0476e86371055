import { join } from 'node:path';
import { app, dialog } from 'electron';
import { ownerClient } from '../hub/client/local.ts';
import { desktopViews } from '../hub/contract/desktop.ts';
import { reasonOf } from '../hub/contract/reasons.ts';
import { createFileLog } from '../hub/log.ts';
import { serveBridge } from './bridge.ts';
import { startCrashGuard } from './crash-guard.ts';
import { superviseHub } from './hub-supervisor.ts';
import { SCHEME, viewOfLink } from './links.ts';
import { wasStartedAtLogin } from './login.ts';
import { isInTemporaryPlace, offerToMove } from './mac-location.ts';
import { setMenus } from './menus.ts';
import { showAlerts } from './notifications.ts';
import { secure } from './security.ts';
import { followStatus } from './status.ts';
import { createTray } from './tray.ts';
import { createWindow } from './window.ts';

/** Puts the shell together. The app itself is the hub's own page, as a browser gets it. */
export async function startShell(home: string): Promise<void> {
  // The lock goes with this folder, so there is one app for each hub.
  app.setPath('userData', join(home, 'app'));
  if (!app.requestSingleInstanceLock()) return app.quit();
  if (isInTemporaryPlace()) {
    await app.whenReady();
    await offerToMove();
    return app.quit();
  }
  // From a clone, `npm start` is the guard.
  const guard = app.isPackaged ? startCrashGuard(home) : undefined;
  app.on('before-quit', () => guard?.dismiss());
  // An AppImage's launcher passes this switch where the system allows no sandbox. Every page would die of having both.
  if (!app.commandLine.hasSwitch('no-sandbox')) app.enableSandbox();
  // Windows shows notifications only for an id that an installer has registered, or for a program's path.
  app.setAppUserModelId(app.isPackaged ? 'app.belfry.desktop' : process.execPath);
  if (app.isPackaged) app.setAsDefaultProtocolClient(SCHEME);

  // macOS may send a link before the app is ready.
  let early: string | undefined;
  let show = (view?: string): void => {
    early = view ?? early;
    if (view) guard?.setView(view);
  };
  show(viewOfLink(process.argv));
  app.on('open-url', (_, link) => show(viewOfLink([link])));
  app.on('second-instance', (_, argv) => show(viewOfLink(argv)));
  app.on('activate', () => show());
  // With a listener for this, closing the window does not quit: agents go on being served.
  app.on('window-all-closed', () => {});
  await app.whenReady();

  const hub = superviseHub(home, askToRetry);
  app.on('will-quit', (event) => {
    event.preventDefault();
    // Not `quit`, which Electron ignores until this event has been handled.
    void hub.stop().then(() => app.exit());
  });
  const window = createWindow(hub, {
    log: createFileLog(home),
    onView: guard?.setView,
  });
  show = window.show;
  secure(hub);
  serveBridge(home, hub, window);

  function pause(paused: boolean): void {
    const running = hub.current();
    if (!running) return;
    ownerClient(running)
      .pauseWakes({ paused })
      .catch((error: Error) => dialog.showErrorBox('Wakes are as they were', reasonOf(error)));
  }
  setMenus(window.show);
  const tray = createTray({ show: window.show, pause });
  showAlerts(hub, window);
  followStatus(hub, (status) => {
    tray(status);
    window.setCount(status?.count ?? 0);
  });

  if (early || !wasStartedAtLogin()) window.show(early ?? desktopViews.inbox);
}

async function askToRetry(problem: string): Promise<boolean> {
  const { response } = await dialog.showMessageBox({
    type: 'error',
    message: 'Belfry’s hub did not start',
    detail: problem,
    buttons: ['Try again', 'Quit'],
    cancelId: 1,
  });
  if (response !== 0) app.quit();
  return response === 0;
}
