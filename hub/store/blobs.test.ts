import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch-folder.ts';
import { openBlobs } from './blobs.ts';

test('after a crash, an upload is kept if its row was committed, and deleted if not', async () => {
  const home = scratchFolder();
  const before = openBlobs(home, () => false);
  for (const id of ['recorded', 'unrecorded']) await before.receive(id, Readable.from([Buffer.from(id)]));

  const after = openBlobs(home, (id) => id === 'recorded');
  expect(await text(await after.read('recorded'))).toBe('recorded');
  expect(['uploads', 'attachments'].map((folder) => readdirSync(join(home, folder)))).toEqual([
    [],
    ['recorded'],
  ]);
});
