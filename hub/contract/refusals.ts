// The hub words a refusal for the program that sent the request. The app and the Owner's commands word it for a person.

import type { ApiError, ErrorCode } from './errors.ts';

/** With no fields, `problem` is a whole sentence. */
export interface Complaint {
  fields: string[];
  problem: string;
}

const START_AGAIN = 'An earlier try of this may have gone through. Check whether it did, and start again.';
const ATTACH_AGAIN = 'The file did not arrive whole. Try again.';

/** For the codes whose message speaks of headers, ids and request bodies. */
const FOR_PEOPLE: Partial<Record<ErrorCode, string | Complaint>> = {
  PROOF_FAILED: { fields: ['secret'], problem: 'is missing or wrong. Ask whoever gave you the link for it' },
  BODY_TOO_LARGE: 'This is more text than the hub takes at once. Shorten it, and try again.',
  IDEMPOTENCY_CONFLICT: START_AGAIN,
  IDEMPOTENCY_KEY_EXPIRED: START_AGAIN,
  RETRY_EXPIRED: START_AGAIN,
  ATTEMPT_ENDED: START_AGAIN,
  MESSAGE_ID_CONFLICT: START_AGAIN,
  ATTACHMENT_CHANGED: ATTACH_AGAIN,
  ATTACHMENT_EXPIRED: ATTACH_AGAIN,
  LENGTH_REQUIRED: ATTACH_AGAIN,
  UPLOAD_INCOMPLETE: ATTACH_AGAIN,
  UPLOAD_IN_PROGRESS: 'The file is still on its way. Try again in a moment.',
};

const FIELD = String.raw`[a-z][a-z\d_]*(?:\.\w+)*`;
const FIELDS_AND_PROBLEM = new RegExp(`^(${FIELD}(?:, ${FIELD})*): (.*)$`, 's');
const BETWEEN_PROBLEMS = new RegExp(`; (?=${FIELD}: )`);

/** Reads back what `invalid` and `parseInput` write, since an error of /v0 is nothing but its text. */
export function complaintsOf({ code, message, body }: ApiError): Complaint[] {
  const worded = FOR_PEOPLE[code === 'UPSTREAM_REFUSED' ? (body.reason as ErrorCode) : code];
  if (worded) return [typeof worded === 'string' ? { fields: [], problem: worded } : worded];
  if (code !== 'INVALID_REQUEST') return [{ fields: [], problem: message }];
  return message.split(BETWEEN_PROBLEMS).map((part) => {
    const [, fields, problem = ''] = FIELDS_AND_PROBLEM.exec(part) ?? [];
    return fields ? { fields: fields.split(', '), problem } : { fields: [], problem: part };
  });
}

/** What a form or a command may call the field `mail.smtp_url`, the likeliest first. */
export function namesOf(field: string): string[] {
  return field
    .split('.')
    .filter((part) => !/^\d+$/.test(part))
    .toReversed();
}

/** For a field that has no label and no option. */
export function fieldInWords(field: string): string {
  return (namesOf(field)[0] ?? field)
    .replaceAll('_', ' ')
    .replace(/\b(url|sha|smtp)\b/g, (word) => word.toUpperCase());
}
