import { spawn } from 'node:child_process';
import { GUARD_DISMISSED } from '../hub/contract/shell-failures.ts';
import { withoutWindow } from '../hub/harnesses/variables.ts';
import { thisRuntime } from '../hub/node-runtime.ts';

export interface CrashGuard {
  /** Names the address, below /app, that the browser would open. */
  setView: (view: string) => void;
  dismiss: () => void;
}

/**
 * Chromium ends the whole app on some faults, such as a graphics driver's, and no code of the shell runs after that. So
 * another process waits to open the browser.
 */
export function startCrashGuard(home: string): CrashGuard {
  const { program, args } = thisRuntime();
  const guard = spawn(program, [...args, 'crash-guard'], {
    env: { ...withoutWindow(), BELFRY_HOME: home, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  // The app runs as well with no guard.
  guard.on('error', () => {});
  guard.stdin.on('error', () => {});
  guard.unref();
  return {
    setView: (view) => void guard.stdin.write(`${view}\n`),
    dismiss: () => void guard.stdin.end(`${GUARD_DISMISSED}\n`),
  };
}
