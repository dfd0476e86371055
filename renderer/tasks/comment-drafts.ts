// Comments that are not sent yet. Each is a draft like a message's, so it outlives a reload and is redacted and dropped
// with those. Its place names the line, and its title holds the quoted code.

import { useMemo, useSyncExternalStore } from 'react';
import type { LineComment } from '../../hub/contract/companion/line-comments.ts';
import type { TaskRecord } from '../../hub/contract/v0/tasks.ts';
import { blankDraft, draftFor, editDraft, isBlank } from '../composer/drafts.ts';
import { placesOfDrafts } from '../ui/draft-stores.ts';
import { createStore } from '../ui/store.ts';

export type DraftComment = Omit<LineComment, 'body'> & { place: string };

/** Changes when a comment is started or dropped, and not with each key of this tab. */
const listed = createStore(0);
const relist = (): void => listed.set(listed.get() + 1);
addEventListener('storage', relist);

function prefixOf({ thread }: TaskRecord): string {
  return `comment ${thread} `;
}

function draftsOf(task: TaskRecord): DraftComment[] {
  return placesOfDrafts(prefixOf(task))
    .filter((place) => !isBlank(draftFor(place).get()))
    .map((place) => {
      const [path, side, line] = JSON.parse(place.slice(prefixOf(task).length)) as [
        string,
        LineComment['side'],
        number,
      ];
      return { place, path, side, line, quote: draftFor(place).get().title.slice(1) };
    })
    .toSorted((one, other) => one.path.localeCompare(other.path) || one.line - other.line);
}

export function useDraftComments(task: TaskRecord): DraftComment[] {
  const version = useSyncExternalStore(listed.subscribe, listed.get);
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- The drafts are outside React, and `version` follows them.
  return useMemo(() => draftsOf(task), [task.thread, version]);
}

/** Returns its place. */
export function startComment(
  task: TaskRecord,
  { path, side, line, quote }: Omit<LineComment, 'body'>,
): string {
  const place = prefixOf(task) + JSON.stringify([path, side, line, Date.now()]);
  // The sign keeps a comment on an empty line from counting as blank.
  editDraft(draftFor(place), { title: `>${quote}` });
  relist();
  return place;
}

export function dropComments(drafts: Pick<DraftComment, 'place'>[]): void {
  for (const { place } of drafts) draftFor(place).set(blankDraft());
  relist();
}

/** Gives `send` the comments that have any text, and drops the drafts once the hub has them. */
export async function sendComments(
  task: TaskRecord,
  send: (comments: LineComment[]) => Promise<unknown>,
): Promise<void> {
  const drafts = draftsOf(task);
  const comments = drafts.map(({ place, ...anchor }) => ({ ...anchor, body: draftFor(place).get().body }));
  await send(comments.filter(({ body }) => body.trim() !== ''));
  dropComments(drafts);
}
