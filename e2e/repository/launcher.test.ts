import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch-folder.ts';
import { repositoryIn, tryGit } from '../../hub/core/work/repository/git.ts';

test.skipIf(process.platform === 'win32')(
  'a git that says too much is stopped, though it runs under a launcher as Git for Windows does',
  async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'git'), '#!/bin/sh\n/usr/bin/yes\nexit\n', { mode: 0o755 });
    const { output, isCut } = await tryGit(repositoryIn(folder, { PATH: folder }), [], { most: 4 });
    expect([output.toString(), isCut]).toEqual(['y\ny\n', true]);
  },
);
