import { existsSync } from 'node:fs';
import { link, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Snapshot } from '../../contract/companion/backups.ts';
import { MIB } from '../../contract/limits.ts';
import { causeOf, ExplainedError } from '../../contract/reasons.ts';
import type { Hub } from '../../core/base/hub.ts';
import { createPrivately, wayToRestore } from '../../store/database.ts';
import { ATTACHMENTS, DATABASE_FILE, draftSnapshot, keepSnapshot, linkPacks } from '../../store/snapshots.ts';
import { syncInBackground } from '../../store/sync.ts';
import { examine, writeManifest } from './checking.ts';

/** A snapshot must never be what fills the disk. */
const SPARE_BYTES = 64 * MIB;

/** Takes a snapshot while the hub goes on. The caller has the turn. */
export async function copyHub(hub: Hub, kind: Snapshot['kind'], signal?: AbortSignal): Promise<Snapshot> {
  const { home, backups } = hub;
  const time = hub.clock();
  const draft = draftSnapshot(home);
  const file = join(draft, DATABASE_FILE);
  try {
    const { bavail, bsize } = await statfs(home);
    const needed =
      (hub.store.value<number>('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size') ??
        0) + SPARE_BYTES;
    if (bavail * bsize < needed)
      throw new ExplainedError(
        `The disk has ${Math.floor((bavail * bsize) / MIB)} MiB free, and a snapshot needs ${Math.ceil(needed / MIB)}. "belfry backup FILE" to another disk needs no room on this one.`,
      );

    await copyDatabase(hub, file, signal);
    backups.progress = { doing: 'checking', share: null };
    const attachments = await examine(file).catch((error: Error) => {
      throw new ExplainedError(`The hub’s database is damaged (${causeOf(error)}). ${wayToRestore(home)}`);
    });
    for (const { id } of attachments) await linkFile(home, id, join(draft, ATTACHMENTS, id));
    const packFolders = linkPacks(home, draft);
    await writeManifest(draft);
    for (const path of [file, join(draft, ATTACHMENTS), ...packFolders, draft]) await syncInBackground(path);
    signal?.throwIfAborted();
    return await keepSnapshot(home, draft, kind, time);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function copyDatabase(
  { store, backups }: Hub,
  file: string,
  signal: AbortSignal | undefined,
): Promise<void> {
  createPrivately(file);
  let copying = true;
  // SQLite ends with one sync, on the main thread. This leaves it little to write.
  const flushing = (async (): Promise<void> => {
    for (; copying; await pause(5)) await syncInBackground(file).catch(() => {});
  })();
  try {
    await store.copyTo(file, (share) => {
      signal?.throwIfAborted();
      backups.progress = { doing: 'copying', share };
    });
  } finally {
    copying = false;
    await flushing;
  }
}

/** A file whose row has just been committed may be on its way from `uploads`. One that is in neither has been removed since. */
async function linkFile(home: string, id: string, to: string): Promise<void> {
  for (const folder of [ATTACHMENTS, 'uploads', ATTACHMENTS]) {
    if (existsSync(to)) return;
    await link(join(home, folder, id), to).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
    });
  }
}
