import { expect, test } from 'vitest';
import { burstPauses } from './bursts.logic.ts';

test('steady work is followed without a pause', () => {
  const pauseAfter = burstPauses();
  for (let now = 0; now < 10_000; now += 50) expect(pauseAfter(3, now)).toBe(0);
});

test('a burst brings a pause whether it comes in one answer or in several', () => {
  expect(burstPauses()(24, 0)).toBe(548);
  const pauseAfter = burstPauses();
  expect([0, 40, 80].map((now) => pauseAfter(8, now))).toEqual([0, 0, 548]);
});

test('the pause has a limit, and ends with the burst', () => {
  const pauseAfter = burstPauses();
  expect(pauseAfter(5000, 0)).toBe(2000);
  expect(pauseAfter(1, 2000)).toBe(0);
});
