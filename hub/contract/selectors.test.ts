import { expect, test } from 'vitest';
import { matches } from './selectors.ts';

test.for([
  [{}, {}, true],
  [{}, { job: 'review' }, true],
  [{ job: 'review' }, {}, true],
  [{ job: 'review' }, { job: null }, true],
  [{ job: '*' }, { job: 'build' }, true],
  [{ job: 'review' }, { job: 'review', machine: 'laptop' }, true],
  [{ job: 'review' }, { job: 'Review' }, false],
  [{ job: 'review', session: 'a' }, { job: 'review', session: 'b' }, false],
  [{ machine: 'a' }, { machine: 'b' }, false],
  [{ harness: 'a' }, { harness: 'b' }, false],
  [{ model: 'a' }, { model: 'b' }, false],
  [{}, { family: 'ag_other' }, false],
])('the selector %j and the worker %j match: %s', ([selector, worker, expected]) => {
  expect(matches({ family: 'ag_one', ...selector }, { family: 'ag_one', ...worker })).toBe(expected);
});
