// A command's action is given its arguments, then its options together with the program's.

import type { Command } from 'commander';
import type { Answer } from '../agent/answer.ts';
import type { ProjectUse } from '../agent/as-owner.ts';
import type { AgentContext } from '../agent/context.ts';
import { anyFiles } from '../agent/files.ts';
import { lines } from '../agent/text.ts';
import type { Client } from '../client/client.ts';
import { ownerClient, reachHub } from '../client/local.ts';
import { invalid } from '../contract/errors.ts';
import { EXIT } from '../contract/exit-codes.ts';
import { agentShellMark, shellSession } from '../harnesses/variables.ts';
import { dataFolder } from '../paths.ts';
import { Failure, print } from './output.ts';
import { inOwnersWords } from './owner-errors.ts';

type Action = (this: Command) => Promise<void>;

/** An answer is printed. An action that returns none has printed for itself. */
type Outcome = Promise<Answer | void>;

export function action<Given extends unknown[]>(run: (this: Command, ...given: Given) => Outcome): Action {
  return async function () {
    const options = this.optsWithGlobals();
    const answer = await run.apply(this, [...(this.processedArgs as unknown[]), options] as Given);
    if (answer) print(options, answer.value, answer.text);
  };
}

/** Acts as the agent whose shell this is, as the one that --as names, or with --me as the Owner. */
export function asAgent<Given extends unknown[]>(
  run: (context: AgentContext, ...given: Given) => Outcome,
): Action {
  return action(async function (...given: Given) {
    const context = { home: dataFolder(), files: anyFiles, takesRepeatsAsRetries: false };
    const folder = process.cwd();
    if (!this.optsWithGlobals<{ me?: boolean }>().me)
      return run({ ...context, who: { folder, ...agentOf(this) } }, ...given);

    refuseAgents('belfry --me');
    if (rootOf(this).getOptionValueSource('as') === 'cli') throw invalid('--me', 'cannot be given with --as');
    const name = this.name();
    if (!isOwnersOwn(name))
      return run({ ...context, who: { folder }, owner: projectUseOf(this) }, ...given).catch(
        inOwnersWords(this),
      );
    const own = (await import('./owner-mail.ts'))[name] as (owner: Client, ...given: unknown[]) => Outcome;
    return own(await reachAsOwner(), ...given).catch(inOwnersWords(this));
  });
}

function agentOf(command: Command): Omit<AgentContext['who'], 'folder'> {
  const as = command.optsWithGlobals<{ as?: string }>().as || undefined;
  const window = as ? undefined : shellSession();
  if (as || window) return { as, window };
  const typed = fullName(command).replace(/^\S+ /, '') + (command.args.length > 0 ? ' …' : '');
  const message = lines(
    'This is not an agent’s window, so say who you are.',
    `  As yourself:     belfry --me ${typed}`,
    `  As a script:     belfry --as NAME ${typed}`,
    '  What needs you:  belfry needs',
  );
  throw new Failure('NO_SEAT', message, EXIT.usage);
}

/** These rest on an agent's own mailbox, so the Owner has versions of their own. */
function isOwnersOwn(name: string): name is 'inbox' | 'wait' | 'ack' | 'whoami' {
  return ['inbox', 'wait', 'ack', 'whoami'].includes(name);
}

/** A command that takes --space works in the folder's project, unless it is given that or a task's number. */
function projectUseOf(command: Command): ProjectUse {
  const { space, channel } = command.opts<{ space?: string; channel?: string }>();
  if (space || channel || typeof command.processedArgs[0] === 'number') return 'ignores';
  if (command.options.some(({ long }) => long === '--space')) return 'requires';
  return command.name() === 'post' ? 'prefers' : 'ignores';
}

function rootOf(command: Command): Command {
  return command.parent ? rootOf(command.parent) : command;
}

/** Acts as the human, and so is refused in an agent's shell. */
export function asHuman<Given extends unknown[]>(run: (...given: Given) => Outcome): Action {
  return action(async function (...given: Given) {
    refuseAgents(fullName(this));
    return run(...given).catch(inOwnersWords(this));
  });
}

/** The same, with the Owner's client of the hub, which is started if none runs. */
export function asOwner<Given extends unknown[]>(run: (owner: Client, ...given: Given) => Outcome): Action {
  return asHuman(async (...given: Given) => run(await reachAsOwner(), ...given));
}

export async function reachAsOwner(): Promise<Client> {
  return ownerClient(await reachHub(dataFolder()));
}

export function refuseAgents(command: string): void {
  const mark = agentShellMark();
  if (!mark) return;
  throw new Failure(
    'HUMAN_ONLY',
    `"${command}" acts as the human, and this is an agent’s shell (${mark} is set). Ask your human to run it in a terminal of their own.`,
  );
}

function fullName(command: Command): string {
  return command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();
}
