// A verdict on any kind of result, with comments on its lines.

import type { LineComment } from '../../../contract/companion/line-comments.ts';
import { invalid } from '../../../contract/errors.ts';
import { MIB } from '../../../contract/limits.ts';
import type { Input } from '../../../contract/operations.ts';
import { quoteOf } from '../../../contract/review-terms.ts';
import type { TaskDetail } from '../../../contract/v0/tasks.ts';
import { inline } from '../../../contract/visible.ts';
import { findSeat } from '../../agents/seats/seats.ts';
import type { MemberCall } from '../../base/call.ts';
import type { Hub } from '../../base/hub.ts';
import { commit, replayOf } from '../../base/receipts.ts';
import { requireWriter } from '../../channels/access.ts';
import { participate } from '../../channels/spaces/authority.ts';
import type { Space } from '../../channels/spaces/spaces.ts';
import { publishChange } from '../repository/delivery.ts';
import { findCommit, tryGit } from '../repository/git.ts';
import { expireLeases } from '../tasks/expiry.ts';
import { acceptResult, reject } from '../tasks/review.ts';
import { requireReviewer } from '../tasks/reviewers.ts';
import { wrongState, type Task } from '../tasks/tasks.ts';
import { requireAsSeen } from '../tasks/versions.ts';
import { insertComments } from './comments.ts';
import { localResultOf } from './local-results.ts';
import { readableTask, roundsOf } from './rounds.ts';
import { commitsOfRound, type RoundCommits } from './task-diffs.ts';
import { requireLocalCaller } from './worktree.ts';

type Verdict = Input<'giveVerdict'>;

function judgedTask(call: MemberCall, input: Verdict): { space: Space; task: Task } {
  const { access, task } = readableTask(call, input.task);
  requireWriter(access);
  if (call.member.kind === 'agent' || localResultOf(call.hub, task.id)) requireLocalCaller(call);
  requireReviewer(call, access.space, task);
  requireAsSeen(call, task, input, ['result']);
  return { space: access.space, task };
}

async function requireSubmitted(
  { repository, head }: RoundCommits,
  task: Task,
  given: string,
): Promise<void> {
  const start = given.toLowerCase();
  if (!/^[0-9a-f]{4,}$/.test(start))
    throw invalid('sha', 'must be a commit’s SHA, or at least 4 digits of it');
  if (!head.startsWith(start))
    throw wrongState(`What is submitted for task ${task.id} is not ${start}. Read its diff again.`);
  if ((await findCommit(repository, start)) !== head)
    throw invalid('sha', `${start} names several commits. Give more of the SHA`);
}

async function withQuotes(
  { repository, base, head }: RoundCommits,
  given: Verdict['comments'],
): Promise<LineComment[]> {
  const comments: LineComment[] = [];
  for (const [, group] of Map.groupBy(given, ({ side, path }) => `${side} ${path}`)) {
    let lines: string[] | undefined;
    for (const { quote, ...comment } of group) {
      const { side, line } = comment;
      const path = comment.path.replace(/^\.\//, '');
      if (quote === undefined && !lines) {
        const blob = `${side === 'old' ? base : head}:${path}`;
        const { ok, isCut, output } = await tryGit(repository, ['cat-file', 'blob', blob], {
          most: 16 * MIB,
        });
        if (!ok && !isCut)
          throw invalid(
            'comments',
            `there is no file ${inline(path)} in that commit. Give its path as the diff has it`,
          );
        lines = output.toString().replace(/\n$/, '').split('\n');
      }
      const text = quote ?? lines?.[line - 1];
      if (text === undefined)
        throw invalid('comments', `${inline(path)} has no line ${line}, only ${lines?.length}`);
      comments.push({ ...comment, path, quote: quote ?? quoteOf(text) });
    }
  }
  return comments;
}

/** A holder on another computer has only the notes, and that code is the Space's, so there they hold the comments too. */
function notesWith(
  hub: Hub,
  task: Task,
  notes: string | undefined,
  comments: LineComment[],
): string | undefined {
  if (comments.length === 0) return notes;
  if (task.kind === 'result' || findSeat(hub, task.claimed_by ?? ''))
    return notes?.trim()
      ? notes
      : `See the ${comments.length === 1 ? 'comment on a line' : 'comments on lines'}.`;
  const listed = comments.map(
    ({ path, side, line, quote, body }) =>
      `${inline(path)}, ${side === 'old' ? 'removed ' : ''}line ${line}:\n\n    ${quote}\n\n${body}`,
  );
  return [notes, ...listed].filter(Boolean).join('\n\n');
}

export async function giveVerdict(caller: MemberCall, input: Verdict): Promise<TaskDetail> {
  const call = { ...caller, receipt: { action: 'giveVerdict', request: input } };
  const { hub } = call;
  const earlier = replayOf(call, call.receipt.action, input);
  if (earlier) return earlier as TaskDetail;
  await expireLeases(hub);

  const { space, task } = judgedTask(call, input);
  const round = roundsOf(call, task).at(-1);
  const needsGit = input.comments.length > 0 || (input.sha && round?.commits);
  const commits = needsGit ? await commitsOfRound(hub, task, round) : undefined;
  if (commits && input.sha) await requireSubmitted(commits, task, input.sha);
  const comments = commits ? await withQuotes(commits, input.comments) : [];
  const notes = notesWith(hub, task, input.notes, comments);

  if (task.kind === 'repository_change' && input.decision === 'accept') {
    if (!commits || !input.sha)
      throw invalid('sha', 'is required: accepting publishes to main, so name the commit that you read');
    const { base_version } = input;
    return publishChange(
      call,
      { space: space.slug, task: input.task, sha: commits.head, notes, base_version },
      comments,
    );
  }
  return commit(call, (tx) => {
    const present = judgedTask(tx, input).task;
    if (present.moved !== task.moved)
      throw wrongState(`Task ${task.id} has just been submitted again. Read it, and try again.`);
    participate(tx, space);
    const judged =
      input.decision === 'accept' ? acceptResult(tx, present, notes) : reject(tx, space, present, notes);
    insertComments(tx.hub, judged.version, comments);
    return judged;
  });
}
