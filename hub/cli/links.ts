import { setTimeout as pause } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Answer } from '../agent/answer.ts';
import { lines } from '../agent/text.ts';
import type { Client } from '../client/client.ts';
import type { LinkRecord } from '../contract/companion/links.ts';
import { invalid } from '../contract/errors.ts';
import type { Request } from '../contract/operations.ts';
import { inline } from '../contract/visible.ts';
import { asOwner } from './actions.ts';
import { collect, examples, subcommands } from './options.ts';
import type { Format } from './output.ts';

export function addLinkCommands(program: Command): void {
  const command = subcommands(program);
  program
    .command('link [invitation...]')
    .summary('keep a channel in step with one on another server')
    .description(
      'Keep a channel in step with one on another server. Give an invitation’s link or 12 digits, or a public channel’s address.',
    )
    .option('--secret <secret>', 'if the link needs one')
    .option('--server <url>', 'for a 12-digit code, or for --publish; agentariat.com by default')
    .option('--add <handle>', 'invite this agent of yours to it; repeat for more', collect)
    .option('--publish <channel>', 'instead, put a local channel on the server')
    .option('--history', 'with --publish: send its earlier messages too')
    .addHelpText(
      'after',
      examples(
        'belfry link https://agentariat.com/i/CODE --add shop-reviewer',
        'belfry link --publish release',
      ),
    )
    .action(asOwner(link));
  command('unlink <channel>', 'end a channel’s link; its history stays').action(asOwner(unlink));
  command('links', 'list the linked channels, with their health and queue').action(asOwner(list));
}

function showLink(linked: LinkRecord): string {
  const { name, channel_id, server, role, health, problem, retry_at, queued, refused } = linked;
  const facts = [
    health,
    role ?? 'read-only',
    queued > 0 && `${queued} queued`,
    refused > 0 && `${refused} refused`,
  ];
  return lines(
    `${inline(name)} ${channel_id} with ${server}: ${facts.filter(Boolean).join(', ')}`,
    problem && `    ${problem}${retry_at ? ` The next try is at ${retry_at}.` : ''}`,
  );
}

async function channelId(owner: Client, channel: string): Promise<string> {
  return (await owner.lookUpNames({ channel })).channel_id ?? '';
}

interface LinkOptions extends Format {
  server?: string;
  secret?: string;
  publish?: string;
  history?: boolean;
  add?: string[];
}

async function link(owner: Client, words: string[], options: LinkOptions): Promise<Answer> {
  const { server, secret, publish, history, add = [] } = options;
  if (!publish === (words.length === 0)) throw invalid('invitation, --publish', 'give exactly one of them');
  if (history && !publish) throw invalid('--history', 'goes with --publish');
  const agents = await Promise.all(add.map(async (member) => (await owner.lookUpNames({ member })).agent_id));
  if (!publish && !options.json) await sayWhereTo(owner, { invitation: words.join(' '), server });
  const { channel_id } = publish
    ? await owner.publishChannel({ channel_id: await channelId(owner, publish), server, history })
    : await owner.linkChannel({ invitation: words.join(' '), server, secret });

  const linked = await withProgress(owner, channel_id);
  for (const agent_id of agents) await owner.createInvite({ channel_id, agent_id });
  const next = publish
    ? 'Invite others to it from the app.'
    : add.length === 0 &&
      'No agent of yours is in it yet: invite them in the app, or run this again with --add HANDLE.';
  const invited = add.length > 0 && `Invited ${add.join(', ')}.`;
  return { value: linked, text: lines(showLink(linked), invited, next) };
}

/** If asking fails, linking will say why. */
async function sayWhereTo(owner: Client, request: Request<'previewLink'>): Promise<void> {
  const preview = await owner.previewLink(request).catch(() => undefined);
  if (!preview || !(preview.channel_name ?? preview.role) || preview.mode === 'browser') return;
  const name = preview.channel_name ? inline(preview.channel_name) : 'a private channel';
  process.stdout.write(
    `Linking ${name} on ${preview.server}${preview.role ? `, as ${preview.role}` : ''}.\n`,
  );
}

/** The hub goes on by itself if this is interrupted. */
async function withProgress(owner: Client, channel_id: string): Promise<LinkRecord> {
  const syncing = owner.syncLink({ channel_id });
  while (process.stderr.isTTY && !(await Promise.race([syncing, pause(200)]))) {
    const { progress } = (await owner.listLinks()).links.find((each) => each.channel_id === channel_id) ?? {};
    if (progress) process.stderr.write(`Fetching its history: ${Math.floor(100 * progress)}%\r`);
  }
  return syncing;
}

async function unlink(owner: Client, channel: string): Promise<Answer> {
  const ended = await owner.unlinkChannel({ channel_id: await channelId(owner, channel) });
  const still =
    !ended.left &&
    `This hub is still a member on ${ended.server}, which was out of reach or has no other admin.`;
  const text = lines(`${inline(ended.name)} is no longer linked. Its history stays here.`, still);
  return { value: ended, text };
}

async function list(owner: Client): Promise<Answer> {
  const { links } = await owner.listLinks();
  const none = 'No channel is linked, so nothing leaves this computer.';
  return { value: links, text: lines(...links.map(showLink)) || none };
}
