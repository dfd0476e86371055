// A restore must bring back nothing that was revoked after the backup was made.

import type { Reader } from '../../../store/reader.ts';
import type { TxHub } from '../../base/hub.ts';
import type { Member } from '../../base/member.ts';
import { handleFor } from '../../identity/handles.ts';
import { findMember, insertMember } from '../../identity/members.ts';

/** What the database that a restore replaces says about access. */
export interface Revocations {
  revokedMembers: Pick<Member, 'id' | 'kind' | 'handle' | 'name'>[];
  /** The hashes of API keys. */
  revokedKeys: string[];
  switchedOff: string[];
  /** The hashes of its credentials, and the ids of its webhooks and grants. Only if it has gone on from the backup. */
  remaining: Set<string> | undefined;
}

/** Undefined if `replaced` is another hub's. It may be of an older format. */
export function revocationsIn(replaced: Reader, restored: Reader): Revocations | undefined {
  const owner = `SELECT value FROM settings WHERE name = 'owner_id'`;
  if (replaced.value(owner) !== restored.value(owner)) return undefined;
  const column = (name: string, table: string): string[] =>
    replaced.value('SELECT 1 FROM sqlite_schema WHERE name = ?', table)
      ? replaced.values(`SELECT ${name} FROM ${table}`)
      : [];
  return {
    revokedMembers: replaced.all('SELECT id, kind, handle, name FROM members WHERE revoked'),
    revokedKeys: column('hash', 'revoked_keys'),
    switchedOff: column('id', 'switched_off'),
    remaining: isContinuationOf(replaced, restored)
      ? new Set([...column('hash', 'credentials'), ...column('id', 'webhooks'), ...column('id', 'grants')])
      : undefined,
  };
}

/** A copy that is older than the backup, such as one left on another computer, has missed revocations too. */
function isContinuationOf(replaced: Reader, restored: Reader): boolean {
  // Format 4 has deleted the events about seats.
  const sql = `SELECT id, created_at FROM events WHERE type <> 'seat_changed' ORDER BY id DESC`;
  const last = restored.get<{ id: number; created_at: string }>(sql);
  return !last || replaced.value('SELECT created_at FROM events WHERE id = ?', last.id) === last.created_at;
}

/** `hub` is the restored one. */
export function carryRevocations(hub: TxHub, known: Revocations | undefined): void {
  const { store } = hub;
  for (const member of known?.revokedMembers ?? []) revokeMember(hub, member);
  for (const hash of known?.revokedKeys ?? [])
    store.run('INSERT OR IGNORE INTO revoked_keys (hash) VALUES (?)', hash);
  store.run('DELETE FROM credentials WHERE hash IN (SELECT hash FROM revoked_keys)');
  if (!known?.remaining) return switchAllOff(hub);

  for (const [table, key] of [
    ['credentials', 'hash'],
    ['webhooks', 'id'],
    ['grants', 'id'],
  ]) {
    for (const id of store.values<string>(`SELECT ${key} FROM ${table}`))
      if (!known.remaining.has(id)) store.run(`DELETE FROM ${table} WHERE ${key} = ?`, id);
  }
  store.run('DELETE FROM switched_off');
  for (const id of known.switchedOff) store.run('INSERT INTO switched_off (id) VALUES (?)', id);
}

/** An agent that came after the backup is remembered too, or its key would sign in as a newcomer's. */
function revokeMember({ store, clock }: TxHub, member: Revocations['revokedMembers'][number]): void {
  if (member.kind === 'agent' && !findMember(store, member.id))
    insertMember(store, clock, { ...member, handle: handleFor(store, member.handle) });
  store.run('UPDATE members SET revoked = 1, pending = 0, awaits_owner = 0 WHERE id = ?', member.id);
  store.run('DELETE FROM credentials WHERE member_id = ?', member.id);
}

/** A seat has no key: it is taken by a process of the Owner's account. */
function switchAllOff({ store, ownerId }: TxHub): void {
  // An agent can revoke its tokens by itself, and gets a new one by signing in.
  store.run(`DELETE FROM credentials WHERE kind = 'token'`);
  store.run(
    `INSERT OR IGNORE INTO switched_off (id)
     SELECT key_id FROM credentials WHERE member_id = @ownerId AND kind = 'key'
     UNION ALL SELECT id FROM webhooks
     UNION ALL SELECT id FROM members WHERE id <> @ownerId AND NOT revoked AND server IS NULL AND identifier IS NULL
       AND id NOT IN (SELECT id FROM seats)`,
    { ownerId },
  );
}
