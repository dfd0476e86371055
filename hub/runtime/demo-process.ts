// A demo for someone who has only the app. It is `belfry demo` in a process of its own, which ends with this hub.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { findHub, ownerClient } from '../client/local.ts';
import { conflict } from '../contract/errors.ts';
import { parseJson } from '../contract/json.ts';
import type { Hub } from '../core/base/hub.ts';
import { withoutWindow } from '../harnesses/variables.ts';
import { thisRuntime } from '../node-runtime.ts';

export interface DemoProcess {
  /** Starts the demo unless it is running, and returns a one-time link to its app. */
  open: () => Promise<string>;
  stop: () => void;
}

export function createDemoProcess({ env }: Pick<Hub, 'env'>): DemoProcess {
  let running: { home: Promise<string>; stop: () => void } | undefined;

  function start(): NonNullable<typeof running> {
    const { program, args, electron } = thisRuntime();
    // The demo ends when its channel to this process closes, so it does even if this hub is killed.
    const child = spawn(program, [...args, '--json', 'demo', '--print'], {
      env: { ...withoutWindow(env), ELECTRON_RUN_AS_NODE: electron ? '1' : undefined },
      stdio: ['ignore', 'pipe', 'ignore', 'ipc'],
      windowsHide: true,
    });
    const ended = once(child, 'exit')
      .catch(() => {})
      .then(() => void (running = undefined));
    const lines = createInterface(child.stdout as NodeJS.ReadableStream)[Symbol.asyncIterator]();
    async function readHome(): Promise<string> {
      const { value = '' } = (await lines.next()) as { value?: string };
      const { home, error } = (parseJson(value) ?? {}) as { home?: string; error?: { message: string } };
      if (home) return home;
      stop();
      await ended;
      throw conflict(`The demo did not start. ${error?.message ?? 'Run "belfry demo" to see why.'}`);
    }
    function stop(): void {
      if (child.connected) child.disconnect();
    }
    return { home: readHome(), stop };
  }

  return {
    async open() {
      const demo = await findHub(await (running ??= start()).home);
      if (!demo) throw conflict('The demo has just ended. Try again.');
      return (await ownerClient(demo).createSignInLink()).url;
    },
    stop: () => running?.stop(),
  };
}
