import { createReadStream, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { causeOf, ExplainedError } from '../../contract/reasons.ts';
import { openHub } from '../../core/actions/open-hub.ts';
import { countersOf, lastEventTime, settleRestore } from '../../core/actions/restoring/restoring.ts';
import { revocationsIn } from '../../core/actions/restoring/revocations.ts';
import type { Clock } from '../../core/base/clock.ts';
import { transact } from '../../core/base/hub.ts';
import { countSwitchedOff } from '../../core/identity/switched-off.ts';
import { carryRedactions, lostRedactionsIn } from '../../core/links/lost-redactions.ts';
import { lockFolder } from '../../store/lock.ts';
import {
  ATTACHMENTS,
  DATABASE_FILE,
  finishRestore,
  REPOSITORIES,
  restoredFolder,
  snapshotsFolder,
} from '../../store/snapshots.ts';
import { createReader, type Reader } from '../../store/reader.ts';
import { syncInBackground, syncPath } from '../../store/sync.ts';
import { endsInItsHash, examine, MANIFEST, sha256Of } from './checking.ts';
import { entriesOf, unpack, type OnProgress } from './packing.ts';

// A restore is made ready in a folder of its own, so nothing of the hub's is touched until one rename.

function stagingOf(home: string): string {
  return join(home, 'restoring');
}

/** Copies a backup file or a snapshot's folder, and checks all of it. Returns the attachments whose files it lacks. */
export async function stage(home: string, source: string, onProgress: OnProgress): Promise<string[]> {
  const staging = stagingOf(home);
  await discardStaged(home);
  for (const folder of [ATTACHMENTS, REPOSITORIES])
    mkdirSync(join(staging, folder), { recursive: true, mode: 0o700 });
  try {
    const found = await stat(source);
    if (found.isDirectory()) await copyFolder(source, staging, onProgress);
    else await unpack(createReadStream(source), found.size, staging, onProgress);
    onProgress({ doing: 'checking', share: null });
    return await check(staging);
  } catch (error) {
    await discardStaged(home);
    throw error;
  }
}

function discardStaged(home: string): Promise<void> {
  return rm(stagingOf(home), { recursive: true, force: true });
}

async function copyFolder(source: string, staging: string, onProgress: OnProgress): Promise<void> {
  if (!existsSync(join(source, DATABASE_FILE)))
    throw new ExplainedError(`${source} is not a snapshot: it has no ${DATABASE_FILE}.`);
  const entries = await entriesOf(source);
  for (const [index, path] of entries.entries()) {
    onProgress({ doing: 'copying', share: entries.length > 20 ? index / entries.length : null });
    await mkdir(dirname(join(staging, path)), { recursive: true, mode: 0o700 });
    await copyFile(join(source, path), join(staging, path));
    await chmod(join(staging, path), 0o600);
  }
}

async function check(staging: string): Promise<string[]> {
  const file = join(staging, DATABASE_FILE);
  const damaged = (how: string): Error =>
    new ExplainedError(`This backup cannot be used (${how}). Nothing was changed.`);
  const manifest = join(staging, MANIFEST);
  if (existsSync(manifest) && !(await readFile(manifest, 'utf8')).includes(await sha256Of(file)))
    throw damaged('its database is not as it was saved');
  const attachments = await examine(file).catch((error: Error) => {
    throw damaged(causeOf(error).replace(file, 'its database').replace(/\.$/, ''));
  });

  const present = new Set(await readdir(join(staging, ATTACHMENTS)));
  const missing: string[] = [];
  for (const { id, sha256 } of attachments) {
    const path = join(staging, ATTACHMENTS, id);
    if (!present.delete(id)) missing.push(id);
    else if ((await sha256Of(path)) !== sha256) throw damaged(`the attachment ${id} is not as it was saved`);
    else await syncInBackground(path);
  }
  for (const stray of present) await rm(join(staging, ATTACHMENTS, stray));
  for (const name of ['.', ...(await readdir(join(staging, REPOSITORIES), { recursive: true }))]) {
    const path = join(staging, REPOSITORIES, name);
    if (/\.(pack|idx)$/.test(name) && !(await endsInItsHash(path)))
      throw damaged('a repository is not as it was saved');
    await syncInBackground(path);
  }
  await syncInBackground(file);
  return missing;
}

/** The time of the last thing that a snapshot's or a data folder's database holds. Undefined if that cannot be read. */
export function heldUntil(folder: string): string | undefined {
  return readDatabase(folder, lastEventTime);
}

export interface Restored {
  /** The time of the last thing that it holds. */
  as_of: string | null;
  missing_attachments: number;
  /** How many keys, members and webhooks wait for the Owner to turn them on. */
  switched_off: number;
}

/** Puts what is staged in place. The caller holds the folder's lock, and no hub runs. */
export async function swapIn(home: string, clock: Clock, missing: string[]): Promise<Restored> {
  const staging = stagingOf(home);
  const hub = await openHub({
    home: staging,
    clock,
    demo: false,
    revision: '',
    env: {},
    connectedHarnesses: () => [],
    report: () => {},
  });
  const replaced = readDatabase(home, countersOf);
  const revocations = readDatabase(home, (reader) => revocationsIn(reader, hub.store));
  const redactions = readDatabase(home, (reader) => lostRedactionsIn(reader, hub));
  const restored = await transact(hub, (tx) => {
    const as_of = settleRestore(tx, { missing, replaced, revocations });
    carryRedactions(tx, redactions);
    return { as_of, missing_attachments: missing.length, switched_off: countSwitchedOff(tx) };
  }).finally(() => hub.store.close());

  rmSync(snapshotsFolder(staging), { recursive: true, force: true });
  for (const folder of [join(staging, ATTACHMENTS), staging]) syncPath(folder);
  renameSync(staging, restoredFolder(home));
  syncPath(home);
  finishRestore(home);
  return restored;
}

/** It may be damaged or gone. */
function readDatabase<Found>(folder: string, read: (reader: Reader) => Found): Found | undefined {
  let db: Database.Database | undefined;
  try {
    db = new Database(join(folder, DATABASE_FILE), { readonly: true });
    return read(createReader(db));
  } catch {
    return undefined;
  } finally {
    db?.close();
  }
}

/** The whole of it, for a data folder with no hub. Throws `FolderInUse` if it has one. `approve` throws to call it off. */
export async function restoreFolder(
  home: string,
  source: string,
  onProgress: OnProgress,
  approve?: (asOf: string | undefined) => Promise<void>,
): Promise<Restored> {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(home);
  try {
    finishRestore(home);
    const missing = await stage(home, source, onProgress);
    await approve?.(heldUntil(stagingOf(home)));
    return await swapIn(home, Date.now, missing);
  } finally {
    await discardStaged(home);
    unlock();
  }
}
