import * as z from 'zod';
import { errorCatalogue, type ErrorBody } from './errors.ts';
import { budgetState, time } from './fields.ts';

export type Envelope<Data> = { ok: true; data: Data } | { ok: false; error: ErrorBody };

const remedy = z.union([
  z.strictObject({ action: z.literal('wait'), until: time }),
  z.strictObject({ action: z.enum(['resend', 'sign_in', 'poll_again']) }),
  z.strictObject({ action: z.literal('check'), url: z.url() }),
]);

export const errorEnvelope = z.strictObject({
  ok: z.literal(false),
  error: z.strictObject({
    code: z.enum(Object.keys(errorCatalogue)),
    message: z.string(),
    retryable: z.boolean(),
    blockers: z.array(budgetState).optional(),
    remedies: z.array(remedy).optional(),
    reason: z.string().optional(),
  }),
});

export function dataEnvelope(data: z.ZodType): z.ZodType {
  return z.strictObject({ ok: z.literal(true), data });
}
