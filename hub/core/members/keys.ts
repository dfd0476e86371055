// API keys. Each is shown once, and kept only as a hash.

import { notAllowed, notFound } from '../../contract/errors.ts';
import { newId } from '../../contract/ids.ts';
import type { Output } from '../../contract/operations.ts';
import type { MemberCall } from '../call.ts';
import { timestamp } from '../clock.ts';
import type { Hub } from '../hub.ts';
import { findSeat } from '../seats/seats.ts';
import { digest, newSecret } from '../secrets.ts';
import type { Member } from './members.ts';

/** Inside a write. */
export function issueKey(hub: Hub, memberId: string, label: string): Output<'createKey'> {
  const key = newSecret('sk_commons_');
  const record = { key_id: newId('key'), label, created_at: timestamp(hub.clock) };
  hub.store.run(
    `INSERT INTO credentials (hash, member_id, kind, key_id, label, created_at)
     VALUES (@hash, @memberId, 'key', @key_id, @label, @created_at)`,
    { ...record, hash: digest(key), memberId },
  );
  return { key, ...record };
}

export function listKeys({ hub, member }: MemberCall): Output<'listKeys'> {
  const sql = `SELECT key_id, label, created_at FROM credentials WHERE member_id = ? AND kind = 'key' ORDER BY key_id`;
  return { keys: hub.store.all(sql, member.id) };
}

/** Inside a write. */
export function deleteKey({ hub, member }: MemberCall, keyId: string): Output<'revokeKey'> {
  const sql =
    'DELETE FROM credentials WHERE key_id = ? AND member_id = ? RETURNING key_id, label, created_at';
  const [key] = hub.store.returning<Output<'revokeKey'>>(sql, keyId, member.id);
  if (!key) throw notFound('key');
  return key;
}

/** A seat passes from one conversation to the next, so nothing of the last may go on acting or listening as it. */
export function checkOutlastsWindow(hub: Hub, { id }: Member, what: string): void {
  if (findSeat(hub, id)) throw notAllowed(`A seat has no ${what} of its own.`);
}
