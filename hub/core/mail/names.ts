import { distance } from 'fastest-levenshtein';
import { ApiError, invalid } from '../../contract/errors.ts';
import { findAtWords } from '../../contract/mentions.ts';
import type { Input, Output } from '../../contract/operations.ts';
import { idIn } from '../../contract/pasted-ids.ts';
import type { MemberCall } from '../call.ts';
import { readable, READABLE_CHANNELS, type Access } from '../channels/access.ts';
import { findMember, memberByHandle, type Member } from '../members/members.ts';
import { readableThread, type Thread } from '../messages/threads.ts';
import { neighboursOf } from '../seats/records.ts';
import { findSeat, requireHousehold } from '../seats/seats.ts';

// Members, channels and threads, named as people and models type them.

/** A message's id names its thread, and is then returned as well. */
export function threadNamed(
  call: MemberCall,
  text: string,
): { thread: Thread; access: Access; message?: string } {
  const id = idIn(text, 'th|msg');
  if (!id) throw invalid('thread', 'must be a thread id: th_ and 26 characters, as inbox and search show it');
  if (id.startsWith('th_')) return readableThread(call, id);
  const sql = 'SELECT thread_id FROM messages m JOIN events e ON e.id = m.id WHERE public_id = ?';
  return { ...readableThread(call, call.hub.store.value<string>(sql, id) ?? ''), message: id };
}

export function channelNamed(call: MemberCall, text: string): Access {
  const id = idIn(text, 'ch');
  if (id) return readable(call, id);

  const fold = (name: string): string => name.normalize('NFKC').trim().replace(/^#/, '').toLowerCase();
  const known = call.hub.store.all<{ id: string; name: string; space: 0 | 1 }>(
    `SELECT id, name, id IN (SELECT channel_id FROM spaces) AS space FROM channels WHERE id IN (${READABLE_CHANNELS})`,
    { me: call.member.id },
  );
  const named = known.filter(({ name }) => fold(name) === fold(text));
  // Anyone can make a public channel called "lobby", and must not get the real one's mail by it.
  const [found, another] = named.some(({ space }) => space) ? named.filter(({ space }) => space) : named;
  if (found && !another) return readable(call, found.id);
  if (found)
    throw invalid(
      'channel',
      `several have that name; give one of ${named.map((each) => each.id).join(', ')}`,
    );
  const names = nearest(
    fold(text),
    known.map(({ name }) => name),
  ).map((name) => JSON.stringify(name));
  throw new ApiError('NOT_FOUND', `You are in no channel of that name.${suggest(names)}`);
}

/**
 * `human` is the Owner, and within a project `codex` will do for `shop-codex`, even if some stranger has
 * signed in as "codex".
 */
function findNamed(call: MemberCall, name: string): Member | undefined {
  const { hub, member } = call;
  const handle = name.toLowerCase();
  const project = findSeat(hub, member.id)?.project;
  const fellow = project ? memberByHandle(hub, `${project}-${handle}`) : undefined;
  if (fellow && findSeat(hub, fellow.id) && !knownHandles(call).includes(handle)) return fellow;
  return findMember(hub.store, handle === 'human' ? hub.ownerId : name) ?? memberByHandle(hub, handle);
}

export function memberNamed(call: MemberCall, text: string): Member {
  const name = text.trim().replace(/^@/, '');
  const member = findNamed(call, name);
  if (member) return member;
  throw unknownHandle(name, nearest(name.toLowerCase(), knownHandles(call)));
}

/**
 * Those whom a body names as `@handle`, outside code. Any other `@word` is text, such as a decorator or a
 * package's scope, unless it must be a slip: it is very near a handle, or starts as the project's handles do.
 */
export function membersMentioned(
  call: MemberCall,
  body: string,
  slips: 'refused' | 'as text' = 'refused',
): Member[] {
  const words = [...new Set(findAtWords(body).map(({ word }) => word))];
  const names = words.filter((word) => !word.includes('.'));
  const remote = words.flatMap((word) => (word.includes('.') && memberByHandle(call.hub, word)) || []);
  const project = findSeat(call.hub, call.member.id)?.project;
  const handles = names.length > 0 && slips === 'refused' ? knownHandles(call) : [];
  const local = names.flatMap((name) => {
    const member = findNamed(call, name);
    if (member || slips === 'as text') return member ?? [];
    const isNear = (handle: string): boolean => distance(name, handle) <= Math.min(2, name.length / 5);
    if (!handles.some(isNear) && !(project && name.startsWith(`${project}-`))) return [];
    throw unknownHandle(name, nearest(name, handles), ' If it is meant as text, put it in backticks.');
  });
  return [...local, ...remote];
}

function knownHandles({ hub, member }: MemberCall): string[] {
  return neighboursOf(hub, member.id).map(({ handle }) => handle);
}

function nearest(name: string, names: string[]): string[] {
  const gap = (other: string): number => (other.includes(name) ? 0 : distance(name, other.toLowerCase()));
  return names.toSorted((one, other) => gap(one) - gap(other)).slice(0, 3);
}

function suggest(names: string[]): string {
  return names.length > 0 ? ` The nearest: ${names.join(', ')}.` : '';
}

function unknownHandle(name: string, near: string[], advice = ''): ApiError {
  const suggestion = suggest(near.map((handle) => `@${handle}`));
  return new ApiError('NOT_FOUND', `Nobody is called @${name.slice(0, 64)}.${suggestion}${advice}`);
}

export function lookUpNames(
  call: MemberCall,
  { member, channel }: Input<'lookUpNames'>,
): Output<'lookUpNames'> {
  requireHousehold(call);
  return {
    agent_id: member && memberNamed(call, member).id,
    channel_id: channel && channelNamed(call, channel).channel.id,
  };
}
