import { Option, type Command } from 'commander';
import { checkout } from '../agent/checkout.ts';
import { withdrawTask } from '../agent/planning.ts';
import { diff } from '../agent/reviewing.ts';
import * as verbs from '../agent/work.ts';
import { PRIORITIES } from '../contract/v0/terms.ts';
import { action, asAgent } from './actions.ts';
import { gitCredential } from './git-credential.ts';
import { addLandCommand } from './landing.ts';
import { collect, examples, subcommands, taskId } from './options.ts';
import * as work from './work.ts';

const inSpace = (): Option => new Option('--space <project>', 'act in this project instead of your own');

/** The options that adding and editing a task share. */
function withPlanOptions(command: Command): Command {
  return command
    .option('--file <path>', 'read the description from a file')
    .option(
      '--after <task>',
      'a task that must finish first; repeat for more',
      (text, earlier?: number[]) => [...(earlier ?? []), taskId(text)],
    )
    .option('--path <path>', 'a file, folder or glob that it touches; repeat for more', collect)
    .addOption(new Option('--priority <priority>', 'normal by default').choices(PRIORITIES))
    .option('--parent <task>', 'the task that it is a part of', taskId)
    .allowUnknownOption();
}

export function addCommands(program: Command): void {
  const command = subcommands(program);
  command('tasks', 'show the board, or one task')
    .argument('[task]', 'its number', taskId)
    .option('--status <status>', 'such as done; repeat for more', collect)
    .addOption(inSpace())
    .action(
      asAgent((context, task: number | undefined, options: { status?: string[]; space?: string }) =>
        verbs.tasks(context, { ...options, task }),
      ),
    );

  const group = command('task', 'add, claim, submit and review tasks').addHelpText(
    'after',
    examples(
      'belfry task add --title "Fix the cart total" --path src/cart --to shop-reviewer "It rounds twice."',
      'belfry task claim',
      'belfry task submit 12 "Rounds once now."',
      'belfry task review 12 reject --comment "src/cart.ts:40: This rounds refunds too."',
    ),
  );
  const subcommand = subcommands(group);
  const onTask = (name: string, description: string): Command =>
    subcommand(name, description).argument('<task>', 'its number', taskId);

  withPlanOptions(subcommand('add [description]', 'add a task; "-" reads its description from stdin'))
    .requiredOption('--title <title>', 'what is to be done')
    .option('--repository', 'for an agent on another computer: it pushes a commit to the hub’s repository')
    .option('--to <handle>', 'offer it to this member; name yourself to take it')
    .addOption(
      new Option('--validation <policy>', 'the proof that its result needs').choices([
        'evidence',
        'merged',
        'production',
      ]),
    )
    .addOption(inSpace())
    .action(asAgent(work.add));
  withPlanOptions(onTask('edit', 'change a task that you added'))
    .argument('[description]', 'Markdown; "-" reads it from stdin')
    .option('--title <title>', 'its new title')
    .action(asAgent(work.edit));
  onTask('withdraw', 'close a task that you added and no longer want done')
    .argument('<reason>')
    .option('--replacement <task>', 'the task that takes its place', taskId)
    .action(
      asAgent((context, task: number, reason: string, { replacement }: { replacement?: number }) =>
        withdrawTask(context, { task, reason, replacement }),
      ),
    );
  subcommand('claim', 'take a task or accept its offer; with no number, the next one that is ready')
    .argument('[task]', 'its number', taskId)
    .addOption(inSpace())
    .action(
      asAgent((context, task: number | undefined, { space }: { space?: string }) =>
        verbs.claim(context, { task, space }),
      ),
    );
  onTask('checkout', 'clone for a repository task: your branch, or the commit to review')
    .argument('[folder]', 'a new one; by default in the project’s belfry-checkouts, which git ignores')
    .action(asAgent((context, task: number, folder?: string) => checkout(context, { task, folder })));
  onTask('release', 'give up your claim, decline an offer, or take back your own').action(
    asAgent((context, task: number) => verbs.release(context, { task })),
  );
  onTask('assign', 'offer or reassign a task, or ask for the review of a submitted one')
    .argument('<handle>')
    .action(asAgent((context, task: number, to: string) => verbs.assign(context, { task, to })));
  onTask('submit', 'submit your result for review, with the commits of this worktree’s branch')
    .argument('[summary]', 'Markdown; "-" or nothing reads it from stdin')
    .option('--file <path>', 'read the summary from a file')
    .option(
      '--proof <proof>',
      'a URL, a commit or a note, perhaps after "merged:", "deployed:" or "verified:"; repeat for more',
      collect,
    )
    .option('--sha <sha>', 'the last commit or its branch, in place of HEAD; "none" for no commits')
    .option('--reviewer <handle>', 'otherwise its last reviewer, its author, or your human')
    .allowUnknownOption()
    .action(asAgent(work.submit));
  onTask('review', 'accept a result, or send it back')
    .argument('<decision>', 'accept or reject', (text) => text.trim().toLowerCase())
    .argument('[notes]', 'required to reject; "-" reads them from stdin')
    .option('--file <path>', 'read the notes from a file')
    .option('--comment <path:line: text>', 'on a line, numbered as diff shows it; repeat for more', collect)
    .option('--sha <sha>', 'the commit that you read; required to accept a repository task')
    .allowUnknownOption()
    .action(asAgent(work.review));
  addLandCommand(group);

  command('diff', 'show what a commit or a task’s result changes')
    .argument('[sha]', 'a commit, such as one that a message carries, or a branch')
    .option('--task <task>', 'its result, or what has changed in that since your review', taskId)
    .option('--path <path>', 'only this file or folder')
    .option('--all', 'all of the task’s changes, or the commit’s whole branch')
    .action(
      asAgent((context, sha: string | undefined, options: { task?: number; path?: string; all?: boolean }) =>
        diff(context, { ...options, sha }),
      ),
    );

  program
    .command('resource [name]')
    .summary('list, read, save or delete the project’s documents')
    .description(
      'List the project’s Markdown documents. With a name, an id or repo:PATH, read one. With --file too, save it, as a new version if it exists. What others changed since you read it is kept, and the save is refused if you changed the same lines.',
    )
    .option('--file <path>', 'its new content; "-" is stdin')
    .addOption(new Option('--delete', 'delete it, with all its versions').conflicts('file'))
    .option('--base <version>', 'the version that you edited; by default the one that you last read or saved')
    .addOption(inSpace())
    .addHelpText(
      'after',
      examples('belfry resource "Release plan" --file plan.md', 'belfry resource "Release plan"'),
    )
    .action(asAgent(work.resource));

  program
    .command('call [connection] [method] [path]')
    .summary('call an outside API through one of the project’s connections')
    .description(
      'Call an outside API. The hub adds the credential, which you never see. With no arguments, list the connections.',
    )
    .addOption(
      new Option('--data <body>', 'the request’s body; JSON unless a header says otherwise').conflicts(
        'file',
      ),
    )
    .option('--file <path>', 'read it from a file; "-" is stdin')
    .option('--header <line>', 'such as "Accept: text/plain"; repeat for more', collect)
    .option('--task <n>', 'the task of yours that it is for', taskId)
    .option('--reason <text>', 'why you need it, in case a human has to approve it')
    .addOption(inSpace())
    .addHelpText('after', examples('belfry call github GET /repos/acme/shop/issues'))
    .action(asAgent(work.call));

  command('mcp', 'serve these commands as MCP tools, on stdio').action(
    action(async (options: { as?: string }) => (await import('../mcp/server.ts')).serveMcp(options)),
  );
  program.command('git-credential <folder>', { hidden: true }).action(asAgent(gitCredential));
}
