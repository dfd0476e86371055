import { conflict } from '../../../contract/errors.ts';
import { newId } from '../../../contract/ids.ts';
import type { Attach, ConnectionRecord } from '../../../contract/v0/connections.ts';
import type { V0Input, V0Output } from '../../../contract/v0/operations.ts';
import type { MemberCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { commit } from '../../base/receipts.ts';
import { insertRow, updateRow } from '../../base/rows.ts';
import { requireActive, spaceOf, type Space } from '../../channels/spaces/spaces.ts';
import { handleOf } from '../../identity/members.ts';
import { memberSpace, stewardedSpace } from './authority.ts';
import { grantsOf } from './grants.ts';
import { connectionIn, logUse, type Connection } from './records.ts';
import { originOf } from './requests.ts';
import { ABANDONED, deleteDiscardedSoon, discardSecret, withStoredSecret } from './storage/secrets.ts';
import { expireTicketsOf } from './tickets.ts';

const MOST_CONNECTIONS = 50;

function describeConnection(hub: Hub, connection: Connection): ConnectionRecord {
  const { name, origin, status } = connection;
  return {
    name,
    space: spaceOf(hub, connection.channel_id).slug,
    origin,
    attach: JSON.parse(connection.attach) as Attach,
    secret_hint: connection.hint,
    status,
    may_ask: connection.may_ask === 1,
    grants: grantsOf(hub, connection),
    created_by: handleOf(hub, connection.created_by),
    created_ts: connection.created_at,
    rotated_ts: connection.rotated_at,
  };
}

function hintOf(secret: string): string {
  return `••••${secret.length >= 20 ? secret.slice(-4) : ''}`;
}

/** People paste the whole header's value. */
function bareSecret({ type }: Attach, typed: string): string {
  return type === 'bearer' ? typed.replace(/^bearer +(?=.{8})/i, '') : typed;
}

function connectionsOf({ store }: Hub, { channel_id }: Space): Connection[] {
  return store.all('SELECT * FROM connections WHERE channel_id = ? ORDER BY name', channel_id);
}

export async function createConnection(
  call: MemberCall,
  input: V0Input<'createConnection'>,
): Promise<ConnectionRecord> {
  const { hub, member } = call;
  requireActive(stewardedSpace(call, input.space));
  const identity = {
    id: newId('con'),
    name: input.name,
    origin: originOf(input.origin, member.id === hub.ownerId),
  };
  const secret = bareSecret(input.attach, input.secret);
  const save = (sealed: string): Promise<ConnectionRecord> =>
    commit(call, (tx) => {
      const space = stewardedSpace(tx, input.space);
      const others = connectionsOf(tx.hub, space);
      if (others.some(({ name }) => name === input.name))
        throw conflict(`There is already a connection named ${input.name}.`);
      if (others.length >= MOST_CONNECTIONS)
        throw conflict(`A project may have ${MOST_CONNECTIONS} connections.`);
      const connection: Connection = {
        ...identity,
        sealed,
        hint: hintOf(secret),
        channel_id: space.channel_id,
        attach: JSON.stringify(input.attach),
        status: 'active',
        may_ask: Number(input.may_ask),
        created_by: member.id,
        created_at: timestamp(tx.hub.clock),
        rotated_at: null,
      };
      insertRow(tx.hub, 'connections', connection);
      logUse(tx, connection, 'connection_added');
      return describeConnection(tx.hub, connection);
    });
  return withStoredSecret(hub, identity, secret, save);
}

export function listConnections(
  call: MemberCall,
  input: V0Input<'listConnections'>,
): V0Output<'listConnections'> {
  return {
    connections: connectionsOf(call.hub, memberSpace(call, input.space).space).map((each) =>
      describeConnection(call.hub, each),
    ),
  };
}

export async function updateConnection(
  call: MemberCall,
  input: V0Input<'updateConnection'>,
): Promise<ConnectionRecord> {
  const { hub } = call;
  const find = (): Connection => connectionIn(hub, stewardedSpace(call, input.space), input.connection);
  const before = find();
  const save = (rotation?: Pick<Connection, 'sealed' | 'hint' | 'rotated_at'>): Promise<ConnectionRecord> =>
    commit(call, (tx) => {
      const old = find();
      if (old.id !== before.id) throw conflict('The connection has just been replaced. Try again.');
      const changes = {
        ...rotation,
        status: input.status ?? old.status,
        may_ask: Number(input.may_ask ?? old.may_ask),
      };
      const changed = { ...old, ...changes };
      updateRow(tx.hub, 'connections', old.id, changes);
      expireTicketsOf(tx.hub, changed);
      if (rotation) {
        discardSecret(tx.hub, old);
        logUse(tx, changed, 'connection_rotated');
      }
      if (changed.status !== old.status || changed.may_ask !== old.may_ask) {
        logUse(tx, changed, 'connection_changed', { status: changed.status, may_ask: changed.may_ask === 1 });
      }
      return describeConnection(tx.hub, changed);
    });
  if (!input.secret) return save();
  const secret = bareSecret(JSON.parse(before.attach) as Attach, input.secret);
  return withStoredSecret(hub, before, secret, (sealed) =>
    save({ sealed, hint: hintOf(secret), rotated_at: timestamp(hub.clock) }),
  );
}

/** After its secret has moved. One that has been left with none is disabled. Returns false if it was removed meanwhile. */
export function replaceSealed(hub: TxHub, id: string, sealed: string): boolean {
  const sql = `UPDATE connections SET sealed = @sealed, status = iif(@isLost, 'disabled', status) WHERE id = @id`;
  return hub.store.run(sql, { id, sealed, isLost: Number(sealed === ABANDONED) }).changes > 0;
}

export async function deleteConnection(
  call: MemberCall,
  input: V0Input<'deleteConnection'>,
): Promise<ConnectionRecord> {
  const removed = await commit(call, (tx) => {
    const { hub } = tx;
    const connection = connectionIn(hub, stewardedSpace(tx, input.space), input.connection);
    const record = describeConnection(hub, connection);
    hub.store.run('DELETE FROM connections WHERE id = ?', connection.id);
    discardSecret(hub, connection);
    logUse(tx, connection, 'connection_removed');
    return record;
  });
  deleteDiscardedSoon(call.hub);
  return removed;
}
