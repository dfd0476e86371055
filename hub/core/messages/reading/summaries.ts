import {
  MAX_UNREAD_COUNT,
  type ChannelSummary,
  type ThreadSummary,
} from '../../../contract/companion/reading.ts';
import { ApiError } from '../../../contract/errors.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import type { MemberCall } from '../../base/call.ts';
import { END } from '../../base/cursors.ts';
import { READABLE_CHANNELS, type Access } from '../../channels/access.ts';
import { describeChannel, pageOfChannels } from '../../channels/channels.ts';
import { liveLink } from '../../channels/linked/links.ts';
import { requireActive } from '../../channels/spaces/spaces.ts';
import { itemsBefore } from '../read.ts';
import { whereIs } from '../spaces/places.ts';
import { checkRoomTakes } from '../spaces/rooms.ts';
import {
  authorsOf,
  describeThread,
  getThread,
  pageOfThreads,
  readableThread,
  type Thread,
} from '../threads.ts';
import { readThrough } from './marks.ts';
import { PUT_AWAY } from './preferences.ts';
import { ATTENTION, countUnreadIn, UNREAD, unreadIn, type UnreadThread } from './unread.ts';

const MOST_UNREAD = 100;

export function listUnread(call: MemberCall): Output<'listUnread'> {
  const { hub, member } = call;
  const shown = `SELECT id FROM channels WHERE id IN (${READABLE_CHANNELS}) AND id NOT IN (${PUT_AWAY})`;
  const followed = hub.store.values<string>(
    `SELECT id FROM thread_marks INDEXED BY threads_followed CROSS JOIN threads ON id = thread_id
     WHERE member_id = @me AND attention = 'followed' AND +channel_id IN (${shown}) AND EXISTS (${UNREAD}) ORDER BY last_message_id DESC`,
    { me: member.id },
  );
  const latest = mostRecent(call, hub.store.values(shown, { me: member.id }));
  const unread = [...new Set([...followed, ...latest.map(({ id }) => id)])]
    .slice(0, MOST_UNREAD)
    .map((id) => getThread(hub, id));
  const anyMail = `SELECT 1 FROM threads CROSS JOIN thread_authors ON thread_id = id
                   WHERE channel_id IN (${READABLE_CHANNELS}) AND member_id <> @me`;
  return {
    threads: unread.map((thread) => summarise(call, thread)),
    has_had_mail: hub.store.value(anyMail, { me: member.id }) === 1,
  };
}

/** Each channel is asked for a few threads, and for more only while all that it gave are among the most recent. */
function mostRecent(call: MemberCall, channels: string[]): UnreadThread[] {
  const lists = new Map<string, UnreadThread[]>();
  let best: UnreadThread[] = [];
  for (let open = channels, depth = 2; open.length > 0; depth = Math.min(8 * depth, MOST_UNREAD)) {
    for (const id of open) lists.set(id, unreadIn(call, id, depth));
    best = [...lists.values()]
      .flat()
      .toSorted((one, other) => other.last_message_id - one.last_message_id)
      .slice(0, MOST_UNREAD);
    const bar = best[MOST_UNREAD - 1]?.last_message_id ?? 0;
    open = open.filter((id) => (lists.get(id)?.[depth - 1]?.last_message_id ?? 0) > bar);
  }
  return best;
}

export function summariseChannels(
  call: MemberCall,
  paging: Input<'listChannelSummaries'>,
): { channels: Omit<ChannelSummary, 'in_use'>[]; next_cursor: string | null } {
  const { rows, next_cursor } = pageOfChannels(call, paging);
  const putAway = call.hub.store.values<string>(PUT_AWAY, { me: call.member.id });
  const channels = rows.map((access) => ({
    ...describeChannel(access),
    can_post: access.canPost,
    put_away: putAway.includes(access.channel.id),
    is_linked: liveLink(call.hub, access.channel.id) !== undefined,
    space: access.space?.slug ?? null,
    unread_threads: countUnreadIn(call, access.channel.id),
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
