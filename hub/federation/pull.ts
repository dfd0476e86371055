import { timestamp } from '../core/clock.ts';
import { adoptChanges, doubtAll, findLinkThread, importItems } from '../core/links/importing.ts';
import { announceLink, getLiveLink, updateLink } from '../core/links/links.ts';
import { findCrossing, UNSENT } from '../core/links/outbox.ts';
import { setRoster } from '../core/links/remote-members.ts';
import { withFiles } from './files.ts';
import * as replies from './replies.ts';
import type { Round } from './round.ts';
import { Outage, Refusal } from './transport.ts';
import { pagesOf } from './upstream.ts';

// Only what upstream has on its disk is taken in, so no sequence number that the hub has passed is given out again.

type Listed = { thread: string; last_channel_seq: number };

const MEMBERSHIP_EVENTS = ['joined', 'left', 'removed', 'role_changed'];

/** Fetches what is new, and returns whether there was any. A quiet channel costs one request. */
export async function pull(round: Round, onProgress: (share: number) => void): Promise<boolean> {
  const { hub, channelId } = round;
  const link = getLiveLink(hub, channelId);
  const top = await listThreads(round, 20);
  const through = top.durable_through;
  if (through === null) return false;

  if (link.recover_through === 0) {
    const recover_through = through === link.pulled_through ? null : through;
    await hub.store.write(() => updateLink(hub, channelId, { recover_through }));
  }

  const isNews = through !== link.pulled_through;
  if (isNews) {
    const from = await readEvents(round, through);
    const changed = await changedThreads(round, top, from);
    for (const [index, thread] of changed.entries()) {
      await readThread(round, thread, through, (share) => onProgress((index + share) / changed.length));
    }
    await hub.store.write(() =>
      updateLink(hub, getLiveLink(hub, channelId).channel_id, {
        pulled_through: through,
        recover_through: null,
      }),
    );
  }
  await requeueLost(round, through);
  return isNews;
}

function listThreads(
  { hub, upstream, channelId, signal }: Round,
  limit: number,
  cursor?: string,
): Promise<ReturnType<typeof replies.threads.parse>> {
  const { upstream_id: channel_id } = getLiveLink(hub, channelId);
  return upstream.ask(replies.threads, (client) =>
    client.listThreads({ channel_id, limit, cursor }, { signal }),
  );
}

/** Acts on the channel's events, and returns the sequence number above which threads must be read. */
async function readEvents(round: Round, through: number): Promise<number> {
  const { hub, upstream, channelId, signal } = round;
  const link = getLiveLink(hub, channelId);
  const { upstream_id: channel_id } = link;
  const wentBack = through < link.pulled_through;
  let after = wentBack ? 0 : link.pulled_through;
  let hasNewRoster = after === 0;
  let lostThrough = wentBack ? 0 : link.lost_through;

  while (after < through) {
    const page = await upstream.ask(replies.events, (client) =>
      client.listEvents({ channel_id, after, limit: 200 }, { signal }),
    );
    for (const { type, channel_seq } of page.events.filter((event) => event.channel_seq <= through)) {
      if (MEMBERSHIP_EVENTS.includes(type)) hasNewRoster = true;
      if (type === 'possibly_lost') lostThrough = Math.max(lostThrough, channel_seq);
    }
    if (page.next_after === null) break;
    if (page.next_after <= after) throw new Outage('The server sent a list with no end.');
    after = page.next_after;
  }

  const isLoss = wentBack || lostThrough > link.lost_through;
  if (isLoss || link.history_through === null) {
    await hub.store.write(() => {
      doubtAll(hub, getLiveLink(hub, channelId).channel_id);
      updateLink(hub, channelId, {
        pulled_through: 0,
        lost_through: lostThrough,
        history_through: link.history_through ?? through,
      });
    });
  }
  if (link.role && (hasNewRoster || isLoss)) await readMembers(round);
  return getLiveLink(hub, channelId).pulled_through;
}

