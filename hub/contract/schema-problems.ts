import type * as z from 'zod';

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
  null: 'null',
};

const FORMATS: Record<string, string> = {
  url: 'a whole address, such as https://example.com',
  email: 'an email address',
  date: 'a date, such as 2027-03-01',
  time: 'a time of day, such as 09:30',
  datetime: 'a date and a time, such as 2027-03-01T09:30:00.000Z',
  base64: 'in base64',
};

const UNITS: Record<string, string> = { string: 'character', array: 'item' };

/** Words each problem for which a schema has no words of its own, so that the library's are never used. */
export function wordProblem(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is required' : `must be ${TYPES[issue.expected] ?? 'left out'}`;
    case 'invalid_value':
      return oneOf(issue.values);
    case 'too_small':
      if (issue.origin in UNITS && issue.minimum === 1 && !issue.exact) return 'must not be empty';
      return bounded(issue, issue.inclusive ? 'at least' : 'more than', issue.minimum);
    case 'too_big':
      return bounded(issue, issue.inclusive ? 'at most' : 'less than', issue.maximum);
    case 'not_multiple_of':
      return `must be a multiple of ${issue.divisor}`;
    case 'invalid_format':
      return issue.format in FORMATS ? `must be ${FORMATS[issue.format]}` : 'is not written as it must be';
    case 'invalid_union':
      return Array.isArray(issue.options) ? oneOf(issue.options) : 'has none of the forms that it may have';
    case 'unrecognized_keys':
      return 'is not a field of this request';
    case 'invalid_key':
    case 'invalid_element':
    case 'custom':
      return 'is not allowed';
  }
}

function oneOf(values: readonly unknown[]): string {
  const spelled = values.map((value) => JSON.stringify(value));
  return `must be ${spelled.length > 1 ? 'one of ' : ''}${spelled.join(', ')}`;
}

function bounded(
  { origin, exact }: { origin: string; exact?: boolean },
  bound: string,
  limit: number | bigint,
): string {
  const amount = `${exact ? 'exactly' : bound} ${limit}`;
  const unit = UNITS[origin];
  return unit ? `must have ${amount} ${unit}${limit === 1 ? '' : 's'}` : `must be ${amount}`;
}
