import { expect, test } from 'vitest';
import { toWakeStatus } from '../../hub/contract/companion/wake-status-text.ts';
import { describeWakeStatus } from '../../hub/contract/companion/wake-status-words.ts';
import { badgeOf } from './wake-status.logic.ts';

const now = Date.parse('2026-01-01T12:00:00Z');
const [since, until] = ['2026-01-01T11:54:00Z', '2026-01-01T12:20:00Z'];

test.each([
  [{ code: 'paused' }, 'you have paused it'],
  [{ code: 'loop_guard' }, 'until you post here'],
  [{ code: 'unanswered', since }, 'told of its mail 6 min ago'],
  [{ code: 'failed', problem: 'the human is not a command', until }, '(the human is not a command)'],
  [{ code: 'budget', limit: 30, until }, 'its 30 wakes for this hour. For the next 20 min'],
  [{ code: 'overdue', interval_seconds: 120, since }, 'every 2 min, but has not for 6 min'],
  [{ code: 'closed', earlier_thread: false }, 'is not running'],
  [{ code: 'closed', earlier_thread: true }, 'Start a new thread'],
  [{ code: 'remote', server: 'hub.example' }, 'on hub.example'],
])('%o is worded from its facts', (facts, words) => {
  expect(describeWakeStatus({ ...facts, woken: false, text: 'Words for an agent' }, now)).toContain(words);
});

test.each([
  [{ code: 'wakes' }, 'wakes for mail', 'accent'],
  [{ code: 'failed', problem: 'exit 1', until: '2026-01-01T00:00:00Z' }, 'wakes fail', 'caution'],
  [{ code: 'blocked' }, 'blocked on a prompt', 'caution'],
  [{ code: 'next_wake', interval_seconds: 300, until }, 'wakes at most every 5 min', 'neutral'],
  [{ code: 'all_paused' }, 'paused', 'neutral'],
  [{ code: 'cadence', interval_seconds: 300 }, 'checks every 5 min', 'neutral'],
])('the badge of %o is "%s"', (facts, word, tone) => {
  expect(badgeOf(toWakeStatus(facts, 0))).toEqual([word, tone]);
});
