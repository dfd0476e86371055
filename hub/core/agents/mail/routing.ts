import type { Addressing, Recipient } from '../../../contract/companion/mail.ts';
import { toWakeStatus } from '../../../contract/companion/wake-status-text.ts';
import { ApiError, invalid } from '../../../contract/errors.ts';
import type { ThreadKind } from '../../../contract/fields.ts';
import { MAX_RECIPIENTS } from '../../../contract/limits.ts';
import { findMentions } from '../../../contract/mentions.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import { distinct } from '../../../contract/selectors.ts';
import type { MemberCall } from '../../base/call.ts';
import type { Hub } from '../../base/hub.ts';
import type { Member } from '../../base/member.ts';
import { accessOf, findReadable, requireWriter, type Access } from '../../channels/access.ts';
import { liveLinks } from '../../channels/linked/links.ts';
import { findMember, getMember } from '../../identity/members.ts';
import { checkRoomTakes, findRoom } from '../../messages/spaces/rooms.ts';
import { rootOf } from '../../messages/storing.ts';
import { authorsOf } from '../../messages/threads.ts';
import { homeChannels } from '../projects/projects.ts';
import { isEarlierThread } from '../seats/earlier-threads.ts';
import { findOwnProject, findSeat, requireOwnerOrSeat } from '../seats/seats.ts';
import { wakeStatusOfMember } from '../wakes/status.ts';
import { seatCanReceive, seatsReached } from './delivering.ts';
import { hasSeparateExchanges } from './follows.ts';
import { channelNamed, findMentioned, memberNamed, threadNamed } from './names.ts';

/** Where a message goes, and whom it names. */
export interface Route {
  access: Access;
  threadId?: string;
  kind: ThreadKind;
  inReplyTo?: string;
  to: Member[];
  /** Those of them who were given in `to`. */
  addressed: Member[];
  /** What the sender should know about the body's mentions that reach nobody. */
  notes: string[];
}

/**
 * Refuses a recipient in `to` who would never see the message, so that nothing is "sent" in vain. A word in the body
 * only adds a recipient who is there already: it never chooses the channel, and never stops the post.
 */
export function routeOf(call: MemberCall, { thread, channel, project, to: names, body }: Addressing): Route {
  const { hub, member: author } = call;
  if (thread && channel) throw invalid('channel', 'cannot be given with thread');
  const found = thread ? threadNamed(call, thread) : undefined;
  const named = names
    .flatMap((list) => list.split(/[\s,;]+/).filter(Boolean))
    .map((name) => memberNamed(call, name, found?.thread.id));
  const addressed = named.filter(({ id }) => id !== author.id);
  if (named.length > 0 && addressed.length === 0) {
    throw invalid('to', `you are @${author.handle}, and your own posts are never mail for you`);
  }

  const access =
    found?.access ?? (channel ? channelNamed(call, channel) : homeChannelFor(call, addressed, project));
  requireWriter(access);
  const outsider = addressed.find((member) => !canRead(hub, member, access));
  if (outsider) throw cannotRead(hub, outsider, access);

  const everyone = new Map(addressed.map((member) => [member.id, member]));
  const { members: mentioned, typos } = findMentioned(call, body, found?.thread.id);
  const missed: string[] = [];
  for (const member of mentioned.filter(({ id }) => id !== author.id && !everyone.has(id))) {
    if (everyone.size < MAX_RECIPIENTS && canRead(hub, member, access)) everyone.set(member.id, member);
    else missed.push(`@${member.handle}`);
  }
  const to = [...everyone.values()];
  const notes = missed.length > 0 ? [...typos, notSentTo(missed)] : typos;
  if (!found) return { access, kind: 'plain', to, addressed, notes };

  const { id: threadId, kind } = found.thread;
  const room = kind === 'plain' ? null : findRoom(call.hub, threadId);
  const implied = room ? checkRoomTakes(call, room).filter((id) => !everyone.has(id)) : [];
  to.push(...implied.map((id) => getMember(call.hub.store, id)));
  const inReplyTo = found.message ?? (hasSeparateExchanges(kind) ? mailToAnswer(call, threadId) : undefined);
  return { access, threadId, kind, inReplyTo, to, addressed, notes };
}

function notSentTo(handles: string[]): string {
  return `The body names ${handles.slice(0, 10).join(', ')}, who did not get it: a mention reaches only those who are in this channel. If you meant to write to them, post a new thread that has them in "to".`;
}

