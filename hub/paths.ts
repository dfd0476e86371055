import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

// This module is one folder below the package, as source (hub/) and when built (dist/).
// In the desktop app all but the shell lies outside the archive, where any Node can read it.
const root = join(import.meta.dirname, '..').replace(/app\.asar$/, 'app.asar.unpacked');

const isSource = import.meta.filename.endsWith('.ts');

export const paths = {
  /** What to give Node to run the `belfry` command. */
  cli: join(root, isSource ? 'hub/cli/main.ts' : 'dist/cli.cjs'),
  searchThread: join(root, isSource ? 'hub/core/search/thread.ts' : 'dist/search-thread.cjs'),
  checkThread: join(root, isSource ? 'hub/runtime/backup/check-thread.ts' : 'dist/check-thread.cjs'),
  exportThread: join(root, isSource ? 'hub/core/actions/spaces/export-thread.ts' : 'dist/export-thread.cjs'),
  archiveThread: join(root, isSource ? 'hub/api/archive-thread.ts' : 'dist/archive-thread.cjs'),
  renderer: join(root, 'dist/renderer'),
  resources: join(root, 'resources'),
};

export function dataFolder(): string {
  return resolve(process.env.BELFRY_HOME || envPaths('belfry', { suffix: '' }).data);
}

/** Nothing in it is needed. */
export function cacheFolder(): string {
  return envPaths('belfry', { suffix: '' }).cache;
}

/** The commit that the build noted, for the hub and the app alike. */
export function revision(): string {
  const file = join(root, 'dist/revision');
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : 'unknown';
}
