// Adding, revising, renaming and deleting a Resource.

import { randomBytes } from 'node:crypto';
import { conflict, notAllowed } from '../../../contract/errors.ts';
import type { SpaceEventType } from '../../../contract/events.ts';
import { foldName } from '../../../contract/resource-names.ts';
import type { V0Input, V0Output } from '../../../contract/v0/operations.ts';
import type { ResourceRecord } from '../../../contract/v0/resources.ts';
import { LAST_READ, MAX_RESOURCE_BYTES } from '../../../contract/v0/terms.ts';
import { forgetReads, lastRead, noteRead } from '../../agents/seats/versions-read.ts';
import type { MemberCall, TxCall } from '../../base/call.ts';
import { timestamp } from '../../base/clock.ts';
import { changedLines, mergeEdit, requireUnchanged } from '../../base/conflicts.ts';
import type { Hub } from '../../base/hub.ts';
import { unpackList } from '../../base/stored-lists.ts';
import { enterSpace, isStewardOrHost, requireHost } from '../../channels/spaces/authority.ts';
import { logInSpace, type Space } from '../../channels/spaces/spaces.ts';
import { handleOf } from '../../identity/members.ts';
import { endProposalsToPin } from '../proposals.ts';
import { replacePins } from './pins.ts';
import {
  contentOf,
  describeResource,
  insertResource,
  removeResource,
  resourceIn,
  storeVersion,
  updateResource,
  type Resource,
} from './resources.ts';

function logChange(
  call: TxCall,
  space: Space,
  id: string,
  type: SpaceEventType,
  payload: object,
): ResourceRecord {
  logInSpace(call, space.channel_id, type, {
    subject: `resource:${id}`,
    payload: { resource: id, ...payload },
  });
  return describeResource(call.hub, resourceIn(call.hub, space, id));
}

/** People and agents ask for a Resource by its name, in whichever case. */
function checkNameIsFree(hub: Hub, { channel_id }: Space, name: string, ownId = ''): void {
  const wanted = foldName(name);
  const taken = hub.store
    .all<Pick<Resource, 'id' | 'name'>>(
      'SELECT id, name FROM resources WHERE channel_id = ? AND id <> ?',
      channel_id,
      ownId,
    )
    .find((other) => foldName(other.name) === wanted);
  if (taken)
    throw conflict(
      `The Resource ${JSON.stringify(taken.name)} has that name already. Edit it, or choose a name that differs in more than letter case.`,
    );
}

/** The content that a caller saw, by the version that they name. Throws if there is none to go by. */
function contentSeen(call: MemberCall, resource: Resource, baseVersion: string): string {
  const { hub } = call;
  const version = baseVersion === LAST_READ ? lastRead(call, `resource:${resource.id}`) : Number(baseVersion);
  const sql = 'SELECT hash FROM resource_versions WHERE resource_id = ? AND version = ?';
  const seen = hub.store.get<Pick<Resource, 'hash'>>(sql, resource.id, version ?? null);
  if (seen) return contentOf(hub, seen);
  const cause = baseVersion === LAST_READ ? 'you have not read it' : 'it never had the version that you name';
  throw changedMeanwhile(hub, resource, cause)(`It holds:\n${changedLines('', contentOf(hub, resource))}`);
}

/** Makes the refusal, given the difference. */
function changedMeanwhile(hub: Hub, { id, version }: Resource, cause: string): (difference: string) => Error {
  return (difference) => {
    const author = hub.store.value<string>(
      'SELECT created_by FROM resource_versions WHERE resource_id = ? AND version = ?',
      id,
      version,
    );
    return conflict(
      `Nothing was changed. The Resource is at version ${version}, by @${handleOf(hub, author ?? '')}, and ${cause}. Read it, and try again.\n\n${difference}`,
    );
  };
}

