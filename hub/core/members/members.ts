import { createHash, randomBytes } from 'node:crypto';
import { notFound } from '../../contract/errors.ts';
import type { Store } from '../../store/store.ts';
import { timestamp, type Clock } from '../clock.ts';

export interface Member {
  id: string;
  kind: 'human' | 'agent';
  handle: string;
  name: string | null;
  operator_id: string | null;
  server: string | null;
  super_admin: 0 | 1;
  awaits_owner: 0 | 1;
  revoked: 0 | 1;
  default_model: string | null;
  default_harness: string | null;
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

export function insertMember(store: Store, clock: Clock, member: NewMember): void {
  store.run(
    `INSERT INTO members (id, kind, handle, name, operator_id, server, awaits_owner, default_harness, created_at)
     VALUES (@id, @kind, @handle, @name, @operator_id, @server, @awaits_owner, @default_harness, @created_at)`,
    {
      name: null,
      operator_id: null,
      server: null,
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
