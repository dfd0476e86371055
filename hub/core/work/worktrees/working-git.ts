import { ExplainedError } from '../../../contract/reasons.ts';
import { NO_GIT_HOOKS } from '../../../programs.ts';
import type { Hub } from '../../base/hub.ts';
import { tryGit, type Repository } from '../repository/git.ts';

// Running git on the user's working trees. An agent can write there from inside its sandbox, and the hub has none.
// So no hook runs, nor any program that the repository's configuration names. The user's global configuration holds.

type Setting = [name: string, value: string];

const ALWAYS: Setting[] = [
  ['core.hooksPath', NO_GIT_HOOKS],
  ['core.fsmonitor', 'false'],
  ['gc.auto', '0'],
  ['maintenance.auto', 'false'],
  ['log.showSignature', 'false'],
  // A submodule has a configuration of its own.
  ['submodule.recurse', 'false'],
  ['diff.ignoreSubmodules', 'dirty'],
  ['diff.submodule', 'short'],
  ['status.submoduleSummary', 'false'],
];

/** The settings that name a program, each with what stands in when the user has no global value for it. */
const PROGRAMS: [name: RegExp, instead: string][] = [
  [/^filter\..*\.(clean|smudge|process)$/s, ''],
  [/^filter\..*\.required$/s, 'false'],
  [/^merge\..*\.driver$/s, 'git merge-file %A %O %B'],
  [/^diff\..*\.textconv$/s, 'cat'],
  [/^diff\.(external|.*\.command)$/s, 'false'],
  [/^gpg\.(openpgp\.)?program$/, 'gpg'],
  [/^gpg\.ssh\.program$/, 'ssh-keygen'],
  [/^gpg\.x509\.program$/, 'gpgsm'],
  [/^(gpg\.ssh\.defaultkeycommand|core\.(askpass|sshcommand|alternaterefscommand))$/, 'false'],
  [/^(hook\..*\.command|trailer\..*\.(cmd|command))$/s, 'true'],
  [/^(credential\.(.*\.)?helper|lfs\.(extension|customtransfer)\..*\.(clean|smudge|path))$/s, ''],
];

/** Those of git's variables that say who the user is. The others would point it at another repository. */
const USERS_OWN = /^GIT_(AUTHOR_|COMMITTER_|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)/;

/**
 * `folder` is a worktree or a git folder. With `root`, the repository's common git folder, a worktree whose pointers
 * were rewritten is still read as part of that repository.
 */
export async function workingRepository(
  hub: Pick<Hub, 'env'>,
  folder: string,
  root?: string,
): Promise<Repository> {
  const inherited = Object.entries(hub.env).filter(
    ([name]) => !name.startsWith('GIT_') || USERS_OWN.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    ...(root && { GIT_COMMON_DIR: root, GIT_WORK_TREE: folder }),
    GIT_ALLOW_PROTOCOL: '',
    GIT_NO_LAZY_FETCH: '1',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_LITERAL_PATHSPECS: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_EDITOR: ':',
    GIT_SEQUENCE_EDITOR: ':',
    LC_ALL: 'C',
  };
  const { output, isCut } = await tryGit({ folder, env }, ['config', '--list', '--show-scope', '-z']);
  if (isCut) throw new ExplainedError(`The git configuration of ${folder} is too large to check.`);
  const settings = [...overridesFor(output.toString()), ...ALWAYS];
  const variables = settings.flatMap(([name, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, name],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return {
    folder,
    env: { ...env, ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(settings.length) },
  };
}

/** git lists the user's own settings before the repository's. */
function overridesFor(listing: string): Setting[] {
  const own = new Map<string, string>();
  const overrides: Setting[] = [];
  for (const [, scope, name = '', value = ''] of listing.matchAll(/(\w+)\0([^\n\0]*)\n?([^\0]*)\0/g)) {
    const instead = PROGRAMS.find(([pattern]) => pattern.test(name))?.[1];
    if (instead === undefined) continue;
    if (scope === 'local' || scope === 'worktree') overrides.push([name, own.get(name) ?? instead]);
    else own.set(name, value);
  }
  return overrides;
}
