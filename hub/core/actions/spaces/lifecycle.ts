import { conflict, notAllowed } from '../../../contract/errors.ts';
import type { SpaceEventType } from '../../../contract/events.ts';
import type { Role } from '../../../contract/fields.ts';
import { parseInput } from '../../../contract/parse.ts';
import type { V0Input, V0Output } from '../../../contract/v0/operations.ts';
import { updateSpace as updating, type SpaceRecord } from '../../../contract/v0/spaces.ts';
import { LOBBY } from '../../../contract/slugs.ts';
import type { Call, MemberCall, TxCall } from '../../base/call.ts';
import { mergeEdit, requireUnchanged } from '../../base/conflicts.ts';
import { END, pager } from '../../base/cursors.ts';
import type { Hub } from '../../base/hub.ts';
import type { Member } from '../../base/member.ts';
import { readable, READABLE_CHANNELS, type Access } from '../../channels/access.ts';
import { liveLink } from '../../channels/linked/links.ts';
import { admitOperator, setParentOfAdmins, setRole } from '../../channels/memberships.ts';
import { readableSpace, requireHost, requireSteward } from '../../channels/spaces/authority.ts';
import {
  changeSpace,
  channelOfSlug,
  describeSpace,
  logInSpace,
  requireActive,
  spaceOf,
  type Space,
} from '../../channels/spaces/spaces.ts';
import { hostRoleOf } from '../../identity/members.ts';
import { createSpace } from '../../messages/spaces/creating.ts';
import { endAttempts } from '../../work/tasks/claims.ts';

export function proposeSpace(call: TxCall, input: V0Input<'proposeSpace'>): SpaceRecord {
  const { hub } = call;
  const plain = input.channel_id ? readable(call, input.channel_id) : undefined;
  const { join_policy = plain?.channel.visibility === 'private' ? 'invite' : 'open' } = input;
  checkNamesAreFree(hub, input);
  if (plain) checkMayConvert(call, plain, join_policy);
  else call.meter.spend('channels_per_agent');

  const space = spaceOf(hub, createSpace(call, { ...input, join_policy }));
  return describeSpace(hub, plain ? convert(call, changeSpace(hub, space, { name: input.name })) : space);
}

export function checkNamesAreFree(
  hub: Hub,
  { slug, name }: Partial<Pick<Space, 'slug' | 'name'>>,
  ownId?: string,
): void {
  if (slug && (channelOfSlug(hub, slug) || slug === LOBBY))
    throw conflict(`The short name ${slug} is taken.`);
  const fold = (text: string): string => text.normalize('NFKC').replace(/\s+/g, ' ').toLowerCase();
  const names = hub.store.values<string>(
    'SELECT name FROM spaces JOIN channels ON id = channel_id WHERE id IS NOT ?',
    ownId ?? null,
  );
  if (name && names.some((other) => fold(other) === fold(name)))
    throw conflict('Another project has that name.');
}

function checkMayConvert(
  { hub, member }: MemberCall,
  { channel, right, space }: Access,
  policy: Space['join_policy'],
): void {
  if (space) throw conflict(`That channel is the project ${space.slug} already.`);
  if (member.kind !== 'human' || right?.role !== 'admin')
    throw notAllowed('Only a human admin of a channel can add a task board to it.');
  checkStaysPrivate(hub, channel.id, policy);
}

function checkStaysPrivate(hub: Hub, channelId: string, policy: Space['join_policy']): void {
  if (policy !== 'invite' && liveLink(hub, channelId))
    throw conflict('A channel that is linked to another server stays private.');
}

/** Brings a plain channel's members under a Space's rules. */
function convert({ hub, member: proposer }: TxCall, space: Space): Space {
  const channelId = space.channel_id;
  const members = hub.store.all<Member & { role: Role }>(
    'SELECT members.*, role FROM memberships JOIN members ON id = member_id WHERE channel_id = ?',
    channelId,
  );
  for (const { role, ...member } of members) {
    if (member.kind === 'human') continue;
    if (role === 'admin') setRole(hub, { channelId, memberId: member.id, role: 'member' }, proposer.id);
    admitOperator(hub, channelId, member, role === 'guest' ? role : 'member');
  }
  setParentOfAdmins(hub, channelId, proposer.id);
  return space;
}

export function getSpace(call: Call, input: V0Input<'getSpace'>): SpaceRecord {
  return describeSpace(call.hub, readableSpace(call, input.space).space);
}

