// Who may move which ref, and the record of it.

import { conflict, invalid, notAllowed } from '../../../contract/errors.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import { recogniseFolder } from '../../agents/projects/folders.ts';
import { workplaceAt } from '../../agents/projects/projects.ts';
import { locate } from '../../agents/projects/repositories.ts';
import type { MemberCall } from '../../base/call.ts';
import { transact } from '../../base/hub.ts';
import { commit } from '../../base/receipts.ts';
import { requireWriter } from '../../channels/access.ts';
import { participate, readableSpace, requireSteward } from '../../channels/spaces/authority.ts';
import { logInSpace, requireActive, type Space } from '../../channels/spaces/spaces.ts';
import { announceReady } from '../tasks/dependencies.ts';
import { applyTaskEvent } from '../tasks/events.ts';
import { renewLease } from '../tasks/leases.ts';
import { taskIn, versionOf, type Task } from '../tasks/tasks.ts';
import { receive, syncPacks } from './folder.ts';
import { findCommit, tryGit, type Repository } from './git.ts';
import {
  candidatesHeld,
  FIRST_SHA,
  MAIN_REF,
  mainOf,
  moveCandidate,
  moveMain,
  refOf,
  SEED_REF,
  type Candidate,
} from './records.ts';

/** What a push would do to one ref. */
export interface Update {
  ref: string;
  sha: string;
}

interface Pushable {
  space: Space;
  refs: Map<string, Candidate | null>;
}

/** The refs that the caller can push to now. It throws if there is none. */
export function pushableRefs(call: MemberCall, slug: string): Pushable {
  const { hub, member } = call;
  const access = readableSpace(call, slug);
  const { space } = access;
  requireWriter(access);
  const refs = new Map<string, Candidate | null>(
    candidatesHeld(hub, space.channel_id, member.id).map((held) => [refOf(held), held]),
  );
  if (access.isAdmin && mainOf(hub, space.channel_id) === FIRST_SHA) refs.set(SEED_REF, null);
  if (refs.size > 0) return { space, refs };
  throw notAllowed(
    'You hold no repository task in this project, so there is no ref that you can push to. Claim one first.',
  );
}

export function checkUpdates(call: MemberCall, slug: string, updates: Update[]): Pushable {
  const { space, refs } = pushableRefs(call, slug);
  const stray = updates.find(({ ref }) => !refs.has(ref));
  if (!stray) return { space, refs };
  const rule = stray.ref === MAIN_REF ? 'Nobody pushes to main' : 'That is not a candidate of yours';
  throw notAllowed(`${rule}. You can push to ${[...refs.keys()].join(' or ')}.`);
}

/** Makes lasting those of the updates that git has made. The claim may have ended since they were checked. */
export async function recordUpdates(
  call: MemberCall,
  slug: string,
  repository: Repository,
  updates: Update[],
): Promise<void> {
  const { member } = call;
  const made: Update[] = [];
  for (const update of updates)
    if ((await findCommit(repository, update.ref)) === update.sha) made.push(update);
  if (made.length === 0) return;
  await syncPacks(repository);
  await commit(call, (tx) => {
    const { space, refs } = checkUpdates(tx, slug, made);
    participate(tx, space);
    for (const { ref, sha } of made) {
      const candidate = refs.get(ref);
      if (!candidate) {
        moveMain(tx.hub, space.channel_id, sha);
        logInSpace(tx, space.channel_id, 'repository_seeded', { payload: { sha } });
        // Their checkouts were refused until now.
        const waiting = `SELECT * FROM tasks WHERE channel_id = ? AND status IN ('open', 'assigned', 'claimed') AND kind = 'repository_change' AND blockers = 0`;
        for (const task of tx.hub.store.all<Task>(waiting, space.channel_id))
          announceReady(tx.hub, task, member.id);
        continue;
      }
      moveCandidate(tx.hub, candidate, sha);
      const task = taskIn(tx.hub, space, candidate.task_id);
      applyTaskEvent(tx.hub, task, {
        type: 'task_candidate_pushed',
        actorId: member.id,
        facts: { ref, sha },
      });
      renewLease(tx.hub, task, member.id, versionOf(tx.hub, task.id));
    }
  });
}

/** For the Owner: the folder is on the hub's computer. */
export async function seedRepository(
  call: MemberCall,
  { space: named, folder, branch = 'HEAD' }: Input<'seedRepository'>,
): Promise<Output<'seedRepository'>> {
  const { hub } = call;
  const source = locate(folder.trim()).worktree;
  if (!named) await recogniseFolder(hub, source);
  const slug = named ?? (await transact(hub, (tx) => workplaceAt(tx, source))).project;
  const access = readableSpace(call, slug);
  const { channel_id } = access.space;
  requireSteward(access, 'seed its repository');
  requireActive(access.space);

  return receive(hub, channel_id, async (repository) => {
    if (mainOf(hub, channel_id) !== FIRST_SHA)
      throw conflict(
        'Main has commits already, and only an empty repository can be seeded. Later commits come in through a task.',
      );
    const { errorOutput } = await tryGit(repository, [
      'fetch',
      '--quiet',
      '--no-tags',
      '--no-write-fetch-head',
      '--',
      source,
      `${branch}:${SEED_REF}`,
    ]);
    const sha = await findCommit(repository, SEED_REF);
    if (!sha)
      throw invalid(
        'folder',
        `must be a git repository with the whole history of ${branch} (${errorOutput.split('\n')[0]})`,
      );
    await recordUpdates(call, slug, repository, [{ ref: SEED_REF, sha }]);
    return { space: slug, main: sha };
  });
}
