import { contextBridge, ipcRenderer } from 'electron';
import type { DesktopBridge } from '../hub/contract/desktop.ts';
import { NAVIGATE, type Calls } from './ipc.ts';

let listener: ((path: string) => void) | undefined;
let missed: string | undefined;

ipcRenderer.on(NAVIGATE, (_, path: string) => {
  if (listener) listener(path);
  else missed = path;
});

const call = <Name extends keyof Calls>(name: Name): Calls[Name] =>
  ((...args: unknown[]) =>
    // oxlint-disable-next-line typescript/no-deprecated -- The bridge has worded it.
    ipcRenderer.invoke(name, ...args).catch(({ message }: Error) => {
      // The page shows this to the person, and Electron puts the call's name before it.
      throw new Error(message.replace(/^Error invoking remote method '\w+': (\w*Error: )?/, ''));
    })) as Calls[Name];

contextBridge.exposeInMainWorld('belfryDesktop', {
  onNavigate(next) {
    listener = next;
    if (missed) next(missed);
    missed = undefined;
    return () => void (listener = undefined);
  },
  getStartAtLogin: call('getStartAtLogin'),
  setStartAtLogin: call('setStartAtLogin'),
  newSignInCode: call('newSignInCode'),
  chooseFolder: call('chooseFolder'),
  installCommand: call('installCommand'),
} satisfies DesktopBridge);
