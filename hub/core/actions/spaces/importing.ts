// An export is someone else's file. Nothing in it can name a member of this hub, or anything outside its own Space.

import { Readable } from 'node:stream';
import { ApiError, conflict, invalid } from '../../../contract/errors.ts';
import { newId } from '../../../contract/ids.ts';
import { slugOf } from '../../../contract/slugs.ts';
import type { Archive } from '../../../contract/v0/archive.ts';
import type { SpaceRecord } from '../../../contract/v0/spaces.ts';
import { hasSqliteCode } from '../../../store/database.ts';
import { getSetting, nextNumber } from '../../../store/settings.ts';
import type { MemberCall, TxCall } from '../../base/call.ts';
import type { TxHub } from '../../base/hub.ts';
import type { Member } from '../../base/member.ts';
import { writeInSlices, type Steps } from '../../base/slices.ts';
import { admit, insertMembership } from '../../channels/memberships.ts';
import { insertChannelRow } from '../../channels/records.ts';
import { requireHost } from '../../channels/spaces/authority.ts';
import {
  changeSpace,
  describeSpace,
  findSpace,
  insertSpace,
  logInSpace,
  spaceOf,
} from '../../channels/spaces/spaces.ts';
import { isFreeHandle, numbered } from '../../identity/handles.ts';
import { findMember, getMember, idOfKey, insertMember, updateMember } from '../../identity/members.ts';
import { findFile } from '../../messages/attachments/attachments.ts';
import { parseEventPayload, withMembers } from '../../work/event-references.ts';
import { unpackRepository } from '../../work/repository/archive.ts';
import { noteImportBegun, noteImportEnded, undoUnfinishedImports } from './import-undoing.ts';
import { storeParts, type ImportContext } from './imported-parts.ts';
import { checkNamesAreFree } from './lifecycle.ts';

const TASK_FIELDS = new Set(['task', 'other_task', 'depends_on', 'parent', 'replacement']);
const PROPOSAL_FIELDS = new Set(['proposal']);

/** It takes its turn with snapshots, so that none holds half a Space. */
export function importSpace(call: MemberCall, archive: Archive): Promise<SpaceRecord> {
  const { hub } = call;
  requireHost(call, 'import a project');
  return hub.backups.inTurn(async () => {
    await undoUnfinishedImports(hub);
    return receiveSpace(call, archive);
  });
}

async function receiveSpace(call: MemberCall, archive: Archive): Promise<SpaceRecord> {
  const { hub } = call;
  checkNamesAreFree(hub, archive.space);
  const files = archive.events.flatMap(({ message }) => message?.attachments ?? []);

  const channelId = newId('ch');
  const received = new Set<string>();
  const dropRepository = archive.repository && (await unpackRepository(hub, channelId, archive));
  try {
    for (const { attachment_id: id, content, sha256, size } of files) {
      if (findFile(hub, id)) throw alreadyHere();
      if (content === null) continue;
      if (received.has(id)) throw invalid('attachments', `names ${id} twice`);
      const stored = await hub.blobs.receive(id, Readable.from([Buffer.from(content, 'base64')]));
      received.add(id);
      if (stored.sha256 !== sha256 || stored.size !== size)
        throw invalid('attachments', `the content of ${id} does not fit its sha256`);
    }
    const space = await writeInSlices(hub, (tx) => storeSpace({ ...call, hub: tx }, channelId, archive));
    const stored = [...received];
    received.clear();
    for (const id of stored) await hub.blobs.keep(id);
    return space;
  } catch (error) {
    await hub.blobs.abandon([...received], error);
    await undoUnfinishedImports(hub).catch(hub.report);
    if (!findSpace(hub, channelId) && (error as ApiError).code !== 'OUTCOME_UNKNOWN')
      await dropRepository?.();
    throw hasSqliteCode(error, /^SQLITE_CONSTRAINT/) ? alreadyHere() : error;
  }
}

function alreadyHere(): ApiError {
  return conflict(
    'An id in this export is used twice, or is on this hub already. A project can be imported only on another hub.',
  );
}

/** Until the last write the Space is private and has no members, so nobody sees a part of it. */
function* storeSpace(call: TxCall, channelId: string, archive: Archive): Steps<SpaceRecord> {
  const { hub, member: importer } = call;
  const { space } = archive;
  const newMembers = archive.members.map(importedId).filter((id) => !findMember(hub.store, id));
  noteImportBegun(hub, channelId, newMembers);
  const context = yield* createContext(hub, channelId, archive);

  checkNamesAreFree(hub, space);
  insertChannelRow(hub, {
    id: channelId,
    name: space.name,
    visibility: 'private',
    created_by: importer.id,
    created_at: space.created_ts,
  });
  insertSpace(hub, {
    ...space,
    channel_id: channelId,
    join_policy: 'invite',
    proposer_id: importer.id,
    created_by: context.member(space.created_by).id,
    pins: JSON.stringify([...new Set(space.pinned_resources)]),
  });
  yield* storeParts(context, archive);

  noteImportEnded(hub, channelId);
  changeSpace(hub, spaceOf(hub, channelId), { join_policy: space.join_policy });
  storeRoster(context, archive, importer);
  admit(hub, { channelId, memberId: importer.id, role: 'admin' });
  logInSpace(call, channelId, 'space_imported', {
    payload: { steward: importer.id, previous_steward: space.steward },
  });
  return describeSpace(hub, spaceOf(hub, channelId));
}

