import { createReadStream, existsSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { Snapshot } from '../../../contract/companion/backups.ts';
import { MIB } from '../../../contract/limits.ts';
import { DATABASE_FILE, deleteSnapshots, discardDraft, listSnapshots } from '../../../store/snapshots.ts';
import { createReader, type Reader } from '../../../store/reader.ts';
import { isInUnusedBytes } from '../../../store/unused-bytes.ts';
import { transact, type Hub } from '../../base/hub.ts';
import { append } from '../../base/log.ts';
import { isInStream, type Secret } from '../../messages/redaction/secret.ts';

// Whether a snapshot holds something is told by reading it. Its date says nothing: the clock may have been wrong, and
// one from before a restore has another history.

export type SnapshotTest = (reader: Reader) => boolean | Promise<boolean>;

/**
 * Those that pass the test. With `secret`, also those that have it outside their rows, or are too damaged to
 * read and have it anywhere. A snapshot that is under way is waited for.
 */
export function findSnapshots(hub: Hub, test: SnapshotTest, secret?: Secret): Promise<Snapshot[]> {
  return hub.backups.inTurn(async () => {
    const found: Snapshot[] = [];
    for (const snapshot of listSnapshots(hub.home)) {
      const file = join(snapshot.path, DATABASE_FILE);
      if (await readSnapshot(file, test, secret)) found.push(snapshot);
    }
    return found;
  });
}

async function readSnapshot(file: string, test: SnapshotTest, secret: Secret | undefined): Promise<boolean> {
  const hasLog = existsSync(`${file}-wal`);
  const verdict = await testRows(file, test);
  if (verdict || !secret) return verdict === true;
  // A write-ahead log hides the older versions of the pages that it has.
  if (verdict === undefined || hasLog) return isInFiles(secret, [file, `${file}-wal`]);
  const handle = await open(file);
  return isInUnusedBytes(handle.fd, secret.isIn).finally(() => handle.close());
}

/** Undefined if they cannot be read. */
async function testRows(file: string, test: SnapshotTest): Promise<boolean | undefined> {
  const madeByReading = [`${file}-shm`, `${file}-wal`].filter((path) => !existsSync(path));
  let db: Database.Database | undefined;
  try {
    db = new Database(file, { readonly: true });
    return await test(createReader(db));
  } catch (error) {
    if (error instanceof Database.SqliteError || error instanceof SyntaxError) return undefined;
    throw error;
  } finally {
    db?.close();
    for (const path of madeByReading) rmSync(path, { force: true });
  }
}

export async function isInFiles(secret: Secret, paths: string[]): Promise<boolean> {
  for (const path of paths.filter((each) => existsSync(each)))
    if (await isInStream(secret, createReadStream(path, { highWaterMark: MIB }))) return true;
  return false;
}

/** Deletes them, once a new one has been taken. */
export async function replaceSnapshots(hub: Hub, snapshots: Snapshot[]): Promise<void> {
  if (snapshots.length > 0)
    await transact(hub, (tx) => append(tx, { type: 'snapshots_outdated', actorId: null }));
  await hub.backups.inTurn(async () => {
    discardDraft(hub.home);
    await deleteSnapshots(snapshots);
  });
  if (snapshots.length > 0)
    await transact(hub, (tx) => append(tx, { type: 'snapshots_changed', actorId: null }));
}
