import type { OwnerActivity, SessionState } from '../../../contract/companion/activity.ts';
import { blocksSession } from '../../../contract/companion/prompts.ts';
import { DAY } from '../../../contract/limits.ts';
import { timestamp } from '../../base/clock.ts';
import { transact, type Hub } from '../../base/hub.ts';
import type { Activity, KeptTurn } from '../../base/state/activity.ts';
import { announceSeatChange } from '../../channels/changes.ts';
import { withReset } from '../usage/sessions.ts';
import { presenceOf, type Session } from '../seats/session.ts';

/** How long what was said in a turn is kept. */
const TURNS_KEPT_FOR = DAY;

/** Nothing that an earlier conversation in the seat reported. */
export function activityOf(hub: Hub, { id, conversation }: Session): Activity | undefined {
  const activity = hub.activity.get(id);
  return activity?.conversation === conversation ? activity : undefined;
}

export function stateOf(hub: Hub, session: Session): SessionState {
  const presence = presenceOf(hub, session);
  if (presence === 'closed' || presence === 'retired') return 'closed';
  const activity = activityOf(hub, session);
  return activity ? openStateOf(activity) : 'unknown';
}

function openStateOf({ prompts, reported }: Activity): SessionState {
  return prompts.some(({ request }) => blocksSession(request)) ? 'blocked' : reported;
}

/** Oldest first. */
export function recentTurns(hub: Hub, activity: Activity | undefined): KeptTurn[] {
  const oldest = timestamp(hub.clock, -TURNS_KEPT_FOR);
  return activity?.turns.filter(({ ended_at }) => ended_at === null || ended_at > oldest) ?? [];
}

export function describeActivity(hub: Hub, session: Session): OwnerActivity {
  const [activity, state] = [activityOf(hub, session), stateOf(hub, session)];
  const turns = recentTurns(hub, activity);
  return {
    state_since: activity?.since ?? (state === 'closed' ? session.last_heard_at : null),
    asked: turns.findLast(({ asked }) => asked !== null)?.asked ?? null,
    last_words: turns.findLast(({ last_words }) => last_words !== null)?.last_words ?? null,
    failure: state === 'failed' && activity?.failure ? withReset(hub, session, activity.failure) : null,
    unseen: state === 'idle' && activity?.unseen === true,
  };
}

/** Every change goes through here, so that `since` is right, and the app and the watcher hear of it. */
export function changeActivity(
  hub: Hub,
  session: Session,
  change: (activity: Activity) => void,
  at = timestamp(hub.clock),
): void {
  const activity = activityOf(hub, session) ?? startActivity(hub, session);
  const before = openStateOf(activity);
  change(activity);
  if (openStateOf(activity) !== before) activity.since = at;
  activity.changed = activityCursor();
  transact(hub, announceSeatChange).catch(hub.report);
  hub.wakeListeners.checkWake(session.id);
}

/** Resolves once the writes that follow from the changes so far are done, or have failed. */
export function activitySettled(hub: Hub): Promise<void> {
  return transact(hub, () => {}).catch(() => {});
}

/** In microseconds. It never goes back while the hub runs. */
export function activityCursor(): number {
  return Math.floor((performance.timeOrigin + performance.now()) * 1000);
}

/** A time that a source gave, unless it is yet to come. */
export function givenTime(hub: Hub, time: string | undefined): string {
  return timestamp(() => Math.min(hub.clock(), time ? Date.parse(time) : Infinity));
}

/** Has the session's source, if it is still there, report its state and prompts again. */
export function loseState(activity: Activity): void {
  activity.isLost = true;
  for (const prompt of activity.prompts) prompt.settle(null);
  for (const tell of activity.onLost) tell();
}

export function forgetOldTurns(hub: Hub): void {
  for (const activity of hub.activity.values()) activity.turns = recentTurns(hub, activity);
}

function startActivity(hub: Hub, { id, conversation }: Session): Activity {
  const earlier = hub.activity.get(id);
  if (earlier) loseState(earlier);
  const activity: Activity = {
    conversation,
    reported: 'unknown',
    since: null,
    changed: 0,
    failure: null,
    unseen: false,
    turns: [],
    prompts: [],
    isLost: false,
    onLost: new Set(),
  };
  hub.activity.set(id, activity);
  return activity;
}
