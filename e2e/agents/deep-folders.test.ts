import { mkdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listenForHooks, relayReport } from '../../hub/agent/hook-relay.ts';
import { daemonConnector, daemonSocket } from '../../hub/harnesses/codex/socket.ts';
import { isSameFolder, isWithin } from '../../hub/real-paths.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

// macOS's temporary folders are deep, and lie behind a link.

const DEEP = 'a folder with a long name/'.repeat(5);

test.skipIf(process.platform === 'win32')(
  'each window gets its own hooks in a data folder too deep for a socket’s path',
  async () => {
    const [home, before] = [join(scratchFolder(), DEEP), process.cwd()];
    const heard: string[] = [];
    for (const key of ['one', 'two'])
      await listenForHooks(home, { key }, { hear: () => heard.push(key) > 0 });
    for (const key of ['two', 'one'])
      expect(await relayReport(home, { harness: 'tool', key }, { state: 'idle' })).toBe(true);
    expect([heard, process.cwd()]).toEqual([['two', 'one'], before]);
  },
);

test.skipIf(process.platform === 'win32')(
  'Codex’s daemon is reached through a link that lies as deep',
  async () => {
    const scratch = scratchFolder();
    const [home, real] = [join(scratch, DEEP), join(scratch, 's')];
    const server = createServer((socket) => socket.end('daemon')).listen(real);
    onTestFinished(() => void server.close());
    mkdirSync(join(daemonSocket(home), '..'), { recursive: true });
    symlinkSync(real, daemonSocket(home));
    expect(String(await (await daemonConnector(home))().toArray())).toBe('daemon');
  },
);

test('a folder is known by a path that passes through a link', () => {
  const scratch = scratchFolder();
  mkdirSync(join(scratch, 'private/shop'), { recursive: true });
  symlinkSync(join(scratch, 'private'), join(scratch, 'tmp'), 'junction');
  expect(isSameFolder(join(scratch, 'tmp/shop'), join(scratch, 'private/shop'))).toBe(true);
  expect(isWithin(join(scratch, 'tmp'), join(scratch, 'private/shop'))).toBe(true);
  expect(isWithin(join(scratch, 'tmp/shop'), join(scratch, 'private'))).toBe(false);
});
