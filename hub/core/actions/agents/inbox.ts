import { noteHeard, updateSession } from '../../agents/seats/session.ts';
import { NO_NOTICE, updateWakeState } from '../../agents/wakes/state.ts';
import type { InboxMessage } from '../../../contract/companion/mail.ts';
import type { TaskNews } from '../../../contract/companion/task-news.ts';
import { invalid } from '../../../contract/errors.ts';
import { SECOND } from '../../../contract/limits.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import { unansweredBy } from '../../agents/mail/answers.ts';
import { countMail, moveFetchedMail, moveMail, moveMailWhere } from '../../agents/mail/deliveries.ts';
import { findNotice } from '../../agents/mail/hub-notices.ts';
import { PAGE, pageOfMessages } from '../../agents/mail/inbox-messages.ts';
import { forgetLastPost } from '../../agents/mail/last-posts.ts';
import { notStopped, stoppedAtEvent } from '../../agents/mail/loop-guard.ts';
import { threadNamed } from '../../agents/mail/names.ts';
import { ownSeat, requireOwnerOrSeat, type Seat } from '../../agents/seats/seats.ts';
import { mustPoll } from '../../agents/wakes/cadence.ts';
import { awaitMail } from '../../agents/wakes/listening.ts';
import { mailToWakeFor, clearNoticeIfNoMail } from '../../agents/wakes/notices.ts';
import { paused } from '../../agents/wakes/status.ts';
import { passWakeTest } from '../../agents/wakes/wake-tests.ts';
import type { MemberCall, TxCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import { END } from '../../base/cursors.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { lastEventId } from '../../base/log.ts';
import { commit } from '../../base/receipts.ts';
import { pendingInvitations } from '../../channels/invites/invites.ts';
import { authenticate } from '../../identity/credentials.ts';
import { handleOf } from '../../identity/members.ts';
import { fetchNews } from '../../work/tasks/news-records.ts';

type Inbox = Output<'fetchMail'>;

const SHORT_LIST = 5;

export async function fetchMail(call: MemberCall, { wait, lost_since }: Input<'fetchMail'>): Promise<Inbox> {
  const { hub } = call;
  if (lost_since) {
    const wasLost = `state = 'fetched' AND changed_at >= @lost_since`;
    await commit(call, (tx) => moveMailWhere(tx.hub, ownSeat(tx).id, 'stored', wasLost, { lost_since }));
  }
  if (wait !== undefined && !mailToWakeFor(hub, ownSeat(call), true)) {
    const isWoken = await awaitMail(call, wait);
    // Another conversation may have taken the seat meanwhile.
    authenticate(hub, call.token);
    if (!isWoken) return { ...emptyInbox(call), timed_out: true };
  }
  return commit(call, wait === undefined ? checkInbox : endWait);
}

function endWait(call: TxCall): Inbox {
  const { hub } = call;
  const seat = ownSeat(call);
  const now = timestamp(hub.clock);
  if (seat.harness === null) updateWakeState(hub, seat, { woken_at: now, wait_ended_at: now });
  return fetchInbox(call, seat);
}

/** A poll is what a wake is to other agents, so a pause holds it. The agent keeps its cadence, to learn of the resume. */
function checkInbox(call: TxCall): Inbox {
  const { hub } = call;
  const seat = noteHeard(hub, ownSeat(call));
  if (!mustPoll(hub, seat) || !paused(hub, seat)) return fetchInbox(call, seat);
  updateWakeState(hub, seat, { inbox_checked_at: timestamp(hub.clock), knows_cadence: 1 });
  return { ...emptyInbox(call), paused: true, next_look_at: nextPollAt(hub, seat) };
}

function nextPollAt(hub: Hub, seat: Seat): string | null {
  return mustPoll(hub, seat) ? timestamp(hub.clock, seat.cadence_seconds * SECOND) : null;
}

function emptyInbox({ hub, member }: MemberCall): Inbox {
  return {
    handle: member.handle,
    messages: [],
    tasks: [],
    notices: [],
    unfetched: countMail(hub, member.id, 'stored'),
    unfetched_threads: [],
    pending: countMail(hub, member.id, 'fetched'),
    invitations: [],
    notes: [],
    next_look_at: null,
    paused: false,
    timed_out: false,
  };
}

/** Fetches a page of new mail. The seat is told how much more there is, and is reminded only if it leaves that unfetched. */
function fetchInbox(call: TxCall, seat: Seat): Inbox {
  const { hub } = call;
  passWakeTest(hub, seat);
  ackInvitations(hub, seat);

  const stored = oldest(hub, seat, 'stored');
  // A notice needs no answer, so it is cleared as it is fetched.
  const notices = foundBy(stored, (id) => findNotice(hub, id));
  moveMail(hub, seat.id, [...notices.keys()], 'acked');
  const unfetched = stored.filter((id) => !notices.has(id));
  const [old, oldNews] = pageOfMail(call, oldest(hub, seat, 'fetched'));
  const [fresh, freshNews] = pageOfMail(call, unfetched);
  markFetched(hub, seat, [...fresh.keys(), ...freshNews.keys()]);

  const inbox: Inbox = {
    ...emptyInbox(call),
    messages: [...old, ...fresh].map(([id, message]) => ({ ...message, new: fresh.has(id) })),
    tasks: [...oldNews, ...freshNews].map(([id, news]) => ({ ...news, new: freshNews.has(id) })),
    notices: [...notices.values()],
    unfetched_threads: busiestThreads(hub, seat),
    invitations: pendingInvitations(hub, seat.id, SHORT_LIST).map((invitation) => ({
      ...invitation,
      from: handleOf(hub, invitation.invited_by),
    })),
    notes: seat.note ? [seat.note] : [],
    next_look_at: nextPollAt(hub, seat),
  };
  const [now, end] = [timestamp(hub.clock), lastEventId(hub)];
  const checked = { inbox_checked_at: now, checked_at_event: end, told_at: now, reported_through: end };
  updateWakeState(hub, seat, {
    ...NO_NOTICE,
    ...checked,
    test_requested: 0,
    knows_cadence: inbox.next_look_at ? 1 : 0,
  });
  updateSession(hub, seat, { note: null });
  return inbox;
}

/** An invitation's delivery only serves to wake the seat. */
function ackInvitations(hub: TxHub, seat: Seat): void {
  const sql = `SELECT event_id FROM deliveries INDEXED BY deliveries_of_invitations
    WHERE seat_id = ? AND thread_id IS NULL AND state = 'stored'`;
  moveMail(hub, seat.id, hub.store.values(sql, seat.id), 'acked');
}

function foundBy<Item>(ids: number[], find: (id: number) => Item | undefined): Map<number, Item> {
  const items = new Map<number, Item>();
  for (const id of ids) {
    const item = find(id);
    if (item) items.set(id, item);
  }
  return items;
}

function pageOfMail(
  call: TxCall,
  ids: number[],
): [Map<number, InboxMessage>, Map<number, Omit<TaskNews, 'new'>>] {
  const news = foundBy(ids, (id) => fetchNews(call, id));
  const messageIds = ids.filter((id) => !news.has(id));
  return [pageOfMessages(call, messageIds), news];
}

function oldest(hub: Hub, seat: Seat, state: 'stored' | 'fetched'): number[] {
  const sql = `SELECT event_id FROM deliveries WHERE seat_id = ? AND state = ? AND ${notStopped('deliveries')} ORDER BY event_id LIMIT ?`;
  return hub.store.values(sql, seat.id, state, PAGE.messages);
}

function markFetched(hub: TxHub, seat: Seat, eventIds: number[]): number {
  const count = moveMail(hub, seat.id, eventIds, 'fetched');
  // After new mail, the same words are a new answer.
  if (count > 0) forgetLastPost(hub, seat.id);
  return count;
}

function busiestThreads(hub: Hub, seat: Seat): Inbox['unfetched_threads'] {
  return hub.store.all(
    `SELECT thread_id AS thread, title, count FROM mail_counts c INDEXED BY mail_counts_by_size CROSS JOIN threads ON id = thread_id
     WHERE seat_id = ? AND c.state = 'stored' AND ${notStopped('c')} ORDER BY count DESC LIMIT ${SHORT_LIST}`,
    seat.id,
  );
}

const CURRENT = `SELECT e.id FROM events e JOIN messages m ON m.id = e.id WHERE e.thread_id = ? AND +e.id <= ? AND superseded_by IS NULL`;
const FORWARD = `${CURRENT} AND channel_seq > ? ORDER BY channel_seq LIMIT ?`;
const BACKWARD = `${CURRENT} AND channel_seq < ? ORDER BY channel_seq DESC LIMIT ?`;

export function fetchThread(call: TxCall, input: Input<'fetchThread'>): Output<'fetchThread'> {
  const { hub } = call;
  const { after, before = END } = input;
  if (after !== undefined && before !== END) throw invalid('after', 'cannot be given with before');
  const seat = requireOwnerOrSeat(call);
  const { thread, access } = threadNamed(call, input.thread);
  const stoppedAt = seat && stoppedAtEvent(hub, thread.id);
  const ids = hub.store.values<number>(
    after === undefined ? BACKWARD : FORWARD,
    thread.id,
    stoppedAt ?? END,
    after ?? before,
    PAGE.messages,
  );
  const page = pageOfMessages(call, ids);
  if (seat && markFetched(hub, seat, [...page.keys()]) > 0) clearNoticeIfNoMail(hub, seat);

  const messages = [...page.values()].toSorted((one, other) => one.channel_seq - other.channel_seq);
  const beyond = (sql: string, seq: number | undefined): number | null =>
    seq !== undefined && hub.store.value(sql, thread.id, stoppedAt ?? END, seq, 1) ? seq : null;
  return {
    thread: thread.id,
    title: thread.title,
    state: thread.state,
    stopped: stoppedAt !== undefined,
    channel_id: thread.channel_id,
    channel_name: access.channel.name,
    messages,
    earlier: beyond(BACKWARD, messages[0]?.channel_seq),
    later: beyond(FORWARD, messages.at(-1)?.channel_seq),
  };
}

export function ackMail(call: TxCall, input: Input<'ackMail'>): Output<'ackMail'> {
  const { hub } = call;
  const { id } = noteHeard(hub, ownSeat(call));
  const threadId = input.thread && threadNamed(call, input.thread).thread.id;
  const acked = moveFetchedMail(hub, id, 'acked', threadId);
  return { acked, unfetched: countMail(hub, id, 'stored'), unanswered: unansweredBy(hub, id, threadId) };
}
