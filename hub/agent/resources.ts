import { randomUUID } from 'node:crypto';
import type { V0Client } from '../client/client.ts';
import { allPages } from '../client/pages.ts';
import { ApiError, invalid, notFound } from '../contract/errors.ts';
import { FILE_PIN, repositoryPath } from '../contract/repository-paths.ts';
import type { V0Output } from '../contract/v0/operations.ts';
import type { ResourceRecord } from '../contract/v0/resources.ts';
import { inSeat, type Door } from './door.ts';
import { ago, inline, lines, quoted, THEIRS } from './text.ts';
import type { Answer } from './verbs.ts';
import { excerpt } from './work-views.ts';
// An agent's verb for Resources and the repository's files.

const MOST_RESOURCES = 50;

export interface ResourceRequest {
  /** Or its id. */
  name?: string;
  content?: string;
  base_version?: string;
  space?: string;
}

/** Lists them; with a name, reads one; with content too, saves it. */
export function resource(
  door: Door,
  { name, content, base_version, space: named }: ResourceRequest,
): Promise<Answer> {
  if (name === undefined && content !== undefined) throw invalid('name', 'is required with content');
  const idempotencyKey = randomUUID();
  return inSeat(door, async ({ client: { v0 }, project }) => {
    const space = named ?? project;
    if (name?.trim().startsWith(FILE_PIN)) {
      if (content !== undefined)
        throw invalid('content', 'cannot be saved to the repository. A repository task changes its files');
      return readRepository(v0, space, repositoryPath(name.trim().slice(FILE_PIN.length)));
    }
    const all = await allPages('resources', (cursor) => v0.listResources({ space, cursor, limit: 1000 }));
    if (name === undefined)
      return { value: all, text: showResources(all, (await v0.listSpacePins({ space })).pins) };

    const wanted = name.trim().toLowerCase();
    const [found, another] = all.filter(
      (each) => wanted.includes(each.id) || each.name.toLowerCase() === wanted,
    );
    if (another)
      throw invalid('name', `several Resources have it; give an id, such as ${found?.id} or ${another.id}`);
    if (!found && (content === undefined || /res_[0-9a-f]{32}/.test(wanted))) throw notFound('Resource');
    if (content === undefined) {
      const value = await v0.getResource({ space, resource: found?.id ?? '' });
      return { value, text: showResource(value) };
    }
    const value = await (found
      ? v0.addResourceVersion({ space, resource: found.id, content, base_version }, { idempotencyKey })
      : v0.createResource({ space, name, content }, { idempotencyKey }));
    return { value, text: `${inline(value.name)} ${value.id} is at version ${value.current_version}.` };
  });
}

function showResources(resources: ResourceRecord[], pinned: V0Output<'listSpacePins'>['pins']): string {
  const pins = pinned.map(({ pin }) => pin);
  const ordered = [
    ...pins.flatMap((id) => resources.filter((each) => each.id === id)),
    ...resources.filter(({ id }) => !pins.includes(id)),
  ];
  const rest = ordered.length - MOST_RESOURCES;
  return (
    lines(
      ...pinned
        .filter(({ pin }) => pin.startsWith(FILE_PIN))
        .map(({ pin, missing }) => `- ${inline(pin, 1000)} (pinned${missing ? ', missing' : ''})`),
      ...ordered
        .slice(0, MOST_RESOURCES)
        .map(
          ({ id, name, byte_length, updated_ts }) =>
            `- ${inline(name)}${pins.includes(id) ? ' (pinned)' : ''}, ${byte_length} bytes, ${ago(updated_ts)}`,
        ),
      rest > 0 && `And ${rest} more.`,
    ) || 'No Resources yet.'
  );
}

function showResource({ id, name, current_version, content }: V0Output<'getResource'>): string {
  return lines(`## ${inline(name)} ${id}, version ${current_version}`, THEIRS, quoted(content));
}

function showFile({ path, sha, content }: V0Output<'getRepositoryFile'>): string {
  return lines(
    `## ${inline(path)} at ${sha}`,
    ...(content === null ? ['It is not text, or is over 1 MiB.'] : [THEIRS, excerpt(content)]),
  );
}

/** A file, or else a folder's listing. */
async function readRepository(v0: V0Client, space: string, path: string): Promise<Answer> {
  const listing = await v0
    .listRepositoryFiles({ space, folder: path })
    .catch((error: ApiError) => (path && error.code === 'NOT_FOUND' ? undefined : Promise.reject(error)));
  if (!listing) {
    const file = await v0.getRepositoryFile({ space, path });
    return { value: file, text: showFile(file) };
  }
  const names = listing.entries.map((entry) => `${entry.path}${entry.type === 'folder' ? '/' : ''}`);
  return {
    value: listing.entries,
    text: names.length > 0 ? excerpt(names.join('\n'), listing.truncated) : 'The repository is empty.',
  };
}
