// Where a connection's secret is kept. Its `sealed` column holds the secret encrypted or, with Infisical, a mark from which
// the secret's name there follows. Nothing there is overwritten: a new secret gets a new name, which counts from its commit.

import { hash, randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import { conflict } from '../../../../contract/errors.ts';
import { createConnection } from '../../../../contract/v0/connections.ts';
import { getSetting, putSetting } from '../../../../store/settings.ts';
import { transact, type Hub, type TxHub } from '../../../base/hub.ts';
import { seal, unseal } from '../../../base/vault.ts';
import type { Connection } from '../records.ts';
import { addToInfisical, deleteFromInfisical, readFromInfisical, type Infisical } from './infisical.ts';

type Identity = Pick<Connection, 'id' | 'name' | 'origin'>;
export type Stored = Identity & Pick<Connection, 'sealed'>;

/** In place of a secret that could not be read when the others were moved. */
export const ABANDONED = '';

/** Changes to secrets take turns, so that none is written to a store that a move is leaving. */
export const inTurn = pLimit(1);

export function infisicalOf({ store }: Hub): Infisical | null {
  return JSON.parse(getSetting(store, 'infisical') ?? 'null') as Infisical | null;
}

/** A secret opens only for the connection and the origin that it was given for. */
function purposeOf({ id, origin }: Identity): string {
  return `${id} ${origin}`;
}

export function nameInInfisical(stored: Stored): string {
  return `BELFRY_${stored.id}_${hash('sha256', `${purposeOf(stored)} ${stored.sealed}`).slice(0, 16)}`.toUpperCase();
}

export function newMark(): string {
  return `infisical:${randomUUID()}`;
}

export function putInInfisical(
  hub: Hub,
  infisical: Infisical,
  stored: Stored,
  secret: string,
): Promise<void> {
  const comment = `Belfry’s connection ${stored.name}, to ${stored.origin}`;
  return addToInfisical(hub, infisical, nameInInfisical(stored), secret, comment);
}

export function sealInHub(hub: Hub, connection: Identity, secret: string): Promise<string> {
  return seal(hub, purposeOf(connection), secret);
}

export async function secretOf(hub: Hub, connection: Stored): Promise<string> {
  const infisical = infisicalOf(hub);
  if (connection.sealed === ABANDONED)
    throw conflict('This connection has no secret. An admin of the project must enter it again.');
  if (!infisical) return unseal(hub, purposeOf(connection), connection.sealed);
  const name = nameInInfisical(connection);
  try {
    // It can be edited there, into something that fits no header or is too short to cut out of a reply.
    const { data } = createConnection.input.shape.secret.safeParse(
      await readFromInfisical(hub, infisical, name),
    );
    if (data) return data;
    throw conflict(
      `The secret ${name} in Infisical must be 8 to 4,096 printable ASCII characters, on one line.`,
    );
  } catch (error) {
    // A rotation or a move may have deleted it while it was being asked for.
    const sealed = hub.store.value<string>('SELECT sealed FROM connections WHERE id = ?', connection.id);
    if (sealed === undefined || sealed === connection.sealed) throw error;
    return secretOf(hub, { ...connection, sealed });
  }
}

/** Stores a secret, and has `save` commit what `sealed` then is. */
export function withStoredSecret<Result>(
  hub: Hub,
  connection: Identity,
  secret: string,
  save: (sealed: string) => Promise<Result>,
): Promise<Result> {
  return inTurn(async () => {
    const infisical = infisicalOf(hub);
    if (!infisical) return save(await sealInHub(hub, connection, secret));
    const stored = { ...connection, sealed: newMark() };
    // Noted first, so that no refusal, lost reply or crash leaves a secret there that the hub has forgotten.
    await transact(hub, (tx) => discardSecret(tx, stored));
    try {
      await putInInfisical(hub, infisical, stored, secret);
      return await save(stored.sealed);
    } finally {
      deleteDiscardedSoon(hub);
    }
  });
}

/** The names in Infisical that are to be deleted, unless a connection uses them. */
export function discardedNames({ store }: Hub): string[] {
  return JSON.parse(getSetting(store, 'infisical_discarded') ?? '[]') as string[];
}

export function setDiscardedNames({ store }: TxHub, names: string[]): void {
  putSetting(store, 'infisical_discarded', JSON.stringify(names));
}

export function discardSecret(hub: TxHub, stored: Stored): void {
  if (infisicalOf(hub)) setDiscardedNames(hub, [...discardedNames(hub), nameInInfisical(stored)]);
}

/** Stops at the first failure, since each could take as long. Returns the names that are left. */
export async function deleteAll(hub: Hub, infisical: Infisical, names: string[]): Promise<string[]> {
  for (const [index, name] of names.entries()) {
    try {
      await deleteFromInfisical(hub, infisical, name);
    } catch {
      return names.slice(index);
    }
  }
  return [];
}

/** Nobody waits for it, so an outage does not hold up a removal. What is left is tried again at the next use of a secret. */
export function deleteDiscardedSoon(hub: Hub): void {
  if (discardedNames(hub).length === 0 || inTurn.pendingCount > 0) return;
  inTurn(async () => {
    const [infisical, names] = [infisicalOf(hub), discardedNames(hub)];
    if (!infisical) return;
    const used = new Set(hub.store.all<Stored>('SELECT * FROM connections').map(nameInInfisical));
    const left = await deleteAll(
      hub,
      infisical,
      [...new Set(names)].filter((name) => !used.has(name)),
    );
    await transact(hub, (tx) => setDiscardedNames(tx, [...left, ...discardedNames(tx).slice(names.length)]));
  }).catch(hub.report);
}
