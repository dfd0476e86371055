import type { CrossingRecord } from '../../contract/companion/links.ts';
import type { Actor } from '../call.ts';
import type { Hub } from '../hub.ts';
import { liveLink } from './links.ts';

/** A row of `crossings`; the schema says what each column holds. */
export interface Crossing {
  event_id: number;
  channel_id: string;
  thread_id: string;
  state: CrossingRecord['state'] | 'received';
  upstream_id: string | null;
  upstream_seq: number | null;
  tries: number;
  retry_at: string | null;
  reason: string | null;
}

/** SQL: whether the row of `crossings` is in the outbox. */
export const UNSENT = `state IN ('queued', 'buffered')`;

const ONLY_FOLLOWED = 'This channel is only followed, so nothing is sent.';

interface Departure {
  eventId: number;
  channelId: string;
  threadId: string;
  message?: string;
}

/** Inside the write of every post, retitling and resolving. What came from upstream never goes back. */
export function enqueue({ hub, member }: Actor, { eventId, channelId, threadId, message }: Departure): void {
  const link = member.server ? undefined : liveLink(hub, channelId);
  if (!link) return;
  const [state, reason] = link.role ? ['queued', null] : ['refused', ONLY_FOLLOWED];
  // Upstream may have used this id for a message that is here under another.
  const id = message && !findCrossing(hub, channelId, message) ? message : null;
  const sql =
    'INSERT INTO crossings (event_id, channel_id, thread_id, state, upstream_id, reason) VALUES (?, ?, ?, ?, ?, ?)';
  hub.store.run(sql, eventId, channelId, threadId, state, id, reason);
}

/** Inside a write. A thread opens upstream under its present title, so its retitlings stay here. */
export function enqueueHistory(hub: Hub, channelId: string): void {
  hub.store.run(
    `INSERT OR REPLACE INTO crossings (event_id, channel_id, thread_id, state, upstream_id)
     SELECT e.id, channel_id, thread_id, 'queued', public_id
     FROM events e JOIN members ON members.id = actor_id LEFT JOIN messages m ON m.id = e.id
     WHERE channel_id = ? AND channel_seq IS NOT NULL AND type IN ('message_posted', 'thread_resolved') AND server IS NULL`,
    channelId,
  );
}

export function findCrossing(hub: Hub, channelId: string, upstreamId: string): Crossing | undefined {
  return hub.store.get(
    'SELECT * FROM crossings WHERE channel_id = ? AND upstream_id = ?',
    channelId,
    upstreamId,
  );
}

/** The first of each thread's outbox, oldest first. The next one waits until upstream has this on its disk. */
export function headsOfLines(hub: Hub, channelId: string): Crossing[] {
  return hub.store.all(
    `SELECT * FROM crossings WHERE event_id IN (
       SELECT min(event_id) FROM crossings WHERE channel_id = ? AND ${UNSENT} GROUP BY thread_id) ORDER BY event_id`,
    channelId,
  );
}

export function nextInLine(hub: Hub, { channel_id, thread_id }: Crossing): Crossing | undefined {
  const sql = `SELECT * FROM crossings WHERE channel_id = ? AND thread_id = ? AND ${UNSENT} ORDER BY event_id`;
  return hub.store.get(sql, channel_id, thread_id);
}

/** Inside a write. */
export function moveCrossing(hub: Hub, crossing: Crossing, changes: Partial<Crossing>): void {
  hub.store.run(
    `UPDATE crossings SET state = @state, upstream_seq = @upstream_seq, tries = @tries, retry_at = @retry_at, reason = @reason
     WHERE event_id = @event_id`,
    { ...crossing, retry_at: null, reason: null, ...changes },
  );
}

/** Inside a write. */
export function refuseQueued(hub: Hub, channelId: string, reason: string): void {
  hub.store.run(
    `UPDATE crossings SET state = 'refused', reason = ? WHERE channel_id = ? AND ${UNSENT}`,
    reason,
    channelId,
  );
}

/** Inside a write. */
export function requeueRefused(hub: Hub, channelId: string): void {
  const sql = `UPDATE crossings SET state = 'queued', reason = NULL, retry_at = NULL, tries = 0 WHERE channel_id = ? AND state = 'refused'`;
  hub.store.run(sql, channelId);
}

export function hasUnsent(hub: Hub, channelId: string): boolean {
  return hub.store.value(`SELECT 1 FROM crossings WHERE channel_id = ? AND ${UNSENT}`, channelId) === 1;
}

export function countOutbox(hub: Hub, channelId: string): { queued: number; refused: number } {
  const count = (where: string): number =>
    hub.store.value(`SELECT count(*) FROM crossings WHERE channel_id = ? AND ${where}`, channelId) ?? 0;
  return { queued: count(UNSENT), refused: count(`state = 'refused'`) };
}

export function describeCrossing(hub: Hub, eventId: number): CrossingRecord | null {
  return (
    hub.store.get(
      `SELECT state, reason FROM crossings WHERE event_id = ? AND state <> 'received'`,
      eventId,
    ) ?? null
  );
}
