import type * as z from 'zod';
import { ApiError } from './errors.ts';
import { wordProblem } from './schema-problems.ts';

const MOST_PROBLEMS = 5;

/** The input as its schema has it, or INVALID_REQUEST naming each field that is wrong. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: wordProblem });
  if (result.success) return result.data;
  const problems = result.error.issues.slice(0, MOST_PROBLEMS).flatMap((issue) => describe(issue, []));
  throw new ApiError('INVALID_REQUEST', problems.slice(0, MOST_PROBLEMS).join('; '));
}

function describe(issue: z.core.$ZodIssue, parent: PropertyKey[]): string[] {
  const path = [...parent, ...issue.path];
  const about = (at: PropertyKey[], problem: string): string =>
    at.length > 0 ? `${at.join('.').slice(0, 100)}: ${problem}` : problem;

  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => about([...path, key], issue.message));
  }
  if (issue.code === 'invalid_key') return issue.issues.flatMap((inner) => describe(inner, path));
  if (issue.code === 'invalid_union') {
    // The branch of the right type says what is wrong; the others only say that it is not theirs.
    const nearest = issue.errors.find(([first]) => first?.code !== 'invalid_type' || first.path.length > 0);
    if (nearest) return nearest.flatMap((inner) => describe(inner, path));
  }
  return [about(path, issue.message)];
}
