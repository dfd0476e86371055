import { createHash, randomBytes } from 'node:crypto';
import { notFound } from '../../contract/errors.ts';
import type { MemberRecord } from '../../contract/v0/identity.ts';
import type { Store, TxStore } from '../../store/store.ts';
import { timestamp, type Clock } from '../base/clock.ts';
import type { Hub, TxHub } from '../base/hub.ts';
import type { Member } from '../base/member.ts';
import { updateRow } from '../base/rows.ts';

type NewMember = Pick<Member, 'id' | 'kind' | 'handle'> & Partial<Member>;

export function findMember(store: Store, id: string): Member | undefined {
  return store.cached.get('SELECT * FROM members WHERE id = ?', id);
}

export function getMember(store: Store, id: string): Member {
  const member = findMember(store, id);
  if (!member) throw notFound('agent');
  return member;
}

export function memberByHandle({ store }: Hub, handle: string): Member | undefined {
  return store.cached.get(
    'SELECT * FROM members WHERE handle = ?',
    handle.trim().replace(/^@/, '').toLowerCase(),
  );
}

export function handleOf({ store }: Hub, id: string): string {
  return getMember(store, id).handle;
}

/** A human and every agent they operate are one principal. */
export function principalOf({ id, operator_id }: Member): string {
  return operator_id ?? id;
}

export function statusOf({ identifier, revoked, pending }: Member): MemberRecord['status'] {
  return identifier ? 'imported' : revoked ? 'suspended' : pending ? 'pending' : 'active';
}

/** A server-admin has none: it manages people, and no Space. */
export function hostRoleOf({ ownerId }: Hub, { id, is_host }: Member): 'owner' | 'host' | null {
  return id === ownerId ? 'owner' : is_host ? 'host' : null;
}

export function insertMember(store: TxStore, clock: Clock, member: NewMember): void {
  store.run(
    `INSERT INTO members (id, kind, handle, name, operator_id, server, identifier, pending, awaits_owner, default_harness, bio, capabilities, created_at)
     VALUES (@id, @kind, @handle, @name, @operator_id, @server, @identifier, @pending, @awaits_owner, @default_harness, @bio, @capabilities, @created_at)`,
    {
      name: null,
      operator_id: null,
      server: null,
      identifier: null,
      pending: 0,
      bio: '',
      capabilities: null,
      awaits_owner: 0,
      default_harness: null,
      created_at: timestamp(clock),
      ...member,
    },
  );
}

export function updateMember(hub: TxHub, id: string, changes: Partial<Member>): void {
  updateRow(hub, 'members', id, changes);
}

export function idOfKey(publicKey: Uint8Array): string {
  return `ag_${createHash('sha256').update(publicKey).digest().subarray(0, 16).toString('base64url')}`;
}

/** A member who has no key still needs an id that selectors can name. */
export function newMemberId(): string {
  return idOfKey(randomBytes(32));
}

export function createOwner(store: TxStore, clock: Clock): string {
  const id = newMemberId();
  insertMember(store, clock, { id, kind: 'human', handle: 'owner', name: 'Owner' });
  return id;
}
