import { statSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { syncInBackground } from '../../../store/sync.ts';
import type { Hub } from '../../base/hub.ts';
import { writeAtomically } from '../../../write-atomically.ts';
import { git, repositoryAt, type Repository } from './git.ts';
import { FIRST_COMMIT, MAIN_REF, refsOf, submittedCommits } from './records.ts';

// A repository's folder. Only its packs matter: the rest is made again from the store, each time the hub starts.
// So no crash can leave a ref half moved, or a lock behind.

/** Git keeps whatever it receives as a pack, which it syncs, and which a snapshot can link to. */
const CONFIG = `[core]
  repositoryformatversion = 0
  bare = true
  fsync = pack,pack-metadata
  fsyncMethod = fsync
  quotePath = false
[transfer]
  unpackLimit = 1
[receive]
  fsckObjects = true
  autogc = false
  denyDeletes = true
[maintenance]
  auto = false
[http]
  getanyfile = false
`;

const MOST_PACKS = 50;

/** Does `work` while nothing else changes the repository, whose refs are then as the store has them. */
export function inTurn<Result>(
  hub: Hub,
  channelId: string,
  work: (repository: Repository) => Promise<Result> | Result,
): Promise<Result> {
  const state = hub.repositories.get(channelId) ?? { turn: pLimit(1), isLaidOut: false, refs: '' };
  hub.repositories.set(channelId, state);
  const repository = repositoryAt(hub, channelId);
  return state.turn(async () => {
    if (!state.isLaidOut) await layOut(repository);
    state.isLaidOut = true;
    const refs = Array.from(refsOf(hub, channelId), ([ref, sha]) => `${sha} ${ref}\n`).join('');
    if (refs !== state.refs) writeAtomically(join(repository.folder, 'packed-refs'), refs, { fsync: false });
    state.refs = refs;
    return work(repository);
  });
}

/** For reading, which needs no turn once the refs are right. */
export function openRepository(hub: Hub, channelId: string): Promise<Repository> {
  return inTurn(hub, channelId, (repository) => repository);
}

/**
 * Does `work`, in which git writes objects and refs. Whichever refs it does not put in the store are gone again
 * afterwards. It must call `syncPacks` before it stores any.
 */
export async function receive<Result>(
  hub: Hub,
  channelId: string,
  work: (repository: Repository) => Promise<Result>,
): Promise<Result> {
  const result = await inTurn(hub, channelId, (repository) =>
    work(repository).finally(() =>
      rm(join(repository.folder, 'refs/heads'), { recursive: true, force: true }),
    ),
  );
  const packs = await packsOf(await openRepository(hub, channelId));
  if (packs.length > MOST_PACKS) repack(hub, channelId).catch(hub.report);
  return result;
}

export async function syncPacks({ folder }: Repository): Promise<void> {
  for (const path of ['objects/pack', 'objects', '.', '..', '../..'])
    await syncInBackground(join(folder, path));
}

async function packsOf({ folder }: Repository): Promise<string[]> {
  const names = await readdir(join(folder, 'objects/pack'));
  return names.filter((name) => name.endsWith('.pack')).map((name) => join(folder, 'objects/pack', name));
}

export async function sizeOf(repository: Repository): Promise<number> {
  return (await packsOf(repository)).reduce(
    (sum, pack) => sum + (statSync(pack, { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
}

/** Joins the packs into one, without what no ref and no round of a task leads to. No snapshot may read the folder meanwhile. */
export function repack(hub: Hub, channelId: string): Promise<void> {
  return hub.backups.inTurn(() =>
    inTurn(hub, channelId, async (repository) => {
      const old = await packsOf(repository);
      if (old.length < 2) return;
      // "git repack -d" would delete the old packs before the new one's name is on disk.
      const base = join(repository.folder, 'objects/pack/pack');
      const { output } = await git(
        repository,
        ['pack-objects', '--all', '--delta-base-offset', '--quiet', base],
        { input: await presentOf(repository, submittedCommits(hub, channelId)) },
      );
      await syncPacks(repository);
      for (const pack of old.filter((path) => !path.includes(output.toString().trim()))) {
        for (const ending of ['.idx', '.rev', '.pack'])
          await rm(pack.replace(/\.pack$/, ending), { force: true });
      }
      await writeFirstCommit(repository);
    }),
  );
}

/** Those of the commits that the repository has, one a line. */
async function presentOf(repository: Repository, commits: string[]): Promise<string> {
  const input = commits.map((sha) => `${sha}\n`).join('');
  const { output } = await git(repository, ['cat-file', '--batch-check=%(objectname)'], {
    input,
    most: Infinity,
  });
  return output.toString().replace(/^.* missing\n/gm, '');
}

async function layOut(repository: Repository): Promise<void> {
  const { folder } = repository;
  await mkdir(join(folder, 'objects/pack'), { recursive: true, mode: 0o700 });
  const kept = { '.': /^objects$/, objects: /^pack$/, 'objects/pack': /^pack-\w+\.(pack|idx)$/ };
  for (const [path, names] of Object.entries(kept)) {
    for (const name of await readdir(join(folder, path))) {
      if (!names.test(name)) await rm(join(folder, path, name), { recursive: true, force: true });
    }
  }
  await mkdir(join(folder, 'refs'));
  await writeFile(join(folder, 'HEAD'), `ref: ${MAIN_REF}\n`);
  await writeFile(join(folder, 'config'), CONFIG);
  await writeFirstCommit(repository);
}

async function writeFirstCommit(repository: Repository): Promise<void> {
  await git(repository, ['hash-object', '-w', '-t', 'tree', '--stdin']);
  await git(repository, ['hash-object', '-w', '-t', 'commit', '--stdin'], { input: FIRST_COMMIT });
}
