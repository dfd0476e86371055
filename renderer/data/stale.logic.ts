import { keys } from './keys.ts';
import { type EventGroup, EVENTS, type EventTypeWith, isInGroup } from '../../hub/contract/events.ts';
import type { Change } from '../../hub/contract/companion/reading.ts';
import type { QueryKey } from '@tanstack/react-query';

/** The groups whose types differ in what they change. Each of their types has a row of its own. */
const MIXED = ['membership', 'redaction', 'attention', 'member', 'settings', 'upkeep'] as const;
type Mixed = (typeof MIXED)[number];

const WAKES = [keys.seats, keys.needs, keys.wakeStatuses];
const SHARING = [keys.sharing, keys.team, keys.hub];

/** A row lists all that goes stale, or gives the function that works it out. */
const STALE: Record<
  Exclude<EventGroup, Mixed> | EventTypeWith<{ group: Mixed }>,
  QueryKey[] | ((change: Change) => QueryKey[])
> = {
  space: activity,
  proposal: activity,
  message: activity,
  thread: activity,
  room: activity,
  task: activity,
  repository: activity,
  resource: activity,
  connection: activity,
  execution: activity,
  team_invitation: activity,
  invite: activity,
  mark: (change) => [keys.digests, ...lists(change)],
  wake: [keys.activity, ...WAKES],
  profile: [keys.profiles, keys.spaces],
  attachment: [keys.attachments],
  link: [keys.links, keys.wakeStatuses, keys.needs, keys.channels],
  // A teammate knows only of those whom they share something with.
  joined: (change) => [keys.profiles, ...activity(change)],
  // The open thread may have gone out of reach.
  left: (change) => [keys.threads, ...activity(change)],
  removed: (change) => [keys.threads, ...activity(change)],
  role_changed: activity,
  workers_changed: ({ channel_id }) => [keys.channel(channel_id ?? '')],
  thread_redacted: (change) => [keys.searches, ...activity(change)],
  resource_redacted: activity,
  redaction_lost: activity,
  secret_removed: [keys.everything],
  need_dismissed: [keys.needs],
  alerts_changed: [keys.needs, keys.alertSettings],
  landing_changed: [keys.needs, keys.worktrees],
  hub_notice: activity,
  member_registered: [keys.profiles, ...WAKES],
  // The human sees what their agents see, so adopting one can change any screen.
  member_changed: [keys.everything],
  activation_changed: activity,
  project_changed: [keys.everything],
  start_changed: [keys.starts, ...WAKES],
  setup_changed: [keys.setup, keys.starts, keys.needs],
  sharing_changed: SHARING,
  devices_changed: [keys.devices],
  team_changed: SHARING,
  restored_access_reviewed: [keys.needs],
  snapshots_changed: [keys.snapshots, keys.needs],
  possibly_lost: activity,
  hub_restored: activity,
  snapshots_outdated: activity,
  import_undone: activity,
  leases_postponed: activity,
};

/** The queries that a change may have made stale. */
export function staleAfter(change: Change): QueryKey[] {
  const { type } = change;
  // A page can outlive an upgrade of the hub, which may then send a type that the page does not know.
  if (!(type in EVENTS)) return [keys.everything];
  const row = STALE[isInGroup(type, ...MIXED) ? type : EVENTS[type].group];
  return typeof row === 'function' ? row(change) : row;
}

/** The thread and the channel in which something happened, and the lists. */
function activity(change: Change): QueryKey[] {
  const { type, channel_id, channel_seq, thread } = change;
  const isChannelEvent = type === 'invite_created' || (channel_seq !== null && type !== 'message_posted');
  return [
    ...(thread ? [keys.thread(thread)] : []),
    ...(channel_id && isChannelEvent ? [keys.channel(channel_id)] : []),
    ...lists(change),
  ];
}

function lists({ channel_id }: Change): QueryKey[] {
  const threads = channel_id ? keys.threadList(channel_id) : keys.threadLists;
  return [...WAKES, keys.spaces, keys.links, keys.unread, keys.channels, threads];
}
