import { afterAll, beforeAll, expect, test } from 'vitest';
import * as z from 'zod';
import type { ApiError } from './errors.ts';
import { operations } from './operations.ts';
import { parseInput } from './parse.ts';
import { v0Operations } from './v0/operations.ts';

const { localeError } = z.config();
beforeAll(() => void z.config({ localeError: () => 'THE LIBRARY’S WORDS' }));
afterAll(() => void z.config({ localeError }));

function refusalOf(schema: z.ZodType, input: unknown): string | undefined {
  try {
    parseInput(schema, input);
    return undefined;
  } catch (error) {
    return (error as ApiError).message;
  }
}

const WRONG = [
  undefined,
  null,
  '',
  ' ',
  '!',
  'a'.repeat(70_000),
  -1,
  0.5,
  2 ** 60,
  true,
  [],
  [null],
  {},
  { type: 1 },
];

test('no field of any operation is refused in the schema library’s words', () => {
  const refusals = [...Object.values(operations), ...Object.values(v0Operations)].flatMap(({ input }) => {
    const fields: z.ZodType[] = input instanceof z.ZodObject ? Object.values(input.shape) : [];
    return [input, ...fields].flatMap((schema) => WRONG.flatMap((value) => refusalOf(schema, value) ?? []));
  });
  expect(refusals.length).toBeGreaterThan(5000);
  expect(refusals.filter((text) => /LIBRARY|Invalid|undefined/.test(text))).toEqual([]);
});

test.each([
  ['startSharing', { port: null }, 'port: must be a number'],
  ['startSharing', { port: 70_000 }, 'port: must be at most 65535'],
  ['startSharing', { prot: 1 }, 'prot: is not a field of this request'],
  [
    'createChannel',
    { visibility: 'open' },
    'name: is required; visibility: must be one of "private", "public"',
  ],
  ['changeThread', { title: '' }, 'title: must not be blank'],
  ['changeThread', {}, 'send exactly one of title and state'],
] as const)('%s of %j is refused with: %s', (name, input, refusal) => {
  expect(refusalOf(operations[name].input, input)).toBe(refusal);
});
