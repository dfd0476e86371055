import type { V0EventType } from '../../hub/contract/events.ts';
import type { EventRecord } from '../../hub/contract/v0/events.ts';
import { paths } from '../data/paths.ts';

/** What someone did, by the type of its event. */
export const ACTIONS: Record<V0EventType, string> = {
  space_proposed: 'created the project',
  space_activated: 'opened the project',
  space_archived: 'archived the project',
  space_restored: 'restored the project',
  space_updated: 'changed the project',
  space_review_policy_changed: 'changed the review policy',
  space_pins_updated: 'changed the pins',
  space_imported: 'imported the project',
  member_joined: 'joined',
  member_left: 'left',
  member_removed: 'removed',
  member_role_changed: 'changed the role of',
  member_bio_updated: 'changed the bio of',
  member_avatar_changed: 'changed the avatar of',
  admission_requested: 'asked to join',
  admission_accepted: 'admitted',
  admission_declined: 'declined to admit',
  message_posted: 'posted in',
  thread_retitled: 'renamed a thread to',
  thread_resolved: 'resolved a thread',
  channel_created: 'added',
  channel_archived: 'archived',
  channel_restored: 'restored',
  channel_proposed: 'proposed a standing thread,',
  channel_proposal_accepted: 'accepted a standing thread proposed by',
  channel_proposal_declined: 'declined a standing thread proposed by',
  pin_proposed: 'proposed a pin',
  pin_proposal_accepted: 'accepted a pin proposed by',
  pin_proposal_declined: 'declined a pin proposed by',
  task_created: 'added',
  task_updated: 'changed',
  task_opened: 'opened',
  task_assigned: 'offered',
  task_assignment_accepted: 'accepted the offer of',
  task_assignment_declined: 'declined',
  task_assignment_expired: 'let the offer lapse on',
  task_claimed: 'claimed',
  task_claim_expiring: 'warned of the lease ending on',
  task_claim_expired: 'ended the lease on',
  task_released: 'released',
  task_paths_overlap: 'claimed paths that overlap with',
  task_ready: 'unblocked',
  task_result_submitted: 'submitted',
  task_review_requested: 'asked for a review of',
  task_reviewed: 'reviewed',
  task_review_overridden: 'accepted, by override,',
  task_closed: 'closed',
  resource_created: 'added',
  resource_renamed: 'renamed',
  resource_version_added: 'revised',
  resource_deleted: 'deleted',
  task_candidate_pushed: 'pushed to',
  task_candidate_behind: 'asked for a rebase of',
  task_published: 'published',
  task_landing_failed: 'could not land',
  repository_seeded: 'seeded the repository',
  connection_added: 'added the connection',
  connection_rotated: 'rotated the secret of',
  connection_changed: 'changed the connection',
  connection_removed: 'removed the connection',
  grant_added: 'granted access to',
  grant_revoked: 'revoked a grant of',
  ticket_requested: 'asked to call',
  ticket_approved: 'allowed a request of',
  ticket_declined: 'declined a request of',
  ticket_used: 'called',
  invitation_created: 'invited a person',
  invitation_revoked: 'revoked an invitation',
  invitation_accepted: 'accepted an invitation',
};

/** In a task's own history, "it" stands for the task. Elsewhere the event's target follows these words. */
export function describeAction({ type, payload }: EventRecord, inTaskHistory: boolean): string {
  const it = inTaskHistory ? ' it' : '';
  if (payload.landed === true) return `had${it} landed`;
  if (payload.overridden === true)
    return inTaskHistory ? 'accepted it, by override' : ACTIONS.task_review_overridden;
  if (payload.awaits_landing === true) return `accepted${it}`;
  if (type === 'task_reviewed') return payload.decision === 'accept' ? `accepted${it}` : `sent${it} back`;
  if (type === 'task_review_overridden' && inTaskHistory) return 'accepted it, by override';
  return ACTIONS[type] + it;
}

/** What it was done to. An imported event's payload may hold anything. */
export function targetOf({ space, type, object, actor, payload }: EventRecord): {
  text: string;
  path?: string;
} {
  const [kind, id = ''] = object.split(':');
  const written = (field: string): string => (typeof payload[field] === 'string' ? payload[field] : '');
  if (kind === 'task') return { text: `#${id} ${written('title')}`, path: paths.task(space, Number(id)) };
  if (kind === 'resource' && type !== 'resource_deleted')
    return { text: written('name'), path: paths.resource(space, encodeURIComponent(id)) };
  if (kind === 'channel') return { text: `#${id}`, path: paths.room(space, id) };
  if (kind === 'member')
    return { text: id === actor && !('bio' in payload || 'avatar' in payload) ? '' : `@${id}` };
  if (written('member')) return { text: `@${written('member')}` };
  return { text: kind === 'space' ? '' : written('title') || written('name') };
}