export function createResource(
  call: TxCall,
  { space: slug, name, content }: V0Input<'createResource'>,
): ResourceRecord {
  const { space } = enterSpace(call, slug);
  checkNameIsFree(call.hub, space, name);
  const id = `res_${randomBytes(16).toString('hex')}`;
  insertResource(call, { id, channel_id: space.channel_id, name });
  const created = logChange(call, space, id, 'resource_created', {
    name,
    ...storeVersion(call, id, content),
  });
  noteRead(call, `resource:${id}`, Number(created.current_version));
  return created;
}

/** What the Resource is to hold: the caller's content, with whatever others have changed since the caller read it. */
function mergeContent(
  call: MemberCall,
  resource: Resource,
  { content, base_version }: V0Input<'addResourceVersion'>,
): string {
  const { hub } = call;
  const current = contentOf(hub, resource);
  if (base_version === undefined || content === current) return content;
  const merged = mergeEdit(
    { content: contentSeen(call, resource, base_version) },
    { content },
    { content: current },
    changedMeanwhile(hub, resource, 'the lines that you edited have changed since you read it'),
  ).content;
  if (Buffer.byteLength(merged) > MAX_RESOURCE_BYTES)
    throw conflict(
      `Nothing was changed. With what others have added since you read it, the Resource would have more than ${MAX_RESOURCE_BYTES} bytes. Read it, and try again.`,
    );
  return merged;
}

export function addResourceVersion(
  call: TxCall,
  input: V0Input<'addResourceVersion'>,
): V0Output<'addResourceVersion'> {
  const { hub } = call;
  const { space } = enterSpace(call, input.space);
  const resource = resourceIn(hub, space, input.resource);
  const { id, name } = resource;
  const content = mergeContent(call, resource, input);
  const saved =
    content === contentOf(hub, resource)
      ? describeResource(hub, resource)
      : logChange(call, space, id, 'resource_version_added', { name, ...storeVersion(call, id, content) });
  const merged = content !== input.content;
  // After a merge the caller's own copy still lacks the others' changes, and saving it again must not undo them.
  if (!merged) noteRead(call, `resource:${id}`, Number(saved.current_version));
  return { ...saved, merged };
}

export function renameResource(
  call: TxCall,
  { space: slug, resource, name, base_name }: V0Input<'renameResource'>,
): ResourceRecord {
  const { space } = enterSpace(call, slug);
  const { id, name: previous } = resourceIn(call.hub, space, resource);
  if (base_name !== undefined && name !== previous)
    requireUnchanged({ name: base_name }, { name: previous }, (difference) =>
      conflict(`The Resource was not renamed, since someone else has renamed it.\n\n${difference}`),
    );
  if (name !== previous) checkNameIsFree(call.hub, space, name, id);
  updateResource(call.hub, id, { name, updated_at: timestamp(call.hub.clock) });
  return logChange(call, space, id, 'resource_renamed', { name, previous });
}

export function deleteResource(call: TxCall, input: V0Input<'deleteResource'>): ResourceRecord {
  const { hub, member } = call;
  const access = enterSpace(call, input.space);
  const { space } = access;
  const resource = resourceIn(hub, space, input.resource);
  const { id, name, created_by } = resource;
  if (created_by !== member.id && !isStewardOrHost(call, access))
    throw notAllowed(`Only its creator, @${handleOf(hub, created_by)}, or an admin can delete a Resource.`);
  const pins = unpackList<string>(space.pins);
  if (pins.includes(id)) requireHost(call, 'delete a Resource that is pinned');
  if (input.base_version !== undefined) {
    requireUnchanged(
      { content: contentSeen(call, resource, input.base_version) },
      { content: contentOf(hub, resource) },
      changedMeanwhile(hub, resource, 'it has changed since you read it'),
    );
  }

  replacePins(
    call,
    space,
    pins.filter((pin) => pin !== id),
  );
  endProposalsToPin(call, space, id);
  const deleted = logChange(call, space, id, 'resource_deleted', { name });
  removeResource(hub, id);
  forgetReads(hub, `resource:${id}`);
  return deleted;
}
