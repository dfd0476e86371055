// Running git in the Owner's own repositories. Agents can write to their configuration, and the hub is in no sandbox,
// so git must start no program that a repository names.

import { join } from 'node:path';
import { NO_GIT_HOOKS } from '../../../programs.ts';
import type { Hub } from '../../base/hub.ts';
import { repositoryIn, type Repository } from './git.ts';

const NO_PROGRAMS = {
  'core.hooksPath': NO_GIT_HOOKS,
  'core.fsmonitor': 'false',
  'log.showSignature': 'false',
  'protocol.allow': 'never',
};

const PLAIN_OUTPUT = {
  'i18n.logOutputEncoding': 'UTF-8',
  'diff.suppressBlankEmpty': 'false',
  'color.ui': 'never',
};

/** Settings in the environment outrank every file's. */
function configVariables(settings: Record<string, string>): NodeJS.ProcessEnv {
  const entries = Object.entries(settings);
  return Object.fromEntries([
    ['GIT_CONFIG_COUNT', String(entries.length)],
    ...entries.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ]),
  ]);
}

/** For commands on commits and refs, given a git folder. They see no working tree and no index. */
export function localRepository({ env }: Pick<Hub, 'env'>, root: string): Repository {
  return repositoryIn(root, env, {
    ...configVariables({ ...NO_PROGRAMS, ...PLAIN_OUTPUT }),
    GIT_ALLOW_PROTOCOL: '',
    GIT_WORK_TREE: root,
    GIT_INDEX_FILE: join(root, 'belfry-no-index'),
    // Either would show a reviewer other commits than those that land.
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_GRAFT_FILE: join(root, 'belfry-no-grafts'),
  });
}
