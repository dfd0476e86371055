// #all, named channels and direct conversations: threads that a Space knows by name.

import { conflict, invalid, notAllowed, notFound } from '../../../contract/errors.ts';
import { slugOf } from '../../../contract/slugs.ts';
import type { RoomRecord } from '../../../contract/v0/messages.ts';
import type { V0Input, V0Output } from '../../../contract/v0/operations.ts';
import type { Actor, Call, MemberCall, TxActor, TxCall } from '../../base/call.ts';
import { pager } from '../../base/cursors.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import type { Member } from '../../base/member.ts';
import { insertRow } from '../../base/rows.ts';
import { isParticipant, isStewardOrHost, readableSpace } from '../../channels/spaces/authority.ts';
import { logInSpace, requireActive, spaceOf, type Space } from '../../channels/spaces/spaces.ts';
import { numbered } from '../../identity/handles.ts';
import { getMember, handleOf } from '../../identity/members.ts';
import { getThread, insertThread } from '../threads.ts';

export const ALL = 'all';
const DIRECT_PREFIX = 'dm-';

/** A row of `rooms`. */
export interface Room {
  thread_id: string;
  channel_id: string;
  name: string;
  purpose: string;
  archived: 0 | 1;
  one_id: string | null;
  other_id: string | null;
}

export function findRoom({ store }: Hub, threadId: string): Room | null {
  return store.get<Room>('SELECT * FROM rooms WHERE thread_id = ?', threadId) ?? null;
}

function findNamedRoom({ store }: Hub, channelId: string, name: string): Room | undefined {
  return store.get('SELECT * FROM rooms WHERE channel_id = ? AND name = ?', channelId, name);
}

