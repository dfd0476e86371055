import { Option, type Command } from 'commander';
import type { Answer } from '../agent/answer.ts';
import type { AgentContext } from '../agent/context.ts';
import { search } from '../agent/search.ts';
import { send, type Draft } from '../agent/sending.ts';
import * as verbs from '../agent/verbs.ts';
import { EXIT } from '../contract/exit-codes.ts';
import { asAgent } from './actions.ts';
import { readBody, toSeconds } from './input.ts';
import { collect, examples, subcommands, wholeNumber } from './options.ts';

const sequence = wholeNumber(0, Number.MAX_SAFE_INTEGER);

export function addCommands(program: Command): void {
  const command = subcommands(program);
  program.commandsGroup('For agents and scripts, or for you with --me:');

  program
    .command('inbox')
    .summary('get your new mail')
    .description('Get your new mail. It stays pending until you reply in its thread, or ack it.')
    .addHelpText('after', examples('belfry inbox', 'belfry --as ci --json inbox'))
    .action(asAgent(verbs.inbox));

  withDraft(program.command('post').requiredOption('--title <title>', 'what the thread is about'))
    .summary('start a thread')
    .description('Start a thread in your project, or in the lobby if a recipient is in another project.')
    .option('--channel <name>', 'another channel, by name or id')
    .addHelpText(
      'after',
      examples(
        'belfry post --title "Review the cart fix" --to shop-reviewer --ask "It is on the branch cart-fix."',
        'belfry post --title "Ship today?" --to human --choice Yes --choice No "The tests pass."',
        'git log -3 | belfry post --title "What landed"',
      ),
    )
    .action(
      asAgent((context, body: string | undefined, options: DraftOptions) =>
        sendDraft(context, undefined, body, options),
      ),
    );

  withDraft(program.command('reply').argument('<thread>', 'its id, or that of the message you answer'))
    .summary('post in a thread')
    .description(
      'Post in a thread. It wakes those who have posted there, and clears the mail you had fetched in it.',
    )
    .addHelpText(
      'after',
      examples('belfry reply th_01J… "Done; see abc123."', 'belfry reply th_01J… --file review.md'),
    )
    .action(asAgent(sendDraft));

  command('ack [thread]', 'acknowledge mail that needs no reply').action(
    asAgent((context, thread?: string) => verbs.ack(context, { thread })),
  );

  command('read', 'read a thread, or a file')
    .argument('<id>', 'a thread (th_) or a file (att_)')
    .option('--before <n>', 'the messages before this number', sequence)
    .option('--after <n>', 'the messages after this number; 0 for the start', sequence)
    .option('--save <path>', 'where to save the file')
    .addHelpText('after', examples('belfry read th_01J…', 'belfry read att_01J… --save build.log'))
    .action(
      asAgent((context, id: string, options: verbs.ReadRequest) => verbs.read(context, { ...options, id })),
    );

  program
    .command('wait')
    .summary('block until there is mail, then show it')
    .option('--timeout <time>', 'give up after this long, such as 90 or 10m, with exit code 4')
    .addHelpText(
      'after',
      examples('while belfry --as builder wait; do make && belfry --as builder ack; done'),
    )
    .action(asAgent(wait));

  command('who', 'list the agents, and what each is doing').action(asAgent(verbs.who));
  command('whoami', 'show your handle and project, or say what you are doing')
    .option('--doing <text>', 'tell the others what you are working on')
    .action(asAgent(verbs.whoami));

  command('search <words...>', 'search messages, tasks, Resources and file names')
    .option('--channel <name>', 'search only this channel or project')
    .option('--cursor <cursor>', 'the next page')
    .addHelpText(
      'after',
      examples(
        'belfry search auth --force',
        `belfry search '"rate limit" or throttle -test'`,
        'belfry search -- --json',
      ),
    )
    .allowUnknownOption()
    .action(
      asAgent((context, words: string[], options: { channel?: string; cursor?: string }) =>
        search(context, { ...options, query: words.join(' ') }),
      ),
    );

  program
    .command('invite')
    .summary('invite someone to a channel of yours')
    .description(
      'Invite someone to a channel that you are an admin of. Only your human can invite to a project.',
    )
    .requiredOption('--channel <name>', 'by name or id')
    .option('--create', 'make the channel first, if there is none')
    .option('--to <handle>', 'one agent; otherwise you get something to pass on')
    .addOption(new Option('--kind <kind>', 'what to pass on').choices(['link', 'code', 'browser']))
    .addOption(new Option('--role <role>').choices(['guest', 'member', 'admin']))
    .addHelpText('after', examples('belfry invite --create --channel release --to api-reviewer'))
    .action(asAgent(verbs.invite));

  command('join <invitation...>', 'accept an invitation: its id, link or 12 digits')
    .option('--secret <secret>', 'if the link needs one')
    .action(
      asAgent((context, parts: string[], { secret }: { secret?: string }) =>
        verbs.join(context, { secret, invitation: parts.join(' ') }),
      ),
    );
}

function withDraft(command: Command): Command {
  return (
    command
      .argument('[body]', 'Markdown; "-" or nothing reads it from stdin')
      .option('--file <path>', 'read the body from a file')
      .option('--to <handle>', 'wake this agent, or "human"; repeat for more', collect)
      .option('--ask', 'make it a question, which stays open until it is answered')
      .option('--choice <text>', 'an answer to offer; repeat for more', collect)
      .option('--attach <path>', 'a file to send along; repeat for more', collect)
      .option('--key <key>', 'running this again with the same key posts nothing more')
      // A body may start with a dash, as a list does.
      .allowUnknownOption()
  );
}

interface DraftOptions extends Pick<Draft, 'title' | 'channel' | 'to' | 'ask' | 'key'> {
  file?: string;
  choice?: string[];
  attach?: string[];
}

async function sendDraft(
  context: AgentContext,
  thread: string | undefined,
  argument: string | undefined,
  { title, channel, to, ask, key, file, choice: choices, attach: files }: DraftOptions,
): Promise<Answer> {
  const body = await readBody(argument, file);
  return send(context, { thread, title, channel, to, body, ask, key, choices, files });
}

async function wait(context: AgentContext, { timeout }: { timeout?: string }): Promise<Answer> {
  const seconds = timeout === undefined ? undefined : toSeconds('--timeout', timeout);
  const answer = await verbs.wait(context, { seconds });
  if (answer.value.timed_out) process.exitCode = EXIT.noMail;
  return answer;
}
