import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { Worker } from 'node:worker_threads';
import { ExplainedError } from '../../contract/reasons.ts';
import { paths } from '../../paths.ts';
import { DATABASE_FILE } from '../../store/snapshots.ts';

/** SQLite's own checks cannot see a changed letter, so a snapshot has this beside its database. */
export const MANIFEST = 'manifest.json';

/** The attachments whose files a database should come with. */
export type Expected = { id: string; sha256: string }[];

export type Finding = { expected: Expected } | { problem: string };

async function hashOf(content: Readable, algorithm: string): Promise<string> {
  const hash = createHash(algorithm);
  for await (const chunk of content) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

export function sha256Of(file: string): Promise<string> {
  return hashOf(createReadStream(file), 'sha256');
}

/** Git ends a pack, and its index, with the SHA-1 of the rest. */
export async function endsInItsHash(file: string): Promise<boolean> {
  const start = (await stat(file)).size - 20;
  return (
    start > 0 &&
    (await hashOf(createReadStream(file, { end: start - 1 }), 'sha1')) ===
      (await buffer(createReadStream(file, { start }))).toString('hex')
  );
}

export async function writeManifest(folder: string): Promise<void> {
  const sha256 = await sha256Of(join(folder, DATABASE_FILE));
  await writeFile(join(folder, MANIFEST), JSON.stringify({ sha256 }), { mode: 0o600, flush: true });
}

/** Makes a copy of a database one whole file, and rejects with what is wrong with it, if anything is. */
export async function examine(file: string): Promise<Expected> {
  const thread = new Worker(paths.checkThread, { workerData: file, execArgv: [] });
  const [finding] = (await once(thread, 'message')) as [Finding];
  if ('problem' in finding) throw new ExplainedError(finding.problem);
  return finding.expected;
}
