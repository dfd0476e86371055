import { inWords } from '../../hub/contract/durations.ts';
import type { WakeStatus } from '../../hub/contract/companion/wake-status.ts';
import { SECOND } from '../../hub/contract/limits.ts';
import type { BadgeTone } from '../ui/Badge.tsx';

type StatusBadge = [word: string, tone: BadgeTone];

const BADGES: Record<Exclude<WakeStatus['code'], 'cadence' | 'next_wake'>, StatusBadge> = {
  wakes: ['wakes for mail', 'accent'],
  has_notice: ['being woken', 'accent'],
  working: ['mail after this turn', 'neutral'],
  between_waits: ['busy with its mail', 'neutral'],
  blocked: ['blocked on a prompt', 'caution'],
  turn_failed: ['stopped on an error', 'caution'],
  not_told: ['not told yet', 'caution'],
  token_budget: ['out of tokens', 'caution'],
  stopped: ['stopped', 'neutral'],
  unanswered: ['not answering', 'caution'],
  failed: ['wakes fail', 'caution'],
  budget: ['out of wakes', 'caution'],
  overdue: ['overdue', 'caution'],
  loop_guard: ['waits for you', 'caution'],
  paused: ['paused', 'neutral'],
  all_paused: ['paused', 'neutral'],
  at_start: ['checks at start', 'neutral'],
  unused: ['not started', 'neutral'],
  closed: ['window closed', 'neutral'],
  no_adapter: ['nothing wakes it', 'neutral'],
  retired: ['retired', 'neutral'],
  human: ['person', 'neutral'],
  bare_key: ['checks by itself', 'neutral'],
  remote: ['remote', 'neutral'],
};

export function badgeOf(status: WakeStatus): StatusBadge {
  if (status.code !== 'cadence' && status.code !== 'next_wake') return BADGES[status.code];
  const every = `every ${inWords(status.interval_seconds * SECOND)}`;
  return [status.code === 'cadence' ? `checks ${every}` : `wakes at most ${every}`, 'neutral'];
}
