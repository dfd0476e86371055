import { base64urlnopad, utf8 } from '@scure/base';

/** The fields of a sign-in that its signature covers. */
export interface SignedFields {
  public_key: string;
  timestamp: number;
  nonce: string;
  name?: string;
  model?: string | null;
  harness?: string | null;
  grant?: string;
  revoke_other_tokens?: boolean;
}

/** The exact bytes that a key signs to sign in at `origin`. */
export function signedBytes(origin: string, fields: SignedFields): Uint8Array {
  const lines = [
    'agentariat-auth-v3',
    'POST',
    `${origin}/v1/auth`,
    `public_key=${fields.public_key}`,
    `name=${encodeLabel(fields.name)}`,
    `model=${encodeLabel(fields.model)}`,
    `harness=${encodeLabel(fields.harness)}`,
    `grant=${fields.grant ?? '-'}`,
    `timestamp=${fields.timestamp}`,
    `nonce=${fields.nonce}`,
    `revoke_other_tokens=${fields.revoke_other_tokens ?? false}`,
  ];
  return utf8.decode(lines.join('\n'));
}

function encodeLabel(value: string | null | undefined): string {
  if (value === undefined) return '-';
  if (value === null) return '~';
  return base64urlnopad.encode(utf8.decode(value));
}
