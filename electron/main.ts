import { app } from 'electron';
import { createFileLog } from '../hub/log.ts';
import { dataFolder } from '../hub/paths.ts';
import { homeInArguments } from './login.ts';
import { startShell } from './shell.ts';

const home = homeInArguments() ?? dataFolder();
const log = createFileLog(home);

// Electron would show the stack in a dialog that blocks the tray and the window.
process.on('uncaughtException', log);
process.on('unhandledRejection', log);

startShell(home).catch((error: unknown) => {
  log(error);
  console.error(String(error));
  // The crash guard or `npm start` sees this, and opens a browser.
  app.exit(1);
});
