import { constants, existsSync } from 'node:fs';
import { cp, lstat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import type { Hub } from '../../base/hub.ts';
import { git, MOST_LISTED, tryGit } from '../repository/git.ts';
import { workingRepository } from './working-git.ts';

/** The coding tools' own convention: patterns as in `.gitignore`, at the top of the repository. */
const LIST = '.worktreeinclude';

/** Copies the files that the user's checkout both lists and ignores. Nothing in the worktree is overwritten. */
export async function copyIncludedFiles(hub: Hub, folder: string, worktree: string): Promise<void> {
  if (!existsSync(join(folder, LIST))) return;
  const checkout = await workingRepository(hub, folder);
  const listed = await git(checkout, ['ls-files', '-z', '--others', '--ignored', `--exclude-from=${LIST}`], {
    most: MOST_LISTED,
  });
  const ignored = await tryGit(checkout, ['check-ignore', '-z', '--stdin'], {
    input: listed.output,
    most: MOST_LISTED,
    env: { GIT_LITERAL_PATHSPECS: '0' },
  });
  await pLimit(16).map(ignored.output.toString().split('\0').slice(0, -1), async (file) => {
    if (await passesThroughLink(worktree, file)) return;
    await cp(join(checkout.folder, file), join(worktree, file), {
      recursive: true,
      force: false,
      mode: constants.COPYFILE_FICLONE,
    });
  });
}

/** A commit can put a link where the user has a folder, and the copy would then land wherever that leads. */
async function passesThroughLink(top: string, file: string): Promise<boolean> {
  if (file === '.') return false;
  const stats = await lstat(join(top, file)).catch(() => undefined);
  return stats?.isSymbolicLink() || passesThroughLink(top, dirname(file));
}
