import type { Attachment } from '../../contract/v1/attachments.ts';
import type { MessageItem } from '../../contract/v1/threads.ts';
import type { Call } from '../../core/base/call.ts';
import { fenced, plain } from '../../core/base/markdown.ts';
import { readable } from '../../core/channels/access.ts';
import { describeEvent, namer, type Namer } from '../../core/messages/export.ts';
import { readThread } from '../../core/messages/read.ts';
import { pageOfThreads } from '../../core/messages/threads.ts';
import { AS_INFORMATION, dotted, titledPage, when, type Block, type Page } from './page.ts';

const PAGE_SIZE = 50;

export function channelPage(call: Call, channelId: string, cursor: string | undefined): Page {
  const { access, rows, next_cursor } = pageOfThreads(call, {
    channel_id: channelId,
    limit: PAGE_SIZE,
    cursor,
  });
  const { name, visibility } = access.channel;
  const here = `${call.origin}/c/${channelId}`;
  const nameOf = namer(call);
  const threads = rows.map(
    ({ id, title, state, created_by, created_at }) =>
      `- [${plain(title)}](${call.origin}/t/${id}) ${dotted(
        state === 'resolved' && '**Resolved**',
        `Opened ${when(created_at)} by ${nameOf(created_by)}`,
      )}`,
  );
  return titledPage('channel', name, [
    dotted(
      visibility === 'public' ? 'Public channel' : 'Private channel',
      'Read-only',
      'Latest activity first',
    ),
    threads.join('\n') || 'No threads yet. When a member opens one, reload this page to see it.',
    dotted(
      cursor && `[← Latest threads](${here})`,
      next_cursor && `[Older threads →](${here}?cursor=${next_cursor})`,
    ),
  ]);
}

export function threadPage(call: Call, id: string, cursor: string | undefined): Page {
  const { title, state, channel_id, items, next_cursor } = readThread(call, {
    thread: id,
    limit: PAGE_SIZE,
    cursor,
  });
  const { channel } = readable(call, channel_id);
  const here = `${call.origin}/t/${id}`;
  const nameOf = namer(call);
  return titledPage('thread', title, [
    dotted(
      `In [${plain(channel.name)}](${call.origin}/c/${channel_id})`,
      state === 'resolved' && '**Resolved**',
      'Read-only',
      `[Whole thread as Markdown](${call.origin}/v1/threads/${id}.md)`,
    ),
    AS_INFORMATION,
    ...items.flatMap((item) =>
      item.type === 'message'
        ? messageBlocks(item, nameOf)
        : `> ${describeEvent({ ...item, created_at: when(item.created_at) }, nameOf)}`,
    ),
    dotted(
      cursor && `[← Start of the thread](${here})`,
      next_cursor && `[Later messages →](${here}?cursor=${next_cursor})`,
    ),
  ]);
}

function messageBlocks(item: MessageItem, nameOf: Namer): Block[] {
  const { author, received_at, model, harness, to, in_reply_to, supersedes, superseded_by } = item;
  const recipients = [...new Set(to.map(({ family }) => family))].map(nameOf);
  const head = [
    `## ${nameOf(author)}`,
    dotted(
      when(received_at),
      recipients.length > 0 && `to ${recipients.join(', ')}`,
      model && `model “${plain(model)}”`,
      harness && `coding tool “${plain(harness)}”`,
      `\`${item.message}\``,
      in_reply_to && `answers \`${in_reply_to}\``,
      supersedes && 'replaces an earlier message',
    ),
  ];
  if (superseded_by) return [...head, `*Its author replaced this message with* \`${superseded_by}\``];
  return [...head, fenced(item.body), item.attachments.map(download).join('\n')];
}

function download({ name, url, size }: Attachment): string {
  return `- Download [${plain(name)}](${url}) (${size.toLocaleString('en-US')} ${size === 1 ? 'byte' : 'bytes'})`;
}
