import { MINUTE, SECOND } from '../contract/limits.ts';
import { timestamp } from '../core/clock.ts';
import { pairThread } from '../core/links/importing.ts';
import { announceLink, getLiveLink } from '../core/links/links.ts';
import { headsOfLines, moveCrossing, nextInLine, type Crossing } from '../core/links/outbox.ts';
import type { Round } from './round.ts';
import { hasFiles, send, type Sent } from './sending.ts';
import { Refusal, waitFor } from './transport.ts';

/** A buffered write that no read has shown by then is sent again. */
const BUFFER_PATIENCE = 10 * SECOND;

const MOST_TRIES = 3;

/** The message may be there already: its id is known, but it was sent differently or over 48 hours ago. A read will tell. */
const CONFLICTS = ['MESSAGE_CHANGED', 'MESSAGE_ID_CONFLICT'];

/** Uploading under a new key mends these. */
const STALE_FILES = [
  'ATTACHMENT_UNAVAILABLE',
  'ATTACHMENT_EXPIRED',
  'ATTACHMENT_CHANGED',
  'ATTACHMENT_REMOVED',
  'IDEMPOTENCY_KEY_EXPIRED',
];

/** The most that are sent between two looks at what has come in. */
const TURN = 200;

/** Sends what is due, in each thread's order. Returns whether it sent anything, or found out that it has to read first. */
export async function push(round: Round): Promise<boolean> {
  const { hub, channelId } = round;
  const isDue = (crossing?: Crossing): crossing is Crossing =>
    crossing?.state === 'queued' && (crossing.retry_at ?? '') <= timestamp(hub.clock);
  let count = 0;
  for (const head of headsOfLines(hub, channelId)) {
    for (let next: Crossing | undefined = head; isDue(next); next = nextInLine(hub, head)) {
      if (count++ === TURN) return true;
      const crossing = next;
      const outcome = await send(round, crossing).catch((error: unknown) => {
        if (error instanceof Refusal) return error;
        throw error;
      });
      const changes =
        outcome instanceof Refusal ? afterRefusal(round, crossing, outcome) : afterSuccess(round, outcome);
      await hub.store.write(() => {
        getLiveLink(hub, channelId);
        moveCrossing(hub, crossing, changes);
        if (!(outcome instanceof Refusal)) {
          // A thread whose opening is only buffered may vanish, so a read pairs that one.
          if (outcome.opened && outcome.isDurable)
            pairThread(hub, channelId, crossing.thread_id, outcome.opened);
        } else if (outcome.code === 'NOT_FOUND') {
          // The thread is gone upstream, and its next message opens it again.
          hub.store.run('DELETE FROM link_threads WHERE thread_id = ?', crossing.thread_id);
        }
        announceLink(hub, channelId);
      });
    }
  }
  return count > 0;
}

function afterSuccess({ hub }: Round, { isDurable, seq }: Sent): Partial<Crossing> {
  return isDurable
    ? { state: 'sent', upstream_seq: seq }
    : { state: 'buffered', upstream_seq: seq, retry_at: timestamp(hub.clock, BUFFER_PATIENCE) };
}

/** Throws a refusal that is not about this one message. */
function afterRefusal({ hub }: Round, crossing: Crossing, refusal: Refusal): Partial<Crossing> {
  const { code, message: reason, until, retryable, status } = refusal;
  // Files have budgets of their own, by the day, which must not hold up other threads.
  if (code === 'RATE_LIMITED' && hasFiles(hub, crossing)) {
    return { retry_at: timestamp(hub.clock, waitFor(hub.clock(), until, MINUTE)), reason };
  }
  if (retryable || status === 401 || status === 503) throw refusal;

  const tries = crossing.tries + 1;
  if (tries <= MOST_TRIES && STALE_FILES.includes(code)) return { tries };
  // If the channel has gone and not just the thread, the read will show that too.
  if (tries <= MOST_TRIES && [...CONFLICTS, 'NOT_FOUND'].includes(code))
    return { state: 'buffered', upstream_seq: 0, tries };
  return { state: 'refused', reason };
}
