import { join } from 'node:path';
import { app, BrowserWindow, nativeImage, nativeTheme } from 'electron';
import { desktopViews } from '../hub/contract/desktop.ts';
import { MINUTE, SECOND } from '../hub/contract/limits.ts';
import { shellError, type ShellFailure } from '../hub/contract/shell-failures.ts';
import { showInBrowser } from './browser-fallback.ts';
import type { HubSupervisor } from './hub-supervisor.ts';
import { iconFile } from './icons.ts';
import { NAVIGATE } from './ipc.ts';
import { addContextMenu } from './menus.ts';

export interface AppWindow {
  /** Brings the window forward, making it if need be, or opens a browser if it has failed. `view` is an address below /app. */
  show: (view?: string) => void;
  current: () => BrowserWindow | undefined;
  setCount: (count: number) => void;
}

interface Options {
  log: (error: unknown) => void;
  /** Called with the view that the person would miss if the app ended now. */
  onView?: (view: string) => void;
}

/** This many faults within a minute give the window up, until the app is started again. */
const MOST_FAULTS = 3;
const RETRY_PAUSE = SECOND / 5;
const LOAD_TIMEOUT = 30 * SECOND;
/** A view that was asked for, such as an invitation, is shown again after a fault until it has been up for this long. */
const VIEW_KEPT = MINUTE;

/** Closing the window gives its memory back. The next `show` makes another, in the same place. */
export function createWindow(hub: HubSupervisor, { log, onView }: Options): AppWindow {
  let window: BrowserWindow | undefined;
  /** The page that it has loaded, or is loading. */
  let page: { origin: string } | undefined;
  let wanted = desktopViews.inbox;
  let forgetting: NodeJS.Timeout | undefined;
  let count = 0;
  let faults: number[] = [];
  let failure: ShellFailure | undefined;

  function want(view: string): void {
    clearTimeout(forgetting);
    wanted = view;
    onView?.(view);
  }

  function forgetViewSoon(): void {
    clearTimeout(forgetting);
    forgetting = setTimeout(want, VIEW_KEPT, desktopViews.inbox).unref();
  }

  function load(): void {
    const origin = hub.current()?.url;
    if (!window || !origin || origin === page?.origin) return;
    const loading = (page = { origin });
    const timer = setTimeout(() => page === loading && giveUp('page_not_loaded', 'Timed out.'), LOAD_TIMEOUT);
    window
      .loadURL(`${origin}/app${wanted}`)
      .then(forgetViewSoon, ({ code }: { code: string }) => {
        // A load is aborted by the one that replaces it, such as the person's own reload.
        if (page === loading && code !== 'ERR_ABORTED') retry('page_not_loaded', code);
      })
      .finally(() => clearTimeout(timer));
  }

  function retry(fault: ShellFailure, detail: string): void {
    page = undefined;
    faults = [...faults.filter((at) => Date.now() - at < MINUTE), Date.now()];
    if (faults.length >= MOST_FAULTS) giveUp(fault, detail);
    else setTimeout(load, RETRY_PAUSE);
  }

  function giveUp(fault: ShellFailure, detail: string): void {
    if (failure) return;
    failure = fault;
    log(shellError(fault, detail));
    // Not while one of its own events is being handled.
    const failed = window;
    window = page = undefined;
    setImmediate(() => failed?.isDestroyed() || failed?.destroy());
    void showInBrowser(hub, fault, wanted);
  }

  function open(): BrowserWindow {
    const made = makeWindow();
    made.on('closed', () => {
      window = page = undefined;
      want(desktopViews.inbox);
    });
    made.webContents.on('render-process-gone', (_, { reason, exitCode }) => {
      if (reason !== 'clean-exit') retry('page_crashed', `${reason}, with code ${exitCode}`);
    });
    // Without its preload script the page cannot sign in.
    made.webContents.on('preload-error', (_, __, error) => giveUp('page_not_loaded', String(error)));
    addContextMenu(made.webContents);
    return made;
  }

  function setCount(next: number): void {
    count = next;
    app.setBadgeCount(count);
    if (process.platform !== 'win32') return;
    window?.setOverlayIcon(
      count > 0 ? nativeImage.createFromPath(iconFile('badge')) : null,
      `${count} need you`,
    );
  }

  // A hub that comes back on another port is another origin. On the same port the page catches up by itself.
  hub.on('up', load);
  return {
    show(view) {
      if (failure) return void showInBrowser(hub, failure, view);
      if (view) want(view);
      if (view && page) {
        window?.webContents.send(NAVIGATE, view);
        forgetViewSoon();
      }
      try {
        window ??= open();
      } catch (error) {
        return giveUp('no_window', String(error));
      }
      load();
      setCount(count);
      if (window.isMinimized()) window.restore();
      window.show();
    },
    current: () => window,
    setCount,
  };
}

function makeWindow(): BrowserWindow {
  return new BrowserWindow({
    name: 'main',
    windowStatePersistence: true,
    width: 1200,
    height: 820,
    minWidth: 420,
    minHeight: 400,
    title: 'Belfry',
    icon: iconFile('icon'),
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0e1011' : '#f5f5f3',
    webPreferences: {
      preload: join(import.meta.dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // Its dictionaries would be fetched from the network.
      spellcheck: process.platform !== 'linux',
    },
  });
}
