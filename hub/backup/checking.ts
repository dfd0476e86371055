import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { paths } from '../paths.ts';
import { DATABASE_FILE } from '../store/snapshots.ts';

/** SQLite's own checks cannot see a changed letter, so a snapshot has this beside its database. */
export const MANIFEST = 'manifest.json';

export interface Findings {
  /** Those whose files it should come with. */
  attachments: { id: string; sha256: string }[];
}

export async function sha256Of(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

export async function writeManifest(folder: string): Promise<void> {
  const sha256 = await sha256Of(join(folder, DATABASE_FILE));
  await writeFile(join(folder, MANIFEST), JSON.stringify({ sha256 }), { mode: 0o600, flush: true });
}

/** Makes a copy of a database one whole file, and rejects with what is wrong with it, if anything is. */
export async function examine(file: string): Promise<Findings> {
  const [findings] = await once(new Worker(paths.checkThread, { workerData: file, execArgv: [] }), 'message');
  return findings as Findings;
}
