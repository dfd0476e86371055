import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { ExplainedError } from '../contract/reasons.ts';
import { createPrivately, hasSqliteCode } from './database.ts';

const FILE = 'hub.lock';

export class FolderInUse extends ExplainedError {
  override readonly name = 'FolderInUse';
}

/**
 * Claims a data folder for this process, and returns the function that lets it go. The claim is a
 * lock that the system holds on an open file, so a crash cannot leave it behind.
 */
export function lockFolder(home: string): () => void {
  const file = join(home, FILE);
  createPrivately(file);
  const lock = new Database(file, { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    // Of two hubs that start at once, exactly one gets this lock; with EXCLUSIVE both could fail.
    lock.exec('BEGIN IMMEDIATE');
  } catch (error) {
    lock.close();
    throw hasSqliteCode(error, /^SQLITE_BUSY/) ? new FolderInUse(`Another hub is using ${home}.`) : error;
  }
  return () => lock.close();
}

export function isLocked(home: string): boolean {
  try {
    if (existsSync(join(home, FILE))) lockFolder(home)();
    return false;
  } catch (error) {
    if (error instanceof FolderInUse) return true;
    throw error;
  }
}