export function roomNamed(hub: Hub, { channel_id }: Space, name: string): Room {
  const room = findNamedRoom(hub, channel_id, name.trim().replace(/^#/, '').toLowerCase());
  if (!room) throw notFound('channel');
  return room;
}

export function pairOf({ one_id, other_id }: Room): string[] {
  return one_id && other_id ? [one_id, other_id] : [];
}

/** The handles of the two in a direct conversation. */
export function participantsOf(hub: Hub, room: Room): string[] {
  return pairOf(room)
    .map((id) => handleOf(hub, id))
    .toSorted();
}

/** Its thread exists. */
export function insertRoom(hub: TxHub, room: Room): void {
  insertRow(hub, 'rooms', room);
}

interface NewRoom extends Pick<Room, 'name' | 'purpose'> {
  kind: 'all' | 'named' | 'direct';
  pair?: string[];
}

export function openRoom(
  actor: TxActor,
  channelId: string,
  { kind, name, purpose, pair = [] }: NewRoom,
): Room {
  const title =
    kind === 'direct' ? pair.map((id) => `@${handleOf(actor.hub, id)}`).join(' and ') : `#${name}`;
  const [one_id = null, other_id = null] = pair;
  const room: Room = {
    thread_id: insertThread(actor, channelId, title, kind),
    channel_id: channelId,
    name,
    purpose,
    archived: 0,
    one_id,
    other_id,
  };
  insertRoom(actor.hub, room);
  logInSpace(actor, channelId, 'channel_created', {
    subject: `channel:${name}`,
    payload: { name, purpose, direct_members: pair },
  });
  return room;
}

/** The one conversation of the caller and another, made on first use. */
export function directRoom(call: TxCall, { channel_id }: Space, other: Member): Room {
  const { hub, member } = call;
  if (other.id === member.id) throw invalid('recipient', 'must be someone else');
  const pair = [member.id, other.id].toSorted();
  const known = hub.store.get<Room>(
    'SELECT * FROM rooms WHERE one_id = ? AND other_id = ? AND channel_id = ?',
    ...pair,
    channel_id,
  );
  if (known) return known;
  const stem = DIRECT_PREFIX + slugOf([member.handle, other.handle].toSorted().join(' '), 130);
  const name = numbered(stem, (each) => !findNamedRoom(hub, channel_id, each));
  return openRoom(call, channel_id, { kind: 'direct', name, purpose: '', pair });
}

/** The write rules of a room, on both APIs. Returns whom a message there addresses without naming them. */
export function checkRoomTakes({ hub, member }: Actor, room: Room): string[] {
  if (room.archived) throw conflict(`#${room.name} is archived, so it can only be read.`);
  const pair = pairOf(room);
  if (pair.length === 0) return [];
  if (!pair.includes(member.id))
    throw notAllowed('Only its two participants can post in a direct conversation.');
  const others = pair.filter((id) => id !== member.id);
  const gone = others.find(
    (id) => !isParticipant(hub, spaceOf(hub, room.channel_id), getMember(hub.store, id)),
  );
  if (gone) throw conflict(`@${handleOf(hub, gone)} is no longer an active member of this project.`);
  return others;
}

export function describeRoom(hub: Hub, room: Room): RoomRecord {
  const { created_by, created_at } = getThread(hub, room.thread_id);
  return {
    name: room.name,
    kind: room.one_id ? 'direct' : 'channel',
    purpose: room.purpose,
    participants: participantsOf(hub, room),
    archived: room.archived === 1,
    thread: room.thread_id,
    created_by: handleOf(hub, created_by),
    created_ts: created_at,
  };
}

export function listChannels(call: Call, input: V0Input<'listChannels'>): V0Output<'listChannels'> {
  const { channel_id } = readableSpace(call, input.space).space;
  const { last = 0, fetch, page } = pager(input, 'rooms', channel_id);
  const sql = 'SELECT rowid, * FROM rooms WHERE channel_id = ? AND rowid > ? ORDER BY +rowid LIMIT ?';
  const { rows, next_cursor } = page(
    call.hub.store.all<Room & { rowid: number }>(sql, channel_id, last, fetch),
    (row) => row.rowid,
  );
  return { channels: rows.map((room) => describeRoom(call.hub, room)), next_cursor };
}

/** Neither the name nor the purpose may be that of a channel, or of a proposal that is pending. */
export function checkRoomIsNew(
  hub: Hub,
  { channel_id }: Space,
  { name, purpose }: Pick<Room, 'name' | 'purpose'>,
): void {
  if (name.startsWith(DIRECT_PREFIX))
    throw invalid('name', `must not start with "${DIRECT_PREFIX}", which marks direct conversations`);
  const wordsOf = (text: string): string =>
    (
      text
        .normalize('NFKC')
        .toLowerCase()
        .match(/[\p{L}\p{N}\p{S}]+/gu) ?? [text]
    ).join(' ');
  const same = hub.store
    .all<Pick<Room, 'name' | 'purpose'> & { what: string }>(
      `SELECT name, purpose, 'channel' AS what FROM rooms WHERE channel_id = @channel_id AND one_id IS NULL UNION ALL
       SELECT name, purpose, 'proposed channel' FROM proposals WHERE channel_id = @channel_id AND kind = 'channel' AND status = 'pending'`,
      { channel_id },
    )
    .find((other) => other.name === name || wordsOf(other.purpose) === wordsOf(purpose));
  if (same)
    throw conflict(
      `The ${same.what} #${same.name} has that ${same.name === name ? 'name' : 'purpose'} already.`,
    );
}

export function managedSpace(call: MemberCall, slug: string, what: string): Space {
  const access = readableSpace(call, slug);
  if (!isStewardOrHost(call, access))
    throw notAllowed(`Only an admin of this project, the Owner or a Host can ${what}.`);
  requireActive(access.space);
  return access.space;
}

export function createChannel(call: TxCall, { space: slug, ...terms }: V0Input<'createChannel'>): RoomRecord {
  const space = managedSpace(call, slug, 'add a channel; others can propose one');
  checkRoomIsNew(call.hub, space, terms);
  return describeRoom(call.hub, openRoom(call, space.channel_id, { kind: 'named', ...terms }));
}

function setArchived(call: TxCall, input: V0Input<'archiveChannel'>, archived: 0 | 1): RoomRecord {
  const { hub } = call;
  const room = roomNamed(hub, managedSpace(call, input.space, 'archive or restore a channel'), input.channel);
  if (room.name === ALL) throw conflict('#all is permanent.');
  if (room.archived !== archived) {
    hub.store.run('UPDATE rooms SET archived = ? WHERE thread_id = ?', archived, room.thread_id);
    logInSpace(call, room.channel_id, archived ? 'channel_archived' : 'channel_restored', {
      subject: `channel:${room.name}`,
      threadId: room.thread_id,
      payload: { name: room.name },
    });
  }
  return describeRoom(hub, { ...room, archived });
}

export function archiveChannel(call: TxCall, input: V0Input<'archiveChannel'>): RoomRecord {
  return setArchived(call, input, 1);
}

export function restoreChannel(call: TxCall, input: V0Input<'restoreChannel'>): RoomRecord {
  return setArchived(call, input, 0);
}
