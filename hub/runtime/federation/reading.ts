// Reads upstream's threads. What cannot be read is noted as a gap and read again later, and the rest goes on.

import { reasonOf } from '../../contract/reasons.ts';
import { adoptChanges, importItems } from '../../core/actions/links/importing.ts';
import { transact } from '../../core/base/hub.ts';
import { getLiveLink } from '../../core/channels/linked/links.ts';
import { findGap, listGaps, narrowGap, noteGap, THREAD_LIST, type Gap } from '../../core/links/gaps.ts';
import { findMessageSync } from '../../core/links/outbox.ts';
import { findLinkThread } from '../../core/links/threads.ts';
import { withFiles } from './files.ts';
import { isItem, type Reply, type Row } from './replies.ts';
import { changedThreads, isListed, listThreads, type ThreadPage } from './thread-list.ts';
import { Outage, Refusal } from './transport.ts';
import type { SyncContext } from './upstream.ts';

const GAPS_PER_SYNC = 20;

type Page = Reply<'readThread'>;

/** Upstream's sequence numbers: what is above `after`, up to `through`. */
interface Range {
  after: number;
  through: number;
}

type OnProgress = (share: number) => void;

export async function readPage(
  context: SyncContext,
  thread: string,
  after: number,
  limit = 200,
): Promise<Page> {
  const { hub, upstream, channelId, signal } = context;
  const page = await upstream.ask('readThread', { thread, after, limit }, { signal });
  if (page.thread !== thread || page.channel_id !== getLiveLink(hub, channelId).upstream_id)
    throw new Outage('The server answered with a thread of another channel.');
  return page;
}

/** The sequence number after which the next page starts. */
export function endOfPage({ items }: Page, after: number): number {
  const end = Math.max(after, ...items.map(({ channel_seq }) => channel_seq ?? 0));
  if (end === after) throw new Outage('The server sent a page of a thread with nothing valid in it.');
  return end;
}

/** Reads each thread that has news in the range. */
export async function readChanged(
  context: SyncContext,
  { after, through }: Range,
  top?: ThreadPage,
  onProgress?: OnProgress,
): Promise<void> {
  const { hub, channelId } = context;
  const rows = await changedThreads(context, after, top);
  const listed = rows.filter((row) => row !== null);
  for (const [index, { thread, last_channel_seq }] of listed.entries()) {
    const { read_through = 0, changed_by = null } = findLinkThread(hub, channelId, thread) ?? {};
    if (read_through >= last_channel_seq && !changed_by) continue;
    const onPage = (at: number): void =>
      onProgress?.((index + Math.min(1, at / last_channel_seq)) / listed.length);
    await readThread(context, thread, { after: read_through, through }, onPage);
  }

  const gap = findGap(hub, channelId, THREAD_LIST);
  if (listed.length < rows.length) {
    const reason = 'The server listed a thread in a form that is not understood.';
    await transact(hub, (tx) =>
      noteGap(tx, { channel_id: channelId, upstream_id: THREAD_LIST, after, is_open: 0, reason }),
    );
  } else if (gap && after <= gap.after) {
    await transact(hub, (tx) => narrowGap(tx, channelId, THREAD_LIST, null));
  }
}

export async function readGaps(context: SyncContext): Promise<void> {
  const { hub, channelId } = context;
  const { pulled_through: through } = getLiveLink(hub, channelId);
  for (const { upstream_id, after } of listGaps(hub, channelId, GAPS_PER_SYNC)) {
    if (upstream_id === THREAD_LIST) await readChanged(context, { after, through });
    else await readThread(context, upstream_id, { after, through });
  }
}

async function readThread(
  context: SyncContext,
  thread: string,
  range: Range,
  onPage?: (at: number) => void,
): Promise<void> {
  const { hub, channelId } = context;
  const earlier = findGap(hub, channelId, thread);
  // A gap before the range is still there afterwards.
  let firstGap = earlier && earlier.after < range.after ? earlier.after : null;
  /** It is stored before anything later is, so that no crash can pass over the place. */
  function note(after: number, reason: string, is_open: Gap['is_open'] = 0): Promise<void> {
    firstGap = Math.min(firstGap ?? after, after);
    return transact(hub, (tx) =>
      noteGap(tx, { channel_id: channelId, upstream_id: thread, after, is_open, reason }),
    );
  }

  let { after } = range;
  try {
    for (let isDone = false; !isDone;) {
      onPage?.(after);
      const page = await readPage(context, thread, after);
      const isInRange = ({ channel_seq: seq }: Row): boolean =>
        seq === null || (seq > after && seq <= range.through);
      const rows = page.items
        .filter(isInRange)
        .toSorted((one, other) => (one.channel_seq ?? 0) - (other.channel_seq ?? 0));
      const unread = rows.find((row) => row.type === 'unreadable');
      if (unread) {
        const reason = `The server sent a message in a form that is not understood (${unread.field}).`;
        await note((unread.channel_seq ?? after + 1) - 1, reason);
      }
      await withFiles(context, rows.filter(isItem), {
        isKnown: (id) => findMessageSync(hub, channelId, id) !== undefined,
        store: (tx, arrived) => importItems(tx, getLiveLink(tx, channelId), page, arrived),
        skip: async (seq, error) =>
          note(seq - 1, `A message’s file did not arrive. ${await whyUnread(context, error)}`),
      });

      const isCutShort = page.items.some(({ channel_seq }) => (channel_seq ?? 0) > range.through);
      isDone = isCutShort || !page.next_cursor;
      if (!isDone) after = endOfPage(page, after);
      else if (!isCutShort && findLinkThread(hub, channelId, thread)?.changed_by)
        await transact(hub, (tx) => adoptChanges(tx, getLiveLink(tx, channelId), page));
    }
  } catch (error) {
    if (error instanceof Refusal && (error.code === 'RATE_LIMITED' || error.status === 503)) throw error;
    const isGone =
      error instanceof Refusal && error.code === 'NOT_FOUND' && !(await isListed(context, thread));
    if (!isGone) return note(after, await whyUnread(context, error), 1);
    firstGap = null;
  }
  if (findGap(hub, channelId, thread))
    await transact(hub, (tx) => narrowGap(tx, channelId, thread, firstGap));
}

/** Why one thing could not be read. Throws if the channel cannot be read either, since then that thing is not the cause. */
async function whyUnread(context: SyncContext, error: unknown): Promise<string> {
  await listThreads(context, 1);
  if (!(error instanceof Refusal || error instanceof Outage)) context.hub.report(error);
  return reasonOf(error);
}
