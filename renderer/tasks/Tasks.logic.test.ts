import { expect, test } from 'vitest';
import { numbersIn } from './Tasks.logic.ts';

test('task numbers are read as people type them, and anything else is named in the error', () => {
  expect(numbersIn(' 12, #14;15\n', 'After')).toEqual([12, 14, 15]);
  expect(numbersIn('', 'After')).toEqual([]);
  expect(() => numbersIn('12 and 14', 'After')).toThrow('After takes task numbers, and “and” is not one.');
});
