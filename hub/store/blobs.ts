import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { ApiError } from '../contract/errors.ts';
import { notApplied } from './group-commit.ts';
import { syncInBackground } from './sync.ts';

/**
 * The files of attachments. A file is synced into `uploads/`, then its row is committed, then it
 * moves to `attachments/`. So whatever a crash interrupts is in `uploads/`, and its row says which
 * way to finish.
 */
export interface Blobs {
  receive(id: string, content: AsyncIterable<Uint8Array>): Promise<{ size: number; sha256: string }>;
  keep(id: string): Promise<void>;
  /** After the write of their rows has failed. If those may yet turn up, the files stay for the next start to settle. */
  abandon(ids: string[], failure: unknown): Promise<void>;
  read(id: string): Promise<Readable>;
  remove(id: string): Promise<void>;
}

export function openBlobs(home: string, isRecorded: (id: string) => boolean): Blobs {
  const uploads = join(home, 'uploads');
  const kept = join(home, 'attachments');
  for (const folder of [uploads, kept]) mkdirSync(folder, { recursive: true, mode: 0o700 });

  for (const id of readdirSync(uploads)) {
    if (isRecorded(id)) renameSync(join(uploads, id), join(kept, id));
    else rmSync(join(uploads, id), { recursive: true });
  }

  const discard = (id: string): Promise<void> => rm(join(uploads, id), { force: true });
  return {
    async receive(id, content) {
      try {
        const digest = await writeSynced(join(uploads, id), content);
        await syncInBackground(uploads);
        return digest;
      } catch (error) {
        await discard(id);
        throw error instanceof Error && 'syscall' in error ? notApplied(error) : error;
      }
    },
    keep: (id) => rename(join(uploads, id), join(kept, id)),
    async abandon(ids, failure) {
      if (failure instanceof ApiError && failure.code === 'OUTCOME_UNKNOWN') return;
      await Promise.all(ids.map(discard));
    },
    read: async (id) => (await open(join(kept, id))).createReadStream(),
    remove: (id) => rm(join(kept, id), { force: true }),
  };
}

async function writeSynced(
  path: string,
  content: AsyncIterable<Uint8Array>,
): Promise<{ size: number; sha256: string }> {
  const hash = createHash('sha256');
  let size = 0;
  const file = await open(path, 'wx', 0o600);
  try {
    for await (const chunk of content) {
      hash.update(chunk);
      size += chunk.length;
      await file.appendFile(chunk);
    }
    await file.sync();
  } finally {
    await file.close();
  }
  return { size, sha256: hash.digest('hex') };
}
