import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { PoolOptions, PoolRunnerInitializer, PoolWorker } from 'vitest/node';
import { nodeInBox } from './box.ts';

const NAME = 'sealed-box';

function boxWorker({ distPath, execArgv }: PoolOptions): PoolWorker {
  let box: ChildProcess | undefined;
  return {
    name: NAME,
    start: async () => {
      box = nodeInBox([...execArgv, join(distPath, 'workers/forks.js')], {
        stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
        serialization: 'advanced',
      });
      await once(box, 'spawn');
    },
    stop: async () => {
      if (box?.kill('SIGKILL')) await once(box, 'exit');
    },
    on: (event, listener) => void box?.on(event, listener),
    off: (event, listener) => void box?.off(event, listener),
    send: (message) => void box?.send(message),
    deserialize: (data) => data,
  };
}

/** Runs each test file in a box of its own. */
export const boxPool: PoolRunnerInitializer = { name: NAME, createPoolWorker: boxWorker };
