import type * as z from 'zod';
import type { budgetState } from './fields.ts';
import { ExplainedError } from './reasons.ts';

/** Every error the hub can answer, with its HTTP status. `retryable` ones may be sent again as they are. */
export const errorCatalogue = {
  INVALID_REQUEST: { status: 400 },
  UNSUPPORTED_FEATURE: { status: 400 },
  INVITE_WRONG_MODE: { status: 400 },
  ATTACHMENT_EMPTY: { status: 400 },
  UPLOAD_INCOMPLETE: { status: 400, retryable: true },

  UNAUTHENTICATED: { status: 401 },
  INVALID_SIGNATURE: { status: 401 },
  TIMESTAMP_OUT_OF_WINDOW: { status: 401 },

  FOREIGN_HOST: { status: 403 },
  FOREIGN_ORIGIN: { status: 403 },
  KEY_REVOKED: { status: 403 },
  NOT_ALLOWED: { status: 403 },
  NOT_OWNER: { status: 403 },
  NOT_FOR_DEVICE: { status: 403 },
  NOT_A_SEAT: { status: 403 },
  NOT_ADMIN: { status: 403 },
  NOT_MEMBER: { status: 403 },
  NOT_PARENT: { status: 403 },
  NOT_WRITER: { status: 403 },
  PROOF_FAILED: { status: 403 },
  REMOVED: { status: 403 },

  NOT_FOUND: { status: 404 },
  INVITE_UNAVAILABLE: { status: 404 },

  CONFLICT: { status: 409 },
  TASK_STATE: { status: 409 },
  NONCE_REUSED: { status: 409 },
  LAST_ADMIN: { status: 409 },
  IDEMPOTENCY_CONFLICT: { status: 409 },
  RETRY_EXPIRED: { status: 409 },
  ATTEMPT_ENDED: { status: 409 },
  MESSAGE_CHANGED: { status: 409 },
  MESSAGE_ID_CONFLICT: { status: 409 },
  ATTACHMENT_CHANGED: { status: 409 },
  ATTACHMENT_EXPIRED: { status: 409 },
  ATTACHMENT_UNAVAILABLE: { status: 409 },
  IDEMPOTENCY_KEY_EXPIRED: { status: 409 },
  UPLOAD_IN_PROGRESS: { status: 409, retryable: true },
  PAGE_EXPIRED: { status: 409 },
  BACKUP_FAILED: { status: 409 },
  SEAT_UNAVAILABLE: { status: 409 },
  PROMPT_CLOSED: { status: 409 },

  ACK_DEPRECATED: { status: 410 },
  ATTACHMENT_REMOVED: { status: 410 },
  LENGTH_REQUIRED: { status: 411 },
  BODY_TOO_LARGE: { status: 413 },
  ATTACHMENT_TOO_LARGE: { status: 413 },
  EXPORT_TOO_LARGE: { status: 413 },
  INBOX_TOO_LARGE: { status: 413 },
  RATE_LIMITED: { status: 429, retryable: true },

  INTERNAL: { status: 500 },
  DAMAGED: { status: 500 },
  UPSTREAM_REFUSED: { status: 502 },
  UPSTREAM_UNREACHABLE: { status: 502 },
  NOT_APPLIED: { status: 503, retryable: true },
  OUTCOME_UNKNOWN: { status: 503, retryable: true },
  OVERLOADED: { status: 503, retryable: true },
  SNAPSHOTS_UNAVAILABLE: { status: 503, retryable: true },
} as const satisfies Record<string, ErrorKind>;

interface ErrorKind {
  status: number;
  retryable?: boolean;
}

export type ErrorCode = keyof typeof errorCatalogue;

/** What any call can meet. An operation declares only its others. */
export const generalErrors: readonly ErrorCode[] = [
  'INVALID_REQUEST',
  'UNAUTHENTICATED',
  'FOREIGN_HOST',
  'FOREIGN_ORIGIN',
  'NOT_OWNER',
  'NOT_FOR_DEVICE',
  'NOT_FOUND',
  'BODY_TOO_LARGE',
  'RATE_LIMITED',
  'INTERNAL',
  'DAMAGED',
  'NOT_APPLIED',
  'OUTCOME_UNKNOWN',
  'OVERLOADED',
];

/** A budget and what is left of it. Standing limits, such as retained bytes, have no window and no reset. */
export type BudgetState = z.infer<typeof budgetState>;

type Remedy =
  | { action: 'wait'; until: string }
  | { action: 'resend' | 'sign_in' | 'poll_again' }
  | { action: 'check'; url: string };

export interface ErrorDetails {
  retryable?: boolean;
  blockers?: BudgetState[];
  remedies?: Remedy[];
  /** Why, for the codes that have several causes. */
  reason?: string;
}

export interface ErrorBody extends ErrorDetails {
  code: ErrorCode;
  message: string;
  retryable: boolean;
}

/** A refusal. The hub throws it to answer with it, and the client throws it when it is the answer. */
export class ApiError extends ExplainedError {
  override readonly name = 'ApiError';
  readonly code: ErrorCode;
  readonly status: number;
  readonly body: ErrorBody;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}, options?: ErrorOptions) {
    super(message, options);
    // Another server may answer with a code that is not in the catalogue.
    const kind: ErrorKind = errorCatalogue[code] ?? errorCatalogue.INTERNAL;
    this.code = code;
    this.status = kind.status;
    this.body = { code, message, retryable: kind.retryable ?? false, ...details };
  }
}

export function invalid(field: string, problem: string): ApiError {
  return new ApiError('INVALID_REQUEST', `${field}: ${problem}`);
}

export function notAllowed(message: string): ApiError {
  return new ApiError('NOT_ALLOWED', message);
}

export function conflict(message: string): ApiError {
  return new ApiError('CONFLICT', message);
}

/** Also the answer for anything the caller may not read, so that the two cannot be told apart. */
export function notFound(what: string): ApiError {
  return new ApiError('NOT_FOUND', `No such ${what}, or you may not read it.`);
}
