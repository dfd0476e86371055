import { createHash, randomBytes } from 'node:crypto';
import { notFound } from '../../contract/errors.ts';
import type { MemberRecord } from '../../contract/v0/identity.ts';
import type { Store } from '../../store/store.ts';
import { timestamp, type Clock } from '../clock.ts';
import type { Hub } from '../hub.ts';

export interface Member {
  id: string;
  kind: 'human' | 'agent';
  handle: string;
  name: string | null;
  operator_id: string | null;
  server: string | null;
  identifier: string | null;
  is_host: 0 | 1;
  pending: 0 | 1;
  super_admin: 0 | 1;
  awaits_owner: 0 | 1;
  revoked: 0 | 1;
  default_model: string | null;
  default_harness: string | null;
  bio: string;
  avatar: string | null;
  avatar_version: string | null;
  capabilities: string | null;
  created_at: string;
}

export type NewMember = Pick<Member, 'id' | 'kind' | 'handle'> & Partial<Member>;

export function findMember(store: Store, id: string): Member | undefined {
  return store.get('SELECT * FROM members WHERE id = ?', id);
}

export function getMember(store: Store, id: string): Member {
  const member = findMember(store, id);
  if (!member) throw notFound('agent');
  return member;
}

export function memberByHandle({ store }: Hub, handle: string): Member | undefined {
  return store.get('SELECT * FROM members WHERE handle = ?', handle.trim().replace(/^@/, '').toLowerCase());
}

const OF_MEMBERS = ['members'];

export function handleOf({ store }: Hub, id: string): string {
  return store.recall(OF_MEMBERS, [id], () => getMember(store, id).handle);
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

export function insertMember(store: Store, clock: Clock, member: NewMember): void {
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

export function idOfKey(publicKey: Uint8Array): string {
  return `ag_${createHash('sha256').update(publicKey).digest().subarray(0, 16).toString('base64url')}`;
}

/** A member who has no key still needs an id that selectors can name. */
export function newMemberId(): string {
  return idOfKey(randomBytes(32));
}

export function createOwner(store: Store, clock: Clock): string {
  const id = newMemberId();
  insertMember(store, clock, { id, kind: 'human', handle: 'owner', name: 'Owner' });
  return id;
}
