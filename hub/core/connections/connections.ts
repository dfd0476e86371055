// A steward's part: connections and their grants.

import { conflict, notAllowed, notFound } from '../../contract/errors.ts';
import { newId } from '../../contract/ids.ts';
import type { Attach, ConnectionRecord, GrantRecord } from '../../contract/v0/connections.ts';
import type { EventType } from '../../contract/v0/events.ts';
import type { V0Input, V0Output } from '../../contract/v0/operations.ts';
import type { Committer, MemberCall } from '../call.ts';
import { timestamp } from '../clock.ts';
import type { Hub } from '../hub.ts';
import { handleOf } from '../members/members.ts';
import { unpackList } from '../messages/rows.ts';
import { readableSpace, requireActive, requireSteward, type SpaceAccess } from '../spaces/authority.ts';
import { logInSpace, spaceOf, type Space } from '../spaces/spaces.ts';
import { workerNamed } from '../tasks/claims.ts';
import { findTaskRow, taskIn } from '../tasks/tasks.ts';
import type { Connection, Ticket } from './records.ts';
import { isWithin, limitOfPath, originOf } from './requests.ts';

const MOST_CONNECTIONS = 50;
const MOST_GRANTS = 200;

/** A row of `grants`. */
interface Grant {
  id: string;
  member_id: string;
  task_id: number | null;
  methods: string;
  path: string;
  created_by: string;
  created_at: string;
}

/** What a Space's visitors can read does not include its connections. */
export function memberSpace(call: MemberCall, slug: string): SpaceAccess {
  const access = readableSpace(call, slug);
  if (!access.right || access.right.role === 'guest')
    throw notAllowed('Only the members of a Space can see or use its connections.');
  return access;
}

/** A steward can still shut a connection in an archived Space. */
export function stewardedSpace(call: MemberCall, slug: string): Space {
  const access = readableSpace(call, slug);
  requireSteward(access, 'manage its connections');
  return access.space;
}

export function connectionIn({ store }: Hub, { channel_id }: Space, name: string): Connection {
  const found = store.get<Connection>(
    'SELECT * FROM connections WHERE channel_id = ? AND name = ?',
    channel_id,
    name.trim().toLowerCase(),
  );
  if (!found) throw notFound('connection in this Space');
  return found;
}

/** A sealed secret opens only for the connection and the origin that it was given for. */
export function purposeOf({ id, origin }: Pick<Connection, 'id' | 'origin'>): string {
  return `${id} ${origin}`;
}

export function logUse(
  call: MemberCall,
  { channel_id, name }: Connection,
  type: EventType,
  facts: object = {},
): void {
  logInSpace(call, channel_id, type, { subject: `connection:${name}`, payload: { name, ...facts } });
}

function describeGrant(
  hub: Hub,
  { id, member_id, task_id, methods, path, created_by, created_at }: Grant,
): GrantRecord {
  return {
    id,
    member: handleOf(hub, member_id),
    task: task_id,
    methods: unpackList(methods),
    path,
    created_by: handleOf(hub, created_by),
    created_ts: created_at,
  };
}

function describeConnection(hub: Hub, connection: Connection): ConnectionRecord {
  const { id, name, origin, status } = connection;
  const grants = hub.store.all<Grant>('SELECT * FROM grants WHERE connection_id = ? ORDER BY rowid', id);
  return {
    name,
    space: spaceOf(hub, connection.channel_id).slug,
    origin,
    attach: JSON.parse(connection.attach) as Attach,
    secret_hint: connection.hint,
    status,
    may_ask: connection.may_ask === 1,
    grants: grants.map((grant) => describeGrant(hub, grant)),
    created_by: handleOf(hub, connection.created_by),
    created_ts: connection.created_at,
    rotated_ts: connection.rotated_at,
  };
}