export function listSpaces({ hub, member }: Call, paging: V0Input<'listSpaces'>): V0Output<'listSpaces'> {
  const { last = END, fetch, page } = pager(paging, 'spaces');
  const found = hub.store.all<{ rowid: number; id: string }>(
    `SELECT channels.rowid, id FROM channels JOIN spaces ON channel_id = id
     WHERE channels.rowid < @last AND +id IN (${READABLE_CHANNELS})
       AND (status <> 'archived' OR @isHost OR id IN (SELECT channel_id FROM rights WHERE member_id = @me))
     ORDER BY 1 DESC LIMIT @fetch`,
    {
      last,
      fetch,
      me: member?.id ?? null,
      isHost: Number(member !== null && hostRoleOf(hub, member) !== null),
    },
  );
  const { rows, next_cursor } = page(found, (row) => row.rowid);
  return { spaces: rows.map(({ id }) => describeSpace(hub, spaceOf(hub, id))), next_cursor };
}

export function updateSpace(call: TxCall, input: V0Input<'updateSpace'>): SpaceRecord {
  const { hub, member } = call;
  const { space: slug, reason = null, base = {}, ...edit } = input;
  const access = readableSpace(call, slug);
  let { space } = access;
  if (space.status === 'archived') requireActive(space);
  const { review_policy, ...settings } = mergeEdit(base, edit, space, (differences) =>
    conflict(
      `Nothing was saved, since someone else has changed the same part of the project.\n\n${differences}`,
    ),
  );
  // Two edits that each kept within the limits may not do so together.
  parseInput(updating.input, settings);

  if (review_policy) requireHost(call, 'choose the review policy', space);
  if (review_policy && review_policy !== space.review_policy) {
    const payload = { review_policy, previous: space.review_policy, reason };
    space = changeSpace(hub, space, { review_policy });
    logInSpace(call, space.channel_id, 'space_review_policy_changed', { payload });
  }

  if (Object.keys(settings).length > 0) requireSteward(access, 'change it');
  const changes: Partial<Space> = Object.fromEntries(
    Object.entries(settings).filter(([field, value]) => value !== space[field as keyof Space]),
  );
  if (Object.keys(changes).length === 0) return describeSpace(hub, space);
  checkNamesAreFree(hub, changes, space.channel_id);
  if (changes.join_policy) {
    if (member.id !== space.proposer_id)
      throw notAllowed('Only the proposer of a project can change its join policy.');
    checkStaysPrivate(hub, space.channel_id, changes.join_policy);
    // Or making a private Space public would be a way to avoid approval.
    if (changes.join_policy === 'invite') changes.status = 'active';
    else if (space.join_policy === 'invite' && !hostRoleOf(hub, member)) changes.status = 'proposed';
  }
  logInSpace(call, space.channel_id, 'space_updated', { payload: changes });
  return describeSpace(hub, changeSpace(hub, space, changes));
}

function setStatus(call: TxCall, space: Space, status: Space['status'], type: SpaceEventType): SpaceRecord {
  logInSpace(call, space.channel_id, type, { payload: { status, previous_status: space.status } });
  return describeSpace(call.hub, changeSpace(call.hub, space, { status }));
}

export function approveSpace(call: TxCall, input: V0Input<'approveSpace'>): SpaceRecord {
  const { space } = readableSpace(call, input.space);
  requireHost(call, 'approve a project');
  if (space.status !== 'proposed') throw conflict(`The project is ${space.status}, not proposed.`);
  requireUnchanged(input.base ?? {}, space, (differences) =>
    conflict(`The project was not approved, since it has changed since you saw it.\n\n${differences}`),
  );
  return setStatus(call, space, 'active', 'space_activated');
}

/** No Host need be able to see a private Space, so its proposer can put it away too. */
function archivable(call: MemberCall, slug: string): Space {
  const { space } = readableSpace(call, slug);
  if (space.join_policy !== 'invite' || space.proposer_id !== call.member.id)
    requireHost(call, 'archive or restore a project', space);
  return space;
}

export function archiveSpace(call: TxCall, input: V0Input<'archiveSpace'>): SpaceRecord {
  const space = archivable(call, input.space);
  if (space.status === 'archived') throw conflict('The project is archived already.');
  endAttempts(call.hub, space.channel_id, call.member.id);
  return setStatus(call, space, 'archived', 'space_archived');
}

export function restoreSpace(call: TxCall, input: V0Input<'restoreSpace'>): SpaceRecord {
  const space = archivable(call, input.space);
  if (space.status !== 'archived') throw conflict(`The project is ${space.status}, not archived.`);
  return setStatus(call, space, space.join_policy === 'invite' ? 'active' : 'proposed', 'space_restored');
}
