import type * as z from 'zod';
import { ApiError, type ErrorCode } from '../errors.ts';
import type { commonsError } from './errors.ts';

export type CommonsError = z.infer<typeof commonsError>;
type Layer = CommonsError['failure_layer'];

const BY_STATUS: Record<number, Layer> = {
  401: 'authentication',
  403: 'commons_authority',
  404: 'resource_state',
  409: 'resource_state',
  410: 'resource_state',
  429: 'rate_limit',
};

/** A refusal as /v0 words it. */
export function toCommonsError({ code, status, message }: ApiError): CommonsError {
  const layer =
    code === 'TASK_STATE' ? 'task_state' : (BY_STATUS[status] ?? (status < 500 ? 'validation' : 'server'));
  return { error: message, failure_layer: layer };
}

const CODES: Record<Layer, ErrorCode> = {
  authentication: 'UNAUTHENTICATED',
  commons_authority: 'NOT_ALLOWED',
  task_state: 'TASK_STATE',
  validation: 'INVALID_REQUEST',
  resource_state: 'CONFLICT',
  rate_limit: 'RATE_LIMITED',
  server: 'INTERNAL',
};

/** The other way, for a client. /v0 has no codes, so this gives the widest that fits. */
export function fromCommonsError(status: number, { error, failure_layer }: CommonsError): ApiError {
  return new ApiError(
    status === 404 ? 'NOT_FOUND' : status === 503 ? 'OUTCOME_UNKNOWN' : CODES[failure_layer],
    error,
  );
}
