import { existsSync } from 'node:fs';
import { chmod, readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import type { Progress } from '../../contract/companion/backups.ts';
import { ApiError } from '../../contract/errors.ts';
import { ExplainedError } from '../../contract/reasons.ts';
import { DATABASE_FILE } from '../../store/snapshots.ts';
import { MANIFEST, writeManifest } from './checking.ts';

// A backup is a snapshot's folder as a tar file. Its manifest comes last, so one that is cut short has none.

const ENTRY =
  /^(belfry\.db(-wal)?|manifest\.json|attachments\/att_[0-9A-Z]{26}|repositories\/ch_[0-9A-Z]{26}\/objects\/pack\/pack-[0-9a-f]{40}\.(pack|idx))$/;

/** The files of a folder that belong in a backup, or of those only the ones `within` one of its folders. */
export async function entriesOf(folder: string, within = ''): Promise<string[]> {
  if (!existsSync(join(folder, within))) return [];
  return (await readdir(join(folder, within), { recursive: true }))
    .map((path) => join(within, path).replaceAll('\\', '/'))
    .filter((path) => ENTRY.test(path));
}

export async function pack(folder: string): Promise<Readable> {
  if (!existsSync(join(folder, MANIFEST))) await writeManifest(folder);
  const entries = await entriesOf(folder);
  const ordered = [
    DATABASE_FILE,
    ...entries.filter((path) => path !== DATABASE_FILE && path !== MANIFEST),
    MANIFEST,
  ];
  return packFiles(new Map(ordered.map((name) => [name, join(folder, name)])));
}

/** `files` gives each entry's name its path, in the order of the backup. */
export async function packFiles(files: Map<string, string>): Promise<Readable> {
  const { create } = await import('tar');
  const names = new Map([...files].map(([name, path]) => [resolve(path), name]));
  const archive = create(
    {
      portable: true,
      strict: true,
      preservePaths: true,
      onWriteEntry: (entry) => void (entry.path = names.get(resolve(entry.path)) ?? entry.path),
    },
    [...names.keys()],
  );
  return Readable.from(archive, { objectMode: false });
}

export type OnProgress = (progress: Progress) => void;

/** Takes nothing but a backup's own files out of it, and keeps them private. */
export async function unpack(
  source: AsyncIterable<Uint8Array>,
  size: number,
  folder: string,
  onProgress: OnProgress,
): Promise<void> {
  async function* counted(): AsyncGenerator<Uint8Array> {
    let read = 0;
    for await (const chunk of source) {
      onProgress({ doing: 'unpacking', share: Math.min(1, (read += chunk.length) / size) });
      yield chunk;
    }
  }
  const { extract } = await import('tar');
  await extract({
    input: counted(),
    cwd: folder,
    strict: true,
    preserveOwner: false,
    filter: (path, entry) => ENTRY.test(path) && entry.type === 'File',
  }).catch((error: NodeJS.ErrnoException) => {
    throw !error.syscall && !(error instanceof ApiError)
      ? new ExplainedError('This file is not a whole Belfry backup. Nothing was changed.')
      : error;
  });
  if (![DATABASE_FILE, MANIFEST].every((name) => existsSync(join(folder, name))))
    throw new ExplainedError('This is not a Belfry backup, or it is cut short.');
  for (const path of await entriesOf(folder)) await chmod(join(folder, path), 0o600);
}
