import type { Device } from '../../contract/companion/devices.ts';
import { ApiError } from '../../contract/errors.ts';
import { newId } from '../../contract/ids.ts';
import { DAY } from '../../contract/limits.ts';
import type { Output } from '../../contract/operations.ts';
import { timestamp } from '../base/clock.ts';
import { digest, newSecret, sameSecret } from '../base/crypto.ts';
import type { Hub, TxHub } from '../base/hub.ts';
import type { Member } from '../base/member.ts';
import { insertRow } from '../base/rows.ts';
import { DEVICE_TOKEN_PREFIX, deviceWithToken } from './devices/devices.ts';
import { getMember } from './members.ts';

const KINDS = {
  /** From signing in with a key. */
  token: { prefix: 'bt_', lifetime: 30 * DAY },
  /** From signing in by email. */
  session: { prefix: 'bs_', lifetime: 30 * DAY },
};

const OFF =
  'The hub was restored from a backup, and this access is off until the Owner turns it on, in Settings or with "belfry key enable".';

const IS_OFF = 'EXISTS (SELECT 1 FROM switched_off WHERE switched_off.id IN (key_id, member_id))';

export interface Authenticated {
  member: Member;
  /** The token's hash. */
  credential: string;
  device?: Device;
}

export function issueToken(
  hub: TxHub,
  memberId: string,
  kind: keyof typeof KINDS,
  label: 'email' | null = null,
): { token: string; expires_at: string } {
  if (hub.store.value('SELECT 1 FROM switched_off WHERE id = ?', memberId))
    throw new ApiError('KEY_REVOKED', OFF);
  const token = newSecret(KINDS[kind].prefix);
  const expires_at = timestamp(hub.clock, KINDS[kind].lifetime);
  const created_at = timestamp(hub.clock);
  insertRow(hub, 'credentials', {
    hash: digest(token),
    member_id: memberId,
    kind,
    label,
    created_at,
    expires_at,
  });
  return { token, expires_at };
}

/** An API key, which lasts until it is revoked. Like a token, it is shown once and kept only as a hash. */
export function issueKey(hub: TxHub, memberId: string, label: string): Output<'createKey'> {
  const key = newSecret('sk_commons_');
  const record = { key_id: newId('key'), label, created_at: timestamp(hub.clock) };
  insertRow(hub, 'credentials', { ...record, hash: digest(key), member_id: memberId, kind: 'key' });
  return { key, ...record };
}

export function revokeCredentials(
  { store }: TxHub,
  by: 'member_id' | 'key_id' | 'hash',
  value: string,
): void {
  store.run(`DELETE FROM credentials WHERE ${by} = ?`, value);
}

/** Every teammate's session, and those that the Owner began by email. */
export function revokeTeamSessions({ store, ownerId }: TxHub): void {
  store.run(
    `DELETE FROM credentials WHERE kind = 'session' AND (member_id <> ? OR label = 'email')`,
    ownerId,
  );
}

const MEMBER_BY_CREDENTIAL = `SELECT members.*, expires_at FROM credentials JOIN members ON members.id = member_id
  WHERE hash = ? AND NOT pending AND NOT ${IS_OFF}`;

export function recognise(hub: Hub, token: string): Authenticated | undefined {
  if (token.startsWith(DEVICE_TOKEN_PREFIX)) {
    const device = deviceWithToken(hub, token);
    return device && { member: getMember(hub.store, hub.ownerId), credential: digest(token), device };
  }
  const isOwners = token.startsWith('run_')
    ? sameSecret(token, hub.runToken)
    : hub.ownerSessions.has('session', token, hub.timekeeper);
  const heldInMemory = isOwners ? hub.ownerId : hub.seatTokens.get(token);
  if (heldInMemory) return { member: getMember(hub.store, heldInMemory), credential: digest(token) };

  const credential = digest(token);
  const member = hub.store.cached.get<Member & { expires_at: string | null }>(
    MEMBER_BY_CREDENTIAL,
    credential,
  );
  const isValid = member && (!member.expires_at || Date.parse(member.expires_at) > hub.clock());
  return isValid ? { member, credential } : undefined;
}

/** Judged by its prefix alone, so it may not be valid. */
export function isSession(token: string | undefined): token is string {
  return token?.startsWith(KINDS.session.prefix) ?? false;
}

export function authenticate(hub: Hub, token: string | undefined): Authenticated {
  const found = token === undefined ? undefined : recognise(hub, token);
  if (!found) throw refusalOf(hub, token);
  return found;
}

/** Why a token that is not recognised is refused. */
export function refusalOf({ store }: Hub, token: string | undefined): ApiError {
  const isOff = token && store.value(`SELECT ${IS_OFF} FROM credentials WHERE hash = ?`, digest(token));
  return isOff ? new ApiError('UNAUTHENTICATED', OFF) : unauthenticated(token);
}

export function unauthenticated(token: string | undefined): ApiError {
  const message =
    token === undefined
      ? 'This needs the header "Authorization: Bearer TOKEN". POST /v1/auth gives you a token, and /join.md says how to get a key.'
      : 'The Authorization header does not hold "Bearer" and a token or key that is known, approved and still valid. Sign in again.';
  return new ApiError('UNAUTHENTICATED', message, { remedies: [{ action: 'sign_in' }] });
}
