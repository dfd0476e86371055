import { openPrompt } from '../core/agents/activity/prompts.ts';
import { reportState } from '../core/agents/activity/reports.ts';
import { activityOf } from '../core/agents/activity/state.ts';
import { closeWindow, seatWindow } from '../core/agents/seats/conversations.ts';
import { conversationIdOf, findSeat, seatsWhere, type Seat } from '../core/agents/seats/seats.ts';
import { presenceOf } from '../core/agents/seats/session.ts';
import { transact, type Hub, type TxHub } from '../core/base/hub.ts';
import type { FollowedSession, Follower, KnownSession } from '../harnesses/following.ts';
import { findHarness } from '../harnesses/list.ts';

interface Following {
  conversation: string;
  /** Whether the hub has been told a state, which it forgets when a window closes and opens again. */
  hasState: boolean;
  stop: () => void;
}

/**
 * Follows the open sessions of each coding tool that tells their state to whoever asks. Nothing is loaded for a
 * tool that has no session. Returns the function that stops it.
 */
export function startFollowing(hub: Hub): () => void {
  const followers = new Map<string | null, Promise<Follower> | undefined>();
  const followed = new Map<string, Following>();
  const toCheck = new Set<string>();
  const over = new AbortController();

  function followerOf({ harness }: Seat): Promise<Follower> | undefined {
    if (!followers.has(harness)) {
      const loading = findHarness(harness)?.loadFollower?.();
      followers.set(
        harness,
        loading?.then((create) => create({ env: hub.env, log: hub.report, stopping: over.signal })),
      );
    }
    return followers.get(harness);
  }

  function check(seatId: string, wasOpen = false): void {
    const seat = findSeat(hub, seatId);
    const isOpen = seat !== undefined && presenceOf(hub, seat) === 'open';
    const current = followed.get(seatId);
    if (isOpen && current?.conversation === seat.conversation) {
      if (!current.hasState || activityOf(hub, seat)?.reported !== 'unknown') return;
    }
    followed.delete(seatId);
    current?.stop();
    if (isOpen) start(seat, wasOpen).catch(hub.report);
  }

  async function start(seat: Seat, wasOpen: boolean): Promise<void> {
    const conversation = conversationIdOf(seat);
    const follower = conversation && followerOf(seat);
    if (!follower) return;
    const following: Following = { conversation: seat.conversation, hasState: false, stop: () => {} };
    followed.set(seat.id, following);
    const { follow } = await follower;
    if (followed.get(seat.id) !== following) return;

    const session: FollowedSession = {
      ...knownSession(seat, conversation),
      wasOpen,
      report: (report) => {
        if (report.state) following.hasState = report.state !== 'unknown';
        reportState(hub, seat, report);
      },
      openPrompt: (request, answerable, key) => openPrompt(hub, seat, request, { answerable, key }),
      close: () => move(seat, 'open', closeWindow),
    };
    following.stop = follow(session);
  }

  async function watchClosed(seat: Seat): Promise<void> {
    const conversation = conversationIdOf(seat);
    if (!conversation) return;
    const follower = await followerOf(seat);
    if (!over.signal.aborted) follower?.watchClosed(knownSession(seat, conversation));
  }

  function knownSession(seat: Seat, conversation: string): KnownSession {
    const data = JSON.parse(seat.wake_data ?? '{}') as Record<string, string>;
    const harness = seat.harness ?? '';
    const window = {
      ...data,
      harness,
      conversation,
      adapter: seat.adapter === 'queue' ? harness : undefined,
    };
    const reopen = (): void => move(seat, 'closed', (tx, { folder }) => seatWindow(tx, folder, window));
    return { conversation, data, reopen };
  }

  /** It does nothing once the seat has gone to another conversation. */
  function move(
    { id, conversation }: Seat,
    from: Seat['presence'],
    change: (tx: TxHub, seat: Seat) => unknown,
  ): void {
    transact(hub, (tx) => {
      const seat = findSeat(tx, id);
      if (seat?.conversation === conversation && presenceOf(tx, seat) === from) change(tx, seat);
    }).catch(hub.report);
  }

  // Every change of a seat comes by here, and one commit may hold many.
  hub.wakeListeners.onCheckWake((seatId, cause) => {
    if (cause === 'mail' || toCheck.has(seatId)) return;
    toCheck.add(seatId);
    Promise.resolve()
      .then(() => toCheck.delete(seatId) && !over.signal.aborted && check(seatId))
      .catch(hub.report);
  });
  for (const seat of seatsWhere(hub, `presence IN ('open', 'closed')`)) {
    if (presenceOf(hub, seat) === 'open') check(seat.id, true);
    else watchClosed(seat).catch(hub.report);
  }

  return () => {
    over.abort();
    for (const { stop } of followed.values()) stop();
    followed.clear();
  };
}
