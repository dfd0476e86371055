import { existsSync, readFileSync, rmSync, watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { HUB_FILE, type HubFile } from '../contract/hub-file.ts';
import { SECOND } from '../contract/limits.ts';
import { DATABASE_FILE } from '../store/snapshots.ts';
import { writeAtomically } from '../write-atomically.ts';

/** Long enough for an `rm -r` of the whole folder to get to the database too. */
const SETTLING = 200;

/**
 * Writes the file by which commands find the hub, and again whenever it is deleted or changed. A reader never sees half
 * of it. Returns the function that takes it away.
 */
export function publishHubFile(home: string, content: HubFile, onFolderDeleted?: () => void): () => void {
  const file = join(home, HUB_FILE);
  const text = `${JSON.stringify(content)}\n`;
  let watcher: FSWatcher | undefined;
  let timer: NodeJS.Timeout | undefined;

  const write = (): void => writeAtomically(file, text, { mode: 0o600, fsync: false });

  function isOurs(): boolean {
    try {
      return readFileSync(file, 'utf8') === text;
    } catch {
      return false;
    }
  }

  function stopWatching(): void {
    watcher?.close();
    clearTimeout(timer);
  }

  function mendAfter(delay: number): void {
    stopWatching();
    timer = setTimeout(mend, delay).unref();
  }

  function mend(): void {
    if (!existsSync(join(home, DATABASE_FILE))) return onFolderDeleted?.();
    try {
      if (!isOurs()) write();
      watcher = watch(file, { persistent: false }, () => mendAfter(SETTLING)).on('error', () =>
        mendAfter(SECOND),
      );
    } catch {
      // The disk is full, or the system has no watch to spare.
      mendAfter(SECOND);
    }
  }

  write();
  mend();
  return () => {
    stopWatching();
    if (isOurs()) rmSync(file, { force: true });
  };
}
