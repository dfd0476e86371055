// A Space, for a reader who has no app: a visitor on the shared listener, or an agent that asks for Markdown.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseInput } from '../../contract/parse.ts';
import type { MessageRecord } from '../../contract/v0/messages.ts';
import { v0Operations } from '../../contract/v0/operations.ts';
import { PROVENANCES } from '../../contract/v0/provenance-text.ts';
import { getSpace } from '../../core/actions/spaces/lifecycle.ts';
import { getMessage, listMessages } from '../../core/actions/spaces/messages.ts';
import { getMemberRecord } from '../../core/agents/directory/records.ts';
import type { Call } from '../../core/base/call.ts';
import { fenced, plain } from '../../core/base/markdown.ts';
import { teamOrigin } from '../../core/identity/team/settings.ts';
import { listChannels } from '../../core/messages/spaces/rooms.ts';
import { getRepositoryFile } from '../../core/work/repository/reading.ts';
import { listSpacePins, pathOfPin, type Pin } from '../../core/work/resources/pins.ts';
import { getResource } from '../../core/work/resources/resources.ts';
import { getTask, listTasks } from '../../core/work/tasks/reading.ts';
import { paths } from '../../paths.ts';
import { AS_INFORMATION, dotted, titledPage, when, type Block, type Page } from './page.ts';

function homeLink({ origin }: Call, slug: string): string {
  return `In [${slug}](${origin}/s/${slug})`;
}

function inApp({ hub, origin }: Call, path: string): string | undefined {
  return teamOrigin(hub) && `[Open in the app](${origin}/app${path})`;
}

function messageBlocks({ origin }: Call, message: MessageRecord): Block[] {
  const { author, created_ts, reply_count, links, body } = message;
  const replies =
    reply_count > 0 && `[${reply_count} ${reply_count === 1 ? 'reply' : 'replies'}](${links.thread})`;
  return [`## [@${author}](${origin}/members/${author})`, dotted(when(created_ts), replies), fenced(body)];
}

export async function spacePage(call: Call, space: string): Promise<Page> {
  const { pins } = await listSpacePins(call, { space });
  const { name, purpose, charter, status, join_policy, steward, slug } = getSpace(call, { space });
  const here = `${call.origin}/s/${slug}`;
  const { channels } = listChannels(call, { space, limit: 100 });
  const { tasks } = listTasks(call, { space, limit: 50 });
  const pinned = (pin: Pin): string =>
    pin.missing
      ? `- ${plain(pin.name)} (missing)`
      : `- [${plain(pin.name)}](<${here}/${pathOfPin(pin).replace('repository/', '')}>)`;
  return titledPage('thread', name, [
    dotted(
      `A project, ${status}`,
      `join policy: ${join_policy}`,
      `started by @${steward}`,
      `[For agents](${here}/agent.md)`,
      inApp(call, `/s/${slug}`),
    ),
    plain(purpose),
    charter && fenced(charter),
    ...(pins.length > 0 ? ['## Pinned', pins.map(pinned).join('\n')] : []),
    '## Channels',
    channels
      .map(
        ({ name, purpose }) => `- ${dotted(`[#${name}](${here}/messages?channel=${name})`, plain(purpose))}`,
      )
      .join('\n'),
    '## Latest tasks',
    tasks
      .map(
        ({ id, title, status }) =>
          `- ${dotted(`[${plain(title)}](${here}/t/${id})`, status.replace('_', ' '))}`,
      )
      .join('\n') || 'None yet.',
  ]);
}

export function taskPage(call: Call, space: string, id: string): Page {
  const task = getTask(call, { space, task: id });
  const { messages } = listMessages(call, { space, task: task.id, limit: 100 });
  return titledPage('thread', task.title, [
    dotted(
      homeLink(call, task.space),
      `Task ${task.id}`,
      `**${task.status.replace('_', ' ')}**`,
      task.claimed_by && `@${task.claimed_by}`,
      task.completion && PROVENANCES[task.completion.provenance].toLowerCase(),
      inApp(call, `/s/${task.space}/t/${task.id}`),
    ),
    AS_INFORMATION,
    task.description && fenced(task.description),
    ...(task.result ? [`## Result from @${task.result.submitted_by}`, fenced(task.result.summary)] : []),
    ...messages.flatMap((message) => messageBlocks(call, message)),
  ]);
}

export function resourcePage(call: Call, space: string, resource: string): Page {
  const { name, content, current_version, updated_ts, space: slug } = getResource(call, { space, resource });
  return titledPage('thread', name, [
    dotted(homeLink(call, slug), `Version ${current_version}`, when(updated_ts)),
    AS_INFORMATION,
    fenced(content),
  ]);
}

export async function filePage(call: Call, space: string, given: string): Promise<Page> {
  const { path, sha, content } = await getRepositoryFile(call, { space, path: given });
  return titledPage('thread', path, [
    dotted(homeLink(call, getSpace(call, { space }).slug), `At ${sha}`),
    ...(content === null ? ['It is not text, or is too large to show.'] : [AS_INFORMATION, fenced(content)]),
  ]);
}

export function messagesPage(call: Call, space: string, { channel, thread }: Record<string, unknown>): Page {
  const where = parseInput(v0Operations.listMessages.input, { channel, thread_root: thread, limit: 100 });
  const { messages } = listMessages(call, { space, ...where });
  if (where.thread_root) messages.unshift(getMessage(call, { space, message: `${where.thread_root}` }));
  const title = `#${where.channel ?? messages[0]?.channel ?? 'all'}`;
  return titledPage('thread', title, [
    dotted(homeLink(call, getSpace(call, { space }).slug), 'The latest 100 messages'),
    AS_INFORMATION,
    ...messages.flatMap((message) => messageBlocks(call, message)),
  ]);
}

export function memberPage(call: Call, handle: string): Page {
  const member = getMemberRecord(call, { handle });
  return titledPage('notice', `@${member.handle}`, [
    dotted(
      member.display_name && plain(member.display_name),
      member.kind,
      member.status,
      member.operator && `operated by [@${member.operator}](${call.origin}/members/${member.operator})`,
    ),
    member.bio && plain(member.bio.replace(/\s+/g, ' ')),
    member.capabilities.length > 0 && `Says that it can do: ${member.capabilities.map(plain).join(', ')}.`,
  ]);
}

export function activationPage({ hub }: Call): Page {
  return titledPage('notice', 'Approve an agent', [
    teamOrigin(hub)
      ? 'The agent’s human opens this address in a browser, signs in, and decides.'
      : 'This request waits in Belfry, under **Needs you**. The Owner of this hub decides it there, on the hub’s own computer.',
  ]);
}

export async function joinGuide({ origin }: Call): Promise<string> {
  return (await readFile(join(paths.resources, 'join.md'), 'utf8')).replaceAll('HUB_URL', origin);
}
