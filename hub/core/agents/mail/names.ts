import { presenceOf } from '../seats/session.ts';
import { ApiError, conflict, invalid } from '../../../contract/errors.ts';
import { findAtWords } from '../../../contract/mentions-by-handle.ts';
import { handlesMistypedAs, nearest } from '../../../contract/near-names.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import { idIn } from '../../../contract/pasted-ids.ts';
import type { MemberCall } from '../../base/call.ts';
import type { Member } from '../../base/member.ts';
import { readable, READABLE_CHANNELS, type Access } from '../../channels/access.ts';
import { isParticipant } from '../../channels/spaces/authority.ts';
import { channelOfSlug, type Space } from '../../channels/spaces/spaces.ts';
import { findMember, getMember, memberByHandle } from '../../identity/members.ts';
import { readableThread, type Thread } from '../../messages/threads.ts';
import { shortNameOf } from '../projects/projects.ts';
import { membersSharingChannels } from '../seats/records.ts';
import { findOwnProject, findSeat, requireOwnerOrSeat, seatsOf, type Seat } from '../seats/seats.ts';

// Members, channels and threads, named as people and models type them.

const MOST_TYPOS = 3;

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
  const bySlug = channelOfSlug(call.hub, fold(text));
  if (bySlug && known.some((each) => each.id === bySlug)) return readable(call, bySlug);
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

/** `human` is the Owner, and within the project `shop`, `reviewer` will do for `shop-reviewer`. */
function findNamed(call: MemberCall, name: string, threadId?: string): Member | undefined {
  const { hub } = call;
  const handle = name.toLowerCase();
  const inProject = findInProject(call, handle, threadId);
  if (inProject && !knownHandles(call).includes(handle)) return getMember(hub.store, inProject.id);
  return findMember(hub.store, handle === 'human' ? hub.ownerId : name) ?? memberByHandle(hub, handle);
}

/** A coding tool's name means its window that takes part in the thread, or else one that is open. */
function findInProject(call: MemberCall, name: string, threadId?: string): Seat | undefined {
  const { hub, member } = call;
  const project = findOwnProject(call);
  const id = project && memberByHandle(hub, `${project}-${name}`)?.id;
  const named = id && findSeat(hub, id);
  if (!named) return undefined;
  if (!named.harness || name !== shortNameOf(hub, named.harness)) return named;

  const others = seatsOf(hub, named.project, named.harness).filter(
    ({ id, presence }) => id !== member.id && presence !== 'retired',
  );
  const follows = 'SELECT 1 FROM follows WHERE thread_id = ? AND root_id = 0 AND conversation = ?';
  return (
    others.find(({ conversation }) => threadId && hub.store.value(follows, threadId, conversation)) ??
    others.find((seat) => presenceOf(hub, seat) === 'open') ??
    named
  );
}

export function memberNamed(call: MemberCall, text: string, threadId?: string): Member {
  const name = text.trim().replace(/^@/, '');
  const member = findNamed(call, name, threadId);
  if (member) return member;
  const near = nearest(name.toLowerCase(), knownHandles(call));
  throw new ApiError('NOT_FOUND', nobodyIsCalled(name, near));
}

interface Mentioned {
  members: Member[];
  /** For each word that names nobody but is very near a handle, a sentence that says so. */
  typos: string[];
}

/** Those whom a body names as `@handle`, outside code. Any other `@word` is text, such as a decorator or a package's scope. */
export function findMentioned(call: MemberCall, body: string, threadId?: string): Mentioned {
  const mentioned: Mentioned = { members: [], typos: [] };
  let handles: string[] | undefined;
  for (const word of new Set(findAtWords(body).map((each) => each.word))) {
    const member = findNamed(call, word, threadId);
    if (member) mentioned.members.push(member);
    else if (mentioned.typos.length < MOST_TYPOS) {
      handles ??= knownHandles(call);
      const near = handlesMistypedAs(word, handles);
      if (near.length > 0) mentioned.typos.push(nobodyIsCalled(word, near));
    }
  }
  return mentioned;
}

function knownHandles({ hub, member }: MemberCall): string[] {
  return membersSharingChannels(hub, member.id).map(({ handle }) => handle);
}

function suggest(names: string[]): string {
  return names.length > 0 ? ` The nearest: ${names.join(', ')}.` : '';
}

function nobodyIsCalled(name: string, near: string[]): string {
  return `Nobody is called @${name.slice(0, 64)}.${suggest(near.map((handle) => `@${handle}`))}`;
}

export function lookUpNames(
  call: MemberCall,
  { member, channel }: Input<'lookUpNames'>,
): Output<'lookUpNames'> {
  requireOwnerOrSeat(call);
  return {
    agent_id: member && memberNamed(call, member).id,
    channel_id: channel && channelNamed(call, channel).channel.id,
  };
}

export function participantNamed(call: MemberCall, space: Space, handle: string): Member {
  const member = memberNamed(call, handle);
  if (isParticipant(call.hub, space, member)) return member;
  throw conflict(`@${member.handle} is not an active member of the project ${space.slug}.`);
}
