import { ApiError, invalid } from '../../../contract/errors.ts';
import type { Role } from '../../../contract/fields.ts';
import { newId } from '../../../contract/ids.ts';
import { clearSpentInvitations } from '../../agents/mail/invitations.ts';
import type { MemberCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { readable } from '../../channels/access.ts';
import { insertChannel } from '../../channels/channels.ts';
import { revokeInvites } from '../../channels/invites/revocation.ts';
import { assignJobs } from '../../channels/linked/jobs.ts';
import {
  announceLink,
  findLinkRow,
  insertLink,
  liveLink,
  updateLink,
  type Link,
  type LinkRow,
} from '../../channels/linked/links.ts';
import { admit, findMembership, setRole } from '../../channels/memberships.ts';
import { updateChannel, type Channel } from '../../channels/records.ts';
import { changeSpace, findSpace, logInSpace } from '../../channels/spaces/spaces.ts';
import { clearGaps } from '../../links/gaps.ts';
import { enqueueHistory, forgetUpstreamIds, refuseOutbox } from '../../links/outbox.ts';
import { unpairAllThreads } from '../../links/threads.ts';
import { deleteUnsentRedactions } from '../../links/unsent-redactions.ts';
import { setRoster } from './roster.ts';

// How a link begins and ends.

type Upstream = Omit<Link, 'channel_id'>;

export function linkedChannelId(hub: Hub, server: string, upstreamId: string): string | undefined {
  const sql = 'SELECT channel_id FROM links WHERE server = ? AND upstream_id = ?';
  return hub.store.value(sql, server, upstreamId);
}

/** Makes the local channel for one upstream, or carries on with the one that it had. Returns its id. */
export function mirror(hub: TxHub, upstream: Upstream, name: string): string {
  const known = linkedChannelId(hub, upstream.server, upstream.upstream_id);
  const channelId = known ?? newId('ch');
  if (!known) {
    insertChannel(hub, { id: channelId, name, visibility: 'private', creatorId: hub.ownerId });
    insertLink(hub, { ...upstream, channel_id: channelId });
  } else if (!liveLink(hub, known)) {
    giveOwnerControl(hub, known);
  }
  // From the start, so that its members are fetched again. Each thread keeps its own place.
  updateLink(hub, channelId, { role: upstream.role, ended: null, ended_at: null, pulled_through: 0 });
  startLink(hub, upstream.server, channelId);
  return channelId;
}

/** Being in someone else's channel gives no right to send it elsewhere. */
export function checkMayPublish(call: MemberCall, channelId: string): Channel {
  const { hub, member } = call;
  const { channel } = readable(call, channelId);
  const link = liveLink(hub, channelId);
  if (link) throw invalid('channel_id', `is linked to ${link.server} already`);
  const runsIt = `SELECT 1 FROM memberships JOIN members ON id = member_id
                  WHERE channel_id = ? AND role = 'admin' AND ? IN (id, operator_id)`;
  if ((findSpace(hub, channelId)?.proposer_id ?? member.id) !== member.id)
    throw new ApiError('NOT_ADMIN', 'Only the person who started a project can publish it.');
  if (hub.store.value(runsIt, channelId, member.id)) return channel;
  throw new ApiError('NOT_ADMIN', 'To publish a channel, you or an agent of yours must be an admin of it.');
}

export function publish(hub: TxHub, link: Link, withHistory: boolean): void {
  const channelId = link.channel_id;
  forgetUpstreamIds(hub, channelId);
  unpairAllThreads(hub, channelId);
  deleteUnsentRedactions(hub, channelId);
  clearGaps(hub, channelId);
  giveOwnerControl(hub, channelId);
  insertLink(hub, link);
  updateLink(hub, channelId, { history_through: 0 });
  if (withHistory) enqueueHistory(hub, channelId);
  startLink(hub, link.server, channelId);
}

function startLink(hub: TxHub, server: string, channelId: string): void {
  const sql = `SELECT id FROM members WHERE server IS NULL AND id IN (
    SELECT member_id FROM memberships WHERE channel_id = @channelId
    UNION SELECT member_id FROM threads JOIN thread_authors ON thread_id = threads.id WHERE channel_id = @channelId)`;
  assignJobs(hub, server, hub.store.values(sql, { channelId }));
  announceLink(hub, channelId);
}

/** From now on only the human decides who here reads what comes from upstream, and who writes there. */
function giveOwnerControl(hub: TxHub, channelId: string): void {
  const { ownerId: actorId, store } = hub;
  updateChannel(hub, channelId, { visibility: 'private' });
  const space = findSpace(hub, channelId);
  if (space && space.join_policy !== 'invite') {
    const changes = {
      join_policy: 'invite',
      status: space.status === 'proposed' ? 'active' : space.status,
    } as const;
    changeSpace(hub, space, changes);
    logInSpace({ hub, member: { id: actorId } }, channelId, 'space_updated', { payload: changes });
  }
  const owner = { channelId, memberId: actorId, role: 'admin' as Role };
  const held = findMembership(hub, channelId, actorId);
  if (!held) admit(hub, owner);
  else if (held.role !== 'admin') setRole(hub, owner, actorId);

  const admins = `SELECT member_id FROM memberships WHERE channel_id = ? AND role = 'admin' AND member_id <> ?`;
  for (const memberId of store.values<string>(admins, channelId, actorId)) {
    setRole(hub, { channelId, memberId, role: 'member' }, actorId);
  }
  revokeInvites(hub, actorId, { channel_id: channelId });
  clearSpentInvitations(hub);
}

/** The history stays, and so do the local members. */
export function endLink(hub: TxHub, channelId: string, ended: NonNullable<LinkRow['ended']>): void {
  const link = findLinkRow(hub, channelId);
  if (!link || link.ended) return;
  setRoster(hub, link, []);
  refuseOutbox(hub, link, 'The link ended before this was known to have arrived.');
  updateLink(hub, channelId, { ended, ended_at: timestamp(hub.clock) });
  announceLink(hub, channelId);
}
