// A backup that is read straight from the data folder, and writes nothing there. It is for a full disk, and for a hub that cannot start.

import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import Database from 'better-sqlite3';
import { causeOf, ExplainedError } from '../../contract/reasons.ts';
import { FolderInUse, lockFolder } from '../../store/lock.ts';
import { ATTACHMENTS, DATABASE_FILE, REPOSITORIES } from '../../store/snapshots.ts';
import { examine, MANIFEST, writeManifest } from './checking.ts';
import { entriesOf, packFiles } from './packing.ts';

/** More pages than a database has. In one step, the copy is of one moment, whatever the hub writes meanwhile. */
const ALL_PAGES = 2 ** 31 - 1;

/** `scratch` is an empty folder with room for the database, which must stay until the backup has been read. */
export async function packDataFolder(home: string, scratch: string): Promise<Readable> {
  const copy = join(scratch, DATABASE_FILE);
  await copyDatabase(home, copy);
  const attachments = await examine(copy).catch((error: Error) => {
    throw new ExplainedError(`The hub’s database cannot be backed up (${causeOf(error)}).`);
  });
  await writeManifest(scratch);

  const files = new Map([[DATABASE_FILE, copy]]);
  for (const { id } of attachments) {
    // One whose row has just been committed is still in `uploads`. One that is in neither has been removed since.
    const path = [ATTACHMENTS, 'uploads']
      .map((folder) => join(home, folder, id))
      .find((each) => existsSync(each));
    if (path) files.set(`${ATTACHMENTS}/${id}`, path);
  }
  // A pack is whole once it has its index.
  for (const name of await entriesOf(home, REPOSITORIES))
    if (existsSync(join(home, name.replace(/pack$/, 'idx')))) files.set(name, join(home, name));
  return packFiles(files.set(MANIFEST, join(scratch, MANIFEST)));
}

async function copyDatabase(home: string, copy: string): Promise<void> {
  const file = join(home, DATABASE_FILE);
  let unlock: () => void;
  try {
    unlock = lockFolder(home);
  } catch (error) {
    if (!(error instanceof FolderInUse)) throw error;
    const db = new Database(file, { readonly: true });
    await db.backup(copy, { progress: () => ALL_PAGES }).finally(() => db.close());
    return;
  }
  // With no hub, SQLite would need room for an index file before it read anything.
  try {
    await copyFile(file, copy);
    if (existsSync(`${file}-wal`)) await copyFile(`${file}-wal`, `${copy}-wal`);
  } finally {
    unlock();
  }
}
