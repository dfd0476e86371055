// From a pushed commit to main.

import type { LineComment } from '../../../contract/companion/line-comments.ts';
import { ApiError, invalid } from '../../../contract/errors.ts';
import { MIB } from '../../../contract/limits.ts';
import type { V0Input } from '../../../contract/v0/operations.ts';
import type { TaskDetail } from '../../../contract/v0/tasks.ts';
import type { MemberCall, TxCall } from '../../base/call.ts';
import { transact } from '../../base/hub.ts';
import { commit } from '../../base/receipts.ts';
import { participate } from '../../channels/spaces/authority.ts';
import type { Space } from '../../channels/spaces/spaces.ts';
import { insertComments } from '../review/comments.ts';
import { accept } from '../tasks/completion.ts';
import { verdictOf } from '../tasks/last-review.ts';
import { requireHolder, submit } from '../tasks/results.ts';
import { sendBack } from '../tasks/review.ts';
import { requireStatus, wrongState, type Task } from '../tasks/tasks.ts';
import { requireAsSeen } from '../tasks/versions.ts';
import { inTurn } from './folder.ts';
import { commitsIn, findCommit, isListable, mergeBase, MOST_LISTED } from './git.ts';
import { changeIn, inspected, type OnTask } from './inspection.ts';
import { liveCandidate, mainOf, moveMain, refOf, type Candidate } from './records.ts';

function heldChange(call: MemberCall, input: OnTask): { space: Space; task: Task } {
  const found = changeIn(call, input);
  requireStatus(call.hub, found.task, ['claimed', 'in_review'], 'given a commit');
  requireHolder(call, found.task);
  return found;
}

export function submitChange(call: MemberCall, input: V0Input<'submitChange'>): Promise<TaskDetail> {
  const { hub } = call;
  const { channel_id } = heldChange(call, input).space;
  return inTurn(hub, channel_id, async (repository) => {
    const candidate = liveCandidate(hub, heldChange(call, input).task.id) as Candidate;
    const sha = await findCommit(repository, input.sha);
    if (!sha || !candidate.sha || (await mergeBase(repository, sha, candidate.sha)) !== sha) {
      throw invalid(
        'sha',
        `is not on your candidate. Push it first: git push origin ${input.sha}:${refOf(candidate)}`,
      );
    }
    const [latest] = await commitsIn(repository, `${mainOf(hub, channel_id)}..${sha}`, 1);
    if (!latest)
      throw invalid('sha', `${sha.slice(0, 12)} is in main already, so there is nothing to publish`);
    if (!(await isListable(repository, sha))) {
      throw invalid('sha', `has more than ${MOST_LISTED / MIB} MiB of paths`);
    }

    return commit(call, (tx) => {
      const { space, task } = heldChange(tx, input);
      if (liveCandidate(tx.hub, task.id)?.attempt !== candidate.attempt)
        throw wrongState('That claim has ended. Push to your new candidate.');
      requireAsSeen(tx, task, input, ['request']);
      participate(tx, space);
      return submit(
        tx,
        space,
        task,
        { summary: input.summary ?? latest.subject, proofs: [], sha },
        input.reviewer,
      );
    });
  });
}

/** Main and the task move in one write, and publications take turns, so each is judged against the main that it would replace. */
export function publishChange(
  call: MemberCall,
  input: V0Input<'publishChange'>,
  comments: LineComment[] = [],
): Promise<TaskDetail> {
  const { hub, member } = call;
  const { sha } = input;
  const { channel_id } = inspected(call, input).space;
  return inTurn(hub, channel_id, async (repository) => {
    const main = mainOf(hub, channel_id);
    if ((await mergeBase(repository, main, sha)) !== main) {
      // Not by `commit`, since a refusal leaves no receipt.
      throw await transact(hub, (tx) => sendBackAsBehind({ ...call, hub: tx }, input, main, comments));
    }

    return commit(call, (tx) => {
      const { space, task } = inspected(tx, input);
      participate(tx, space);
      const isOwn = task.claimed_by === member.id;
      const publication = {
        sha,
        previous_main: main,
        inspection_performed: !isOwn,
        inspected_by: isOwn ? null : member.id,
      };
      moveMain(tx.hub, channel_id, sha);
      const published = accept(
        tx,
        task,
        { type: 'task_published', actorId: member.id, facts: { sha, previous_main: main } },
        input.notes,
        publication,
      );
      insertComments(tx.hub, published.version, comments);
      return published;
    });
  });
}

/** Returns the refusal for whoever tried to publish. */
function sendBackAsBehind(
  call: TxCall,
  input: V0Input<'publishChange'>,
  main: string,
  comments: LineComment[],
): ApiError {
  const { space, task } = inspected(call, input);
  const reason = `Main has moved to ${main.slice(0, 12)}, which ${input.sha.slice(0, 12)} does not build on. Rebase onto main, push, and submit again.`;
  const { moved } = sendBack(call.hub, space, task, {
    type: 'task_candidate_behind',
    actorId: null,
    facts: { sha: input.sha, main, reason },
    changes: input.notes?.trim() ? verdictOf(call, 'reject', input.notes) : {},
  });
  insertComments(call.hub, moved, comments);
  return wrongState(
    `Task ${task.id} has fallen behind, and has gone back to its holder${input.notes?.trim() ? ' with your notes' : ''}. ${reason}`,
  );
}
