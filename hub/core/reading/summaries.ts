import { MAX_UNREAD_COUNT, type ThreadSummary } from '../../contract/companion/reading.ts';
import { ApiError } from '../../contract/errors.ts';
import type { Input, Output } from '../../contract/operations.ts';
import type { MemberCall } from '../call.ts';
import { READABLE_CHANNELS, type Access } from '../channels/access.ts';
import { describeChannel, pageOfChannels } from '../channels/channels.ts';
import { END } from '../cursors.ts';
import { liveLink } from '../links/links.ts';
import { itemsBefore } from '../messages/read.ts';
import {
  authorsOf,
  describeThread,
  pageOfThreads,
  readableThread,
  type Thread,
} from '../messages/threads.ts';
import { requireActive } from '../spaces/authority.ts';
import { whereIs } from '../spaces/messages.ts';
import { checkRoomTakes } from '../spaces/rooms.ts';
import { readThrough } from './marks.ts';
import { ATTENTION, PUT_AWAY } from './preferences.ts';

const MOST_UNREAD = 100;

/** SQL: the messages of others, in the row of `threads`, above the read mark of `@me`. */
const UNREAD = `
  SELECT 1 FROM events e
  WHERE e.thread_id = threads.id AND e.type = 'message_posted' AND e.actor_id <> @me
    AND e.channel_seq > coalesce((SELECT read_seq FROM thread_marks WHERE member_id = @me AND thread_id = threads.id), 0)`;

export function listUnread(call: MemberCall): Output<'listUnread'> {
  const { hub, member } = call;
  const unread = hub.store.all<Thread>(
    `SELECT * FROM threads
     WHERE channel_id IN (${READABLE_CHANNELS}) AND channel_id NOT IN (${PUT_AWAY})
       AND ${ATTENTION} <> 'muted' AND EXISTS (${UNREAD})
     ORDER BY ${ATTENTION} = 'followed' DESC, last_message_id DESC LIMIT ${MOST_UNREAD}`,
    { me: member.id },
  );
  const anyMail = `SELECT 1 FROM threads CROSS JOIN thread_authors ON thread_id = id
                   WHERE channel_id IN (${READABLE_CHANNELS}) AND member_id <> @me`;
  return {
    threads: unread.map((thread) => summarise(call, thread)),
    has_had_mail: hub.store.value(anyMail, { me: member.id }) === 1,
  };
}

export function listChannelSummaries(
  call: MemberCall,
  paging: Input<'listChannelSummaries'>,
): Output<'listChannelSummaries'> {
  const { rows, next_cursor } = pageOfChannels(call, paging);
  const putAway = call.hub.store.values<string>(PUT_AWAY, { me: call.member.id });
  const channels = rows.map((access) => ({
    ...describeChannel(access),
    can_post: access.canPost,
    put_away: putAway.includes(access.channel.id),
    is_linked: liveLink(call.hub, access.channel.id) !== undefined,
    space: access.space?.slug ?? null,
    unread_threads:
      call.hub.store.value<number>(
        `SELECT count(*) FROM (SELECT 1 FROM threads WHERE channel_id = @channel
                                 AND ${ATTENTION} <> 'muted' AND EXISTS (${UNREAD})
                               ORDER BY last_seq DESC LIMIT ${MAX_UNREAD_COUNT})`,
        { me: call.member.id, channel: access.channel.id },
      ) ?? 0,
  }));
  return { channels, next_cursor };
}

export function listThreadSummaries(
  call: MemberCall,
  input: Input<'listThreadSummaries'>,
): Output<'listThreadSummaries'> {
  const { rows, next_cursor } = pageOfThreads(call, input);
  return { threads: rows.map((thread) => summarise(call, thread)), next_cursor };
}

export function readThreadEnd(call: MemberCall, input: Input<'readThreadEnd'>): Output<'readThreadEnd'> {
  const { thread, access } = readableThread(call, input.thread);
  const items = itemsBefore(call, thread, input.before ?? END, input.limit + 1);
  return {
    ...describeThread(thread),
    channel_id: thread.channel_id,
    channel_name: access.channel.name,
    can_post: access.canPost,
    read_through: readThrough(call, thread.id),
    attention: attentionTo(call, thread),
    ...inSpace(call, thread, access),
    has_earlier: items.length > input.limit,
    items: items.slice(-input.limit),
  };
}

function inSpace(
  call: MemberCall,
  { id, kind }: Thread,
  { space }: Access,
): Pick<Output<'readThreadEnd'>, 'kind' | 'task' | 'closed_because'> {
  const { room, task } = whereIs(call.hub, id);
  const place = { kind, task: space && task ? { space: space.slug, id: task } : null };
  try {
    if (space) requireActive(space);
    if (room) checkRoomTakes(call, room);
    return { ...place, closed_because: null };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { ...place, closed_because: error.message };
  }
}

function attentionTo({ hub, member }: MemberCall, { id }: Thread): ThreadSummary['attention'] {
  return (
    hub.store.value(`SELECT ${ATTENTION} FROM threads WHERE id = @id`, { id, me: member.id }) ?? 'normal'
  );
}

type Preview = Pick<ThreadSummary, 'channel_name' | 'last_author' | 'last_at' | 'excerpt' | 'unread'>;

function summarise(call: MemberCall, thread: Thread): ThreadSummary {
  const { hub, member } = call;
  const preview = hub.store.get<Preview>(
    `SELECT channels.name AS channel_name, last.actor_id AS last_author, last.created_at AS last_at,
            substr(m.body, 1, 200) AS excerpt, (SELECT count(*) FROM (${UNREAD} LIMIT ${MAX_UNREAD_COUNT})) AS unread
     FROM threads
       JOIN channels ON channels.id = threads.channel_id
       JOIN events last ON last.id = threads.last_message_id
       JOIN messages m ON m.id = last.id
     WHERE threads.id = @thread`,
    { me: member.id, thread: thread.id },
  ) as Preview;
  return {
    ...describeThread(thread),
    ...preview,
    channel_id: thread.channel_id,
    last_channel_seq: thread.last_seq,
    attention: attentionTo(call, thread),
    authors: authorsOf(hub, thread.id),
  };
}