function* createContext(hub: TxHub, channelId: string, archive: Archive): Steps<ImportContext> {
  function lookUp<Key, Value>(what: string, entries: [Key, Value][]): (key: Key) => Value {
    const known = new Map(entries);
    return (key) => {
      if (!known.has(key))
        throw invalid(what, `has no ${JSON.stringify(key).slice(0, 200)}, which the export refers to`);
      return known.get(key) as Value;
    };
  }
  /** Integer ids stay as they are if they are all free, since messages may quote them. */
  function renumber(table: 'tasks' | 'proposals'): (id: number) => number {
    const ids = archive[table].map(({ id }) => id).toSorted((one, other) => one - other);
    const next = hub.store.value<number>(`SELECT ${nextNumber('max(id)')} FROM ${table}`) ?? 1;
    const floor = getSetting(hub.store, 'id_floor') ?? 0;
    const areFree =
      (ids.at(-1) ?? 0) < 2 ** 40 &&
      !ids.some((id) => id <= floor || hub.store.value(`SELECT 1 FROM ${table} WHERE id = ?`, id));
    return lookUp(
      table,
      ids.map((id, index) => [id, areFree ? id : next + index]),
    );
  }

  const members = [];
  for (const entry of archive.members) {
    members.push([entry, ensureImportedMember(hub, entry)] as const);
    yield;
  }
  const member = lookUp(
    'members',
    members.map(([{ id }, { member }]) => [id, member]),
  );
  for (const [{ operator }, { member: agent, isNew }] of members) {
    if (!operator || !isNew || agent.kind !== 'agent' || member(operator).kind !== 'human') continue;
    updateMember(hub, agent.id, { operator_id: member(operator).id });
    yield;
  }
  const families = new Map(members.map(([{ agent_id }, { member }]) => [agent_id, member.id]));
  /** The ids are chosen in the write that stores the first of them. */
  function renumberAtFirstUse(table: 'tasks' | 'proposals'): (id: number) => number {
    let renumbered: ((id: number) => number) | undefined;
    return (id) => (renumbered ??= renumber(table))(id);
  }
  const [task, proposal] = [renumberAtFirstUse('tasks'), renumberAtFirstUse('proposals')];

  return {
    hub,
    channelId,
    member,
    task,
    proposal,
    family: (agentId) =>
      families.get(agentId) ?? (findMember(hub.store, agentId) ? idOfKey(Buffer.from(agentId)) : agentId),
    thread: lookUp(
      'threads',
      archive.threads.map(({ id }) => [id, id]),
    ),
    localise(value) {
      if (value === null) return null;
      const named = withMembers(JSON.stringify(value), (url) => member(url).id);
      const numbered = parseEventPayload(JSON.stringify(named), TASK_FIELDS, task);
      return JSON.stringify(parseEventPayload(JSON.stringify(numbered), PROPOSAL_FIELDS, proposal));
    },
  };
}

/** The same member in two exports is one member here. */
function importedId({ id: url, agent_id }: Archive['members'][number]): string {
  return idOfKey(Buffer.from(`${url} ${agent_id}`));
}

/** A dot keeps its handle apart from any local one. */
function ensureImportedMember(
  hub: TxHub,
  entry: Archive['members'][number],
): { member: Member; isNew: boolean } {
  const { id: url, handle, kind, display_name, bio } = entry;
  const id = importedId(entry);
  const known = findMember(hub.store, id);
  if (known) return { member: known, isNew: false };
  const address = URL.parse(url);
  if (!address || !/^https?:$/.test(address.protocol))
    throw invalid('members', 'each id must be an http or https URL');
  const stem = `${slugOf(handle.split('.')[0] ?? '', 64) || 'member'}.imported`;
  const free = numbered(stem, (name) => isFreeHandle(hub.store, name));
  insertMember(hub.store, hub.clock, { id, kind, handle: free, name: display_name, bio, identifier: url });
  return { member: getMember(hub.store, id), isNew: true };
}

/** The log says how they came, so they join with no event. Each still needs a place of its own in the order of members. */
function storeRoster(
  { hub, channelId, member }: ImportContext,
  { members }: Archive,
  importer: Member,
): void {
  for (const { id: url, role } of members) {
    if (!role) continue;
    const { id, kind } = member(url);
    const joined = `SELECT max(channel_seq) FROM events WHERE subject = ? AND channel_id = ? AND type = 'joined'`;
    const seq = hub.store.value<number | null>(joined, id, channelId);
    if (!seq || (role === 'admin' && kind !== 'human'))
      throw invalid('members', `${url.slice(0, 200)} has a role that it cannot have`);
    const parent_admin = role === 'admin' ? importer.id : null;
    insertMembership(hub, channelId, id, { role, parent_admin, join_event_seq: seq });
  }
}
