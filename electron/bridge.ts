import { homedir } from 'node:os';
import { dialog, ipcMain } from 'electron';
import { ownerClient } from '../hub/client/local.ts';
import { ExplainedError, reasonOf } from '../hub/contract/reasons.ts';
import type { HubSupervisor } from './hub-supervisor.ts';
import { installCommand } from './install-command.ts';
import type { Calls } from './ipc.ts';
import { setStartsAtLogin, startsAtLogin } from './login.ts';
import { isAppPage } from './security.ts';
import type { AppWindow } from './window.ts';

/** Answers the preload script's calls, for the app's own page alone. */
export function serveBridge(home: string, hub: HubSupervisor, window: AppWindow): void {
  const calls: Calls = {
    getStartAtLogin: async () => startsAtLogin(home),
    async setStartAtLogin(on) {
      setStartsAtLogin(home, on);
      return startsAtLogin(home);
    },
    async newSignInCode() {
      const running = hub.current();
      if (!running) throw new ExplainedError('The hub is away.');
      const { url } = await ownerClient(running).createSignInLink();
      return new URLSearchParams(new URL(url).hash.slice(1)).get('code') ?? '';
    },
    async chooseFolder() {
      // With no parent it can open behind the window, and with no path it starts in Downloads.
      const parent = window.current();
      if (!parent) return null;
      const { filePaths } = await dialog.showOpenDialog(parent, {
        defaultPath: homedir(),
        properties: ['openDirectory'],
      });
      return filePaths[0] ?? null;
    },
    installCommand: async () => installCommand(home),
  };
  for (const [name, answer] of Object.entries(calls)) {
    ipcMain.handle(name, ({ sender, senderFrame }, argument) => {
      const isOurs =
        sender === window.current()?.webContents &&
        senderFrame?.parent === null &&
        isAppPage(hub, senderFrame.url);
      if (!isOurs) throw new Error('Only Belfry’s own page may ask this.');
      return answer(argument === true).catch((error: unknown) => {
        throw new Error(reasonOf(error, console.error));
      });
    });
  }
}