/** A seat that names only #all or a named thread means the exchange that it last had mail from. */
function mailToAnswer({ hub, member }: MemberCall, threadId: string): string | undefined {
  return hub.store.value(
    `SELECT public_id FROM deliveries JOIN messages ON id = event_id WHERE seat_id = ? AND state = 'fetched' AND thread_id = ? ORDER BY event_id DESC`,
    member.id,
    threadId,
  );
}

function homeChannelFor(call: MemberCall, to: Member[], ownersProject = ''): Access {
  const hasAll = (each: Access): boolean => to.every((member) => canRead(call.hub, member, each));
  const [project, lobby] = homeChannels(call.hub, { project: findOwnProject(call) ?? ownersProject });
  const first = findReadable(call, project);
  if (first && hasAll(first)) return first;
  const second = findReadable(call, lobby);
  if (second && hasAll(second)) return second;
  // A remote member is reached in a linked channel, if there is just one that will do.
  const links = to.some(({ server }) => server) ? liveLinks(call.hub) : [];
  const linked = links.flatMap(({ channel_id }) => findReadable(call, channel_id) ?? []).filter(hasAll);
  const access = linked.length === 1 ? linked[0] : (second ?? first);
  if (!access)
    throw invalid('channel', 'is required, since you are in neither your project’s channel nor the lobby');
  return access;
}

function canRead(hub: Hub, member: Member, { channel }: Access): boolean {
  if (member.identifier) return false;
  return (
    seatCanReceive(hub, member.id, channel.id) ??
    (channel.visibility === 'public' || accessOf(hub, member, channel).isInsider)
  );
}

function cannotRead(hub: Hub, { id, handle, identifier }: Member, { channel }: Access): ApiError {
  if (identifier) return invalid('to', `@${handle} came with an imported project, and takes no mail here`);
  const seat = findSeat(hub, id);
  if (seat?.presence === 'retired') return invalid('to', `@${handle} is retired, and takes no mail`);
  const advice = seat
    ? 'Post a new thread to them with no channel, and it goes to the lobby'
    : 'Name a channel that you share';
  return invalid('to', `@${handle} is not in the channel ${JSON.stringify(channel.name)}. ${advice}`);
}

/** Null for a thread or an exchange that is yet to begin. */
function exchangeOf(hub: Hub, { threadId, kind, inReplyTo }: Route): number | null {
  return threadId && !hasSeparateExchanges(kind) ? 0 : rootOf(hub, inReplyTo);
}

/** Everyone that a message is for, and whether it wakes each. `seats` are those for whom it is mail. */
export function recipientsOf({ hub, member }: MemberCall, route: Route, seats: Set<string>): Recipient[] {
  const { access, threadId, to } = route;
  const exchange = exchangeOf(hub, route);
  // A reply is for the thread's human and its bare keys too, though it is no seat's mail.
  const others =
    threadId && exchange === 0
      ? authorsOf(hub, threadId).filter((id) => id !== member.id && !seats.has(id) && !findSeat(hub, id))
      : [];
  const context = { threadId, fromHuman: member.kind === 'human' };
  return [...new Set([...to.map(({ id }) => id), ...seats, ...others])]
    .flatMap((id) => to.find((each) => each.id === id) ?? findMember(hub.store, id) ?? [])
    .filter((each) => seats.has(each.id) || canRead(hub, each, access))
    .map((each) => ({
      agent_id: each.id,
      handle: each.handle,
      outlook:
        !seats.has(each.id) && isEarlierThread(hub, each.id, threadId, exchange)
          ? toWakeStatus({ code: 'closed', earlier_thread: true }, hub.clock())
          : wakeStatusOfMember(hub, each, context),
    }));
}

export function previewMail(call: MemberCall, draft: Input<'previewMail'>): Output<'previewMail'> {
  const { hub, member } = call;
  requireOwnerOrSeat(call);
  const route = routeOf(call, draft);
  const { id, name } = route.access.channel;
  const mentions = findMentions(draft.body).map(({ selector }) => selector);
  const seats = seatsReached(hub, member.id, {
    channelId: id,
    threadId: route.threadId ?? null,
    exchange: exchangeOf(hub, route),
    recipients: distinct([...route.to.map((each) => each.id), ...mentions]),
  });
  return { channel_id: id, channel_name: name, recipients: recipientsOf(call, route, new Set(seats)) };
}