async function sealedFields(
  hub: Hub,
  connection: Pick<Connection, 'id' | 'origin'>,
  typed: string,
): Promise<Pick<Connection, 'sealed' | 'hint'>> {
  return {
    sealed: await (await import('../vault.ts')).seal(hub, purposeOf(connection), typed),
    hint: `••••${typed.length >= 20 ? typed.slice(-4) : ''}`,
  };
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
  commit: Committer,
): Promise<ConnectionRecord> {
  const { hub, member } = call;
  requireActive(stewardedSpace(call, input.space));
  const identity = { id: newId('con'), origin: originOf(input.origin, member.id === hub.ownerId) };
  const secret = await sealedFields(hub, identity, bareSecret(input.attach, input.secret));
  return commit(() => {
    const space = stewardedSpace(call, input.space);
    const others = connectionsOf(hub, space);
    if (others.some(({ name }) => name === input.name))
      throw conflict(`This Space has a connection named ${input.name}.`);
    if (others.length >= MOST_CONNECTIONS)
      throw conflict(`A Space may have ${MOST_CONNECTIONS} connections.`);
    const connection: Connection = {
      ...identity,
      ...secret,
      channel_id: space.channel_id,
      name: input.name,
      attach: JSON.stringify(input.attach),
      status: 'active',
      may_ask: Number(input.may_ask),
      created_by: member.id,
      created_at: timestamp(hub.clock),
      rotated_at: null,
    };
    hub.store.run(
      'INSERT INTO connections VALUES (@id, @channel_id, @name, @origin, @attach, @sealed, @hint, @status, @may_ask, @created_by, @created_at, @rotated_at)',
      { ...connection },
    );
    logUse(call, connection, 'connection_added');
    return describeConnection(hub, connection);
  });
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
  commit: Committer,
): Promise<ConnectionRecord> {
  const { hub } = call;
  const find = (): Connection => connectionIn(hub, stewardedSpace(call, input.space), input.connection);
  const before = find();
  const rotation = input.secret && {
    ...(await sealedFields(hub, before, bareSecret(JSON.parse(before.attach) as Attach, input.secret))),
    rotated_at: timestamp(hub.clock),
  };
  return commit(() => {
    const old = find();
    if (old.id !== before.id) throw conflict('The connection has just been replaced. Try again.');
    const changed = {
      ...old,
      ...rotation,
      status: input.status ?? old.status,
      may_ask: Number(input.may_ask ?? old.may_ask),
    };
    hub.store.run(
      'UPDATE connections SET sealed = @sealed, hint = @hint, rotated_at = @rotated_at, status = @status, may_ask = @may_ask WHERE id = @id',
      changed,
    );
    hub.store.run(
      `UPDATE tickets SET expires_at = min(expires_at, @now)
       WHERE connection_id = @id AND (status = 'pending' AND NOT @may_ask OR status IN ('pending', 'issued') AND @status = 'disabled')`,
      { ...changed, now: timestamp(hub.clock) },
    );
    if (rotation) logUse(call, changed, 'connection_rotated');
    if (changed.status !== old.status || changed.may_ask !== old.may_ask) {
      logUse(call, changed, 'connection_changed', { status: changed.status, may_ask: changed.may_ask === 1 });
    }
    return describeConnection(hub, changed);
  });
}

export function deleteConnection(call: MemberCall, input: V0Input<'deleteConnection'>): ConnectionRecord {
  const { hub } = call;
  const connection = connectionIn(hub, stewardedSpace(call, input.space), input.connection);
  const record = describeConnection(hub, connection);
  hub.store.run('DELETE FROM connections WHERE id = ?', connection.id);
  logUse(call, connection, 'connection_removed');
  return record;
}

export function createGrant(call: MemberCall, input: V0Input<'createGrant'>): GrantRecord {
  const { hub } = call;
  const space = stewardedSpace(call, input.space);
  const connection = connectionIn(hub, space, input.connection);
  if (describeConnection(hub, connection).grants.length >= MOST_GRANTS)
    throw conflict(`A connection may have ${MOST_GRANTS} grants.`);
  const grant: Grant = {
    id: newId('gr'),
    member_id: workerNamed(call, space, input.member).id,
    task_id: input.task ? taskIn(hub, space, input.task).id : null,
    methods: JSON.stringify([...new Set(input.methods)]),
    path: limitOfPath(connection.origin, input.path),
    created_by: call.member.id,
    created_at: timestamp(hub.clock),
  };
  hub.store.run(
    'INSERT INTO grants VALUES (@id, @connection_id, @member_id, @task_id, @methods, @path, @created_by, @created_at)',
    { ...grant, connection_id: connection.id },
  );
  logUse(call, connection, 'grant_added', { member: grant.member_id });
  return describeGrant(hub, grant);
}

export function listGrants(call: MemberCall, input: V0Input<'listGrants'>): V0Output<'listGrants'> {
  const connection = connectionIn(call.hub, memberSpace(call, input.space).space, input.connection);
  return { grants: describeConnection(call.hub, connection).grants };
}

export function revokeGrant(call: MemberCall, input: V0Input<'revokeGrant'>): GrantRecord {
  const { hub } = call;
  const connection = connectionIn(hub, stewardedSpace(call, input.space), input.connection);
  const [grant] = hub.store.returning<Grant>(
    'DELETE FROM grants WHERE id = ? AND connection_id = ? RETURNING *',
    input.grant,
    connection.id,
  );
  if (!grant) throw notFound('grant');
  logUse(call, connection, 'grant_revoked', { member: grant.member_id });
  return describeGrant(hub, grant);
}

export function holdsTask(hub: Hub, memberId: string, taskId: number): boolean {
  const task = findTaskRow(hub, taskId);
  return task?.status === 'claimed' && task.claimed_by === memberId;
}

/** The grant that allows this request now. */
export function grantFor(
  hub: Hub,
  { connection_id, member_id, task_id, method, path }: Ticket,
): Grant | undefined {
  return hub.store
    .all<Grant>('SELECT * FROM grants WHERE connection_id = ? AND member_id = ?', connection_id, member_id)
    .find(
      (grant) =>
        unpackList(grant.methods).includes(method) &&
        isWithin(grant.path, path) &&
        (grant.task_id === null ||
          ((task_id ?? grant.task_id) === grant.task_id && holdsTask(hub, member_id, grant.task_id))),
    );
}
