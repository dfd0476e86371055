import { chmodSync, readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startHub } from '../../hub/start.ts';
import { FolderInUse } from '../../hub/store/lock.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { serve } from './hub-process.ts';
import { check, openLedger, post } from './ledger.ts';

test('of two hubs that start in one folder, one runs and the other says why not', async () => {
  const home = scratchFolder();
  const starts = await Promise.allSettled([serve(home), serve(home)]);
  expect(starts.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
    expect.stringContaining('Another hub'),
  ]);
  await expect(startHub({ home, port: 0 })).rejects.toThrow(FolderInUse);
  expect((await starts.find(({ value }) => value).value.owner.getMe()).handle).toBe('owner');
});

test.skipIf(process.platform === 'win32')('every file is private, even in a folder that is not', async () => {
  const home = scratchFolder();
  chmodSync(home, 0o755);
  const { owner } = await serve(home);
  await post(await openLedger(owner), owner, 'file');
  const names = readdirSync(home, { recursive: true });
  expect(names).toEqual(
    expect.arrayContaining(['belfry.db-wal', 'hub.json', expect.stringContaining('att_')]),
  );
  expect(names.filter((name) => statSync(join(home, name)).mode & 0o077)).toEqual([]);
});

test('a write-ahead log that is cut short gives a consistent prefix', async () => {
  const home = scratchFolder();
  const log = join(home, 'belfry.db-wal');
  const first = await serve(home);
  const ledger = await openLedger(first.owner);
  await post(ledger, first.owner);
  const { size } = statSync(log);
  const lost = await post(ledger, first.owner);
  await first.kill();
  truncateSync(log, size + 5000);

  lost.state = 'refused';
  await check(ledger, (await serve(home)).owner, home);
});
