import { readdirSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BOX_ENV, REPOSITORY } from './box/box.ts';
import { CLIS } from './box/clis.ts';
import { openDesk } from './support/desk.ts';

test('the box has only loopback, its own processes and an empty home, and cannot write to the repository', () => {
  expect(Object.keys(networkInterfaces())).toEqual(['lo']);
  expect(readdirSync('/proc').filter((name) => /^\d+$/.test(name))).toEqual(['1', String(process.pid)]);
  expect(readdirSync(BOX_ENV.HOME)).toEqual([]);
  expect(readdirSync(BOX_ENV.XDG_RUNTIME_DIR)).toEqual([]);
  expect(() => writeFileSync(join(REPOSITORY, 'from-the-box'), '')).toThrow(/EROFS/);
});

test.each(Object.entries(CLIS))('%s is the pinned release', async (program, { version }) => {
  expect(await (await openDesk()).run(program, '--version')).toContain(version);
});
