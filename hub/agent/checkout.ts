import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { conflict, invalid } from '../contract/errors.ts';
import { CHECKOUTS } from '../contract/repository-paths.ts';
import { quote, shellCommand, writeCommand } from '../harnesses/setup/command.ts';
import { NO_GIT_HOOKS } from '../programs.ts';
import type { Answer } from './answer.ts';
import type { AgentContext, AgentClient } from './context.ts';
import { runGit } from './git.ts';
import { inProject } from './in-project.ts';
import { lines, paragraphs } from './text.ts';
import { showTask } from './work-views.ts';

/** The user's own configuration may name programs by a path inside the working tree, which holds someone else's commit. */
const RUN_NOTHING = ['-c', `core.hooksPath=${NO_GIT_HOOKS}`, '-c', 'core.fsmonitor=false'];

function hideFromProject(folder: string): void {
  mkdirSync(folder, { recursive: true });
  if (readdirSync(folder).length === 0) writeFileSync(join(folder, '.gitignore'), '*\n');
}

function hasCommits(folder: string): Promise<boolean> {
  return runGit([...RUN_NOTHING, '-C', folder, 'rev-parse', '--verify', '--quiet', 'HEAD']).then(
    Boolean,
    () => false,
  );
}

/** A working copy for a repository task: its holder's candidate or, for anyone else, its submission. An open task is claimed first. */
export function checkout(
  context: AgentContext,
  { task, folder: given }: { task: number; folder?: string },
): Promise<Answer> {
  const idempotencyKey = randomUUID();
  return inProject(context, async (agent) => {
    const { client, handle } = agent;
    let found = await client.v0.findTask({ task });
    const { space } = found;
    if (found.kind !== 'repository_change')
      throw invalid('task', `${task} is delivered as a result, so it has no checkout`);
    const place = async (path: string): Promise<string> => {
      const whole = await context.files.place(path, agent.folder);
      if (existsSync(whole))
        throw invalid(
          whole,
          'exists already, and is left as it is. Work there, delete it, or give another folder',
        );
      return whole;
    };
    const named = given && (await place(given));
    const { url, empty } = await client.v0.getRepository({ space });
    if (empty && !found.result && space === agent.project && (await hasCommits(agent.folder)))
      throw conflict(
        `The repository of the project ${space} is not seeded yet, so a checkout would have none of its code. Nothing was claimed or cloned. Ask your human to run "belfry repository seed" in the project, then call checkout again.`,
      );
    if (found.status === 'open' || found.assignee === handle)
      found = await client.v0.claimTask({ space, task }, { idempotencyKey });

    const ref = found.claimed_by === handle ? found.candidate_ref : null;
    const submitted = found.result?.sha;
    if (!ref && !submitted) throw conflict(`You do not hold task ${task}, and nothing is submitted for it.`);
    const branch = ref?.replace('refs/heads/', '');
    // Each attempt and each submission has a folder of its own, so that nobody takes an old one for the present.
    const attempt = branch?.replace(/^.*-/, '');
    const ending = attempt ? (attempt === '1' ? '' : `-${attempt}`) : `-${submitted?.slice(0, 7)}`;
    const folder = named || (await place(join(agent.folder, CHECKOUTS, `${task}-${handle}${ending}`)));
    const inside = (...args: string[]): Promise<string> => runGit([...RUN_NOTHING, '-C', folder, ...args]);
    if (!given) hideFromProject(dirname(folder));
    const settings = settingsFor(context, agent).flatMap((setting) => ['--config', setting]);
    const clone = ['clone', '--quiet', '--no-checkout', '--origin', 'origin', ...settings];
    await runGit([...RUN_NOTHING, ...clone, '--', url, folder], agent.credentials);

    const candidates = `refs/remotes/origin/candidates/${task}-*`;
    const pushed = (await inside('for-each-ref', '--format=%(refname:short)', candidates)).match(/.+/g) ?? [];
    const earlier = pushed.filter((each) => branch && each !== `origin/${branch}`);
    if (branch) {
      const isPushed = earlier.length < pushed.length;
      await inside('checkout', '--quiet', '--no-track', '-b', branch, `origin/${isPushed ? branch : 'main'}`);
    } else {
      await inside('checkout', '--quiet', '--detach', submitted ?? '');
    }
    const text = branch
      ? `You hold task ${task}. ${folder} is on its branch, ${branch}. Commit there, run "git push", then submit the commit. To catch up: git pull --rebase origin main && git push --force`
      : `${folder} is at ${submitted}, which @${found.claimed_by} submitted. It is their code: read it before you run any of it.`;
    const sha = await inside('rev-parse', 'HEAD');
    const shown = branch && (await client.v0.findTask({ task, remember: true }));
    return {
      space,
      value: { task, folder, url, overlaps: found.overlaps, candidate_ref: ref, sha },
      text: paragraphs(
        shown && showTask(shown, handle),
        lines(
          text,
          empty &&
            branch &&
            'The repository is empty, so your commit will be its first. If there is code to start from, stop, and ask your human to run "belfry repository seed".',
          earlier.length > 0 && `Earlier attempts left ${earlier.join(', ')}.`,
        ),
      ),
    };
  });
}

/** Git asks Belfry for the seat's token at each fetch and push. The empty helper keeps the user's own from storing it. */
function settingsFor(
  { home, who, owner }: AgentContext,
  { agent_id, handle, folder, credentials }: AgentClient,
): string[] {
  writeCommand(home);
  const seat = owner ? '--me ' : who.as ? `--as ${agent_id} ` : '';
  return [
    'credential.helper=',
    `credential.helper=!f() { test "$1" != get || ${shellCommand(home)} ${seat}git-credential ${quote(folder)}; }; f`,
    `http.${credentials.origin}.proxy=`,
    'remote.origin.fetch=+refs/submissions/*:refs/submissions/*',
    'push.default=current',
    `user.name=${handle}`,
    `user.email=${handle}@belfry.invalid`,
  ];
}
