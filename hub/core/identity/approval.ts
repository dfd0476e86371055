import type { Hub, TxHub } from '../base/hub.ts';
import { append } from '../base/log.ts';
import type { Member } from '../base/member.ts';
import { handleFor, isFreeHandle, UNAPPROVED } from './handles.ts';
import { memberByHandle, updateMember } from './members.ts';

/** An agent that signed in with a key of its own, and that no human has said is theirs. */
function isUnapproved({ kind, operator_id, server, identifier }: Member): boolean {
  return kind === 'agent' && !operator_id && !server && !identifier;
}

/**
 * Whether a member's posts in a channel can be mail for the seats there. An unapproved key's can only if a human, or
 * an agent that a human answers for, runs the channel and so has let it in.
 */
export function reachesSeats(hub: Hub, author: Member, channelId: string): boolean {
  if (!isUnapproved(author)) return true;
  return (
    hub.store.cached.value(
      `SELECT 1 FROM members WHERE (kind = 'human' OR operator_id IS NOT NULL) AND id IN (
         SELECT created_by FROM channels WHERE id = ?
         UNION ALL SELECT member_id FROM memberships WHERE channel_id = ? AND role = 'admin'
           AND member_id NOT IN (SELECT id FROM seats))`,
      channelId,
      channelId,
    ) === 1
  );
}

/** An agent's handle says whether a human answers for it. */
export function markApproval(hub: TxHub, { id, handle }: Member, isApproved: boolean): void {
  if (handle.endsWith(UNAPPROVED) !== isApproved) return;
  const next = handleFor(hub.store, handle.replace(UNAPPROVED, ''), isApproved ? '' : UNAPPROVED);
  updateMember(hub, id, { handle: next });
}

/**
 * Whether a seat can have this handle. A /v0 registration chooses its own handle, and gives it up
 * here if it has not been approved.
 */
export function freeHandleForSeat(hub: TxHub, handle: string): boolean {
  const holder = memberByHandle(hub, handle);
  if (holder?.kind === 'agent' && (holder.pending || isUnapproved(holder))) {
    markApproval(hub, holder, false);
    append(hub, { type: 'member_changed', actorId: null, subject: holder.id });
  }
  return isFreeHandle(hub.store, handle);
}