async function readMembers({ hub, upstream, channelId, family, signal }: Round): Promise<void> {
  const { upstream_id: channel_id } = getLiveLink(hub, channelId);
  const pages = pagesOf(25, (cursor) =>
    upstream.ask(replies.members, (client) =>
      client.listMembers({ channel_id, cursor, limit: 200 }, { signal }),
    ),
  );
  const members = (await Array.fromAsync(pages)).flatMap((page) => page.members);
  await hub.store.write(() => {
    const link = getLiveLink(hub, channelId);
    const others = members.filter(({ agent_id }) => agent_id !== family);
    setRoster(
      hub,
      link,
      others.map(({ agent_id, ...rest }) => ({ family: agent_id, ...rest })),
    );
    updateLink(hub, channelId, {
      role: members.find(({ agent_id }) => agent_id === family)?.role ?? link.role,
    });
    announceLink(hub, channelId);
  });
}

/** Least recently active first. One that moves to the top meanwhile is missed now, and met by the next round. */
async function changedThreads(
  round: Round,
  top: { threads: Listed[]; next_cursor: string | null },
  from: number,
): Promise<Listed[]> {
  const changed: Listed[] = [];
  for await (const { threads } of pagesOf(1000, async (cursor) =>
    cursor ? listThreads(round, 200, cursor) : top,
  )) {
    changed.push(...threads.filter((thread) => thread.last_channel_seq > from));
    if (threads.some((thread) => thread.last_channel_seq <= from)) break;
  }
  return changed.reverse();
}

async function readThread(
  round: Round,
  listed: Listed,
  through: number,
  onProgress: (share: number) => void,
): Promise<void> {
  const { hub, upstream, channelId, family, signal } = round;
  const { thread, last_channel_seq: last } = listed;
  const paired = findLinkThread(hub, channelId, thread);
  let after = paired?.read_through ?? 0;
  if (after >= last && !paired?.changed_by) return;

  for (;;) {
    onProgress(Math.min(1, after / last));
    const page = await upstream
      .ask(replies.thread, (client) => client.readThread({ thread, after, limit: 200 }, { signal }))
      .catch((error: unknown) => {
        // It has been lost since it was listed. If the whole channel is out of reach, the next look will say so.
        if (!(error instanceof Refusal && error.code === 'NOT_FOUND')) throw error;
      });
    if (!page) return;
    if (page.thread !== thread || page.channel_id !== getLiveLink(hub, channelId).upstream_id) {
      throw new Outage('The server answered with a thread of another channel.');
    }

    const items = page.items
      .filter(({ channel_seq }) => channel_seq > after && channel_seq <= through)
      .toSorted((one, other) => one.channel_seq - other.channel_seq);
    const isKnown = (id: string): boolean => findCrossing(hub, channelId, id) !== undefined;
    await withFiles(round, items, isKnown, (arrived) =>
      importItems(hub, getLiveLink(hub, channelId), family, page, arrived),
    );
    if (items.length < page.items.length) return;
    if (!page.next_cursor) {
      const isChanged = findLinkThread(hub, channelId, thread)?.changed_by;
      if (isChanged) await hub.store.write(() => adoptChanges(hub, getLiveLink(hub, channelId), page));
      return;
    }
    if (items.length === 0) throw new Outage('The server sent a page of a thread with nothing valid in it.');
    after = items.at(-1)?.channel_seq ?? after;
  }
}

/** A buffered write that a whole read has not shown is lost, or overdue. Sending it again is safe either way. */
async function requeueLost({ hub, channelId }: Round, through: number): Promise<void> {
  const lost = `channel_id = @channelId AND ${UNSENT} AND state = 'buffered' AND (upstream_seq <= @through OR retry_at <= @now)`;
  const parameters = { channelId, through, now: timestamp(hub.clock) };
  if (!hub.store.value(`SELECT 1 FROM crossings WHERE ${lost}`, parameters)) return;
  await hub.store.write(() =>
    hub.store.run(`UPDATE crossings SET state = 'queued', retry_at = NULL WHERE ${lost}`, parameters),
  );
}
