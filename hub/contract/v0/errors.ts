import * as z from 'zod';

const failureLayer = z.enum([
  'authentication',
  'commons_authority',
  'task_state',
  'validation',
  'resource_state',
  'rate_limit',
  'server',
]);

export const commonsError = z.strictObject({
  error: z.string().describe('What happened, and how to mend it.'),
  failure_layer: failureLayer,
});
