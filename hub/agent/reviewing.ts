// An agent's verbs for handing in a result, and for reading and judging another's.

import type { Client } from '../client/client.ts';
import type { Round } from '../contract/companion/review.ts';
import { invalid } from '../contract/errors.ts';
import type { Output, Request } from '../contract/operations.ts';
import { reasonOf } from '../contract/reasons.ts';
import { lastReviewedRound } from '../contract/rounds.ts';
import { readProof } from '../contract/v0/proofs.ts';
import { LAST_READ } from '../contract/v0/terms.ts';
import { inline } from '../contract/visible.ts';
import type { Answer } from './answer.ts';
import { withAgentClient, type AgentContext } from './context.ts';
import { inProject } from './in-project.ts';
import { onTask } from './on-task.ts';
import {
  BEHIND,
  showComments,
  showCommitDiff,
  showEarlierRounds,
  showSubmitted,
  showTaskDiff,
} from './review-views.ts';
import { lines, paragraphs, THEIRS } from './text.ts';
import { showOutcome, showTask } from './work-views.ts';

/** The hub refuses the step if what it rests on has changed since this seat last read the task. */
const AS_READ = { base_version: LAST_READ } as const;

interface Submission {
  task: number;
  summary: string;
  proofs?: string[];
  reviewer?: string;
  sha?: string;
}

/** `head` finds the commit, for a repository task that is given none. */
export function submit(
  context: AgentContext,
  { task, proofs = [], sha, ...result }: Submission,
  head?: (candidateRef: string | null) => Promise<string>,
): Promise<Answer> {
  return onTask(context, task, async ({ client, handle }, { space, kind, candidate_ref }, options) => {
    const request = { task: String(task), ...AS_READ, ...result };
    if (kind === 'result') {
      const { folder } = context.who;
      const answer = await client.submitWork(
        { ...request, sha: sha || undefined, folder, proofs: proofs.map(readProof) },
        options,
      );
      const { task: submitted, ...work } = answer;
      const text = lines(showOutcome(submitted, handle, work.commits !== null), showSubmitted(answer));
      return { value: { ...submitted, ...work }, text };
    }
    const commit = sha ?? (await head?.(candidate_ref));
    if (!commit) throw invalid('sha', 'is required: the commit that you pushed');
    const summary = [result.summary, ...proofs].join('\n\n');
    const value = await client.v0.submitChange({ ...request, space, summary, sha: commit }, options);
    const { behind } = await client.v0.getChanges({ space, task });
    return { value, text: lines(showOutcome(value, handle), behind && BEHIND) };
  });
}

type Comment = NonNullable<Request<'giveVerdict'>['comments']>[number];

/** "src/cart.ts:12: Round once." A range or a column after the line is passed over. */
function readComment(written: string): Comment {
  const [, path, sign, line, body] =
    /^\s*(.+?):(-?)0*([1-9]\d*)(?:[-:]\d+)?(?::\s*|\s+)(\S.*)$/s.exec(written) ?? [];
  if (!path || !body)
    throw invalid('comments', `write each as "path:line: text", which ${inline(written, 60)} is not`);
  return { path, side: sign ? 'old' : 'new', line: Number(line), body };
}

type Verdict = Pick<Request<'giveVerdict'>, 'decision' | 'notes' | 'sha'> & {
  task: number;
  comments?: string[];
};

export function review(
  context: AgentContext,
  { task, sha, comments = [], ...verdict }: Verdict,
): Promise<Answer> {
  return onTask(context, task, async ({ client, handle }, { kind }, options) => {
    // A commit of the Space's repository says by itself what was read.
    const seen = sha && kind === 'repository_change' ? {} : AS_READ;
    const request = {
      task: String(task),
      ...seen,
      ...verdict,
      sha: sha || undefined,
      comments: comments.map(readComment),
    };
    const value = await client.giveVerdict(request, options);
    return { value, text: showOutcome(value, handle) };
  });
}

interface DiffRequest {
  task?: number;
  sha?: string;
  path?: string;
  /** Of a task, also what the reader has reviewed before. Of a commit, its whole branch. */
  all?: boolean;
}

function diffFor(
  client: Client,
  handle: string,
  rounds: Round[],
  { task, path, all }: DiffRequest,
): Promise<Output<'getTaskDiff'>> {
  const since = all ? undefined : lastReviewedRound(rounds, handle);
  return client.getTaskDiff({ task: String(task), round: rounds.length || undefined, since, path });
}

/** A task in full: while its result waits for someone else's review, with the diff. */
export function readTask(context: AgentContext, task: number): Promise<Answer> {
  return inProject(
    context,
    async ({ client, handle }) => {
      const found = await client.v0.findTask({ task, remember: true });
      const { rounds } = found.result ? await client.listRounds({ task: String(task) }) : { rounds: [] };
      const latest = rounds.at(-1);
      const changes =
        latest?.commits && found.status === 'in_review'
          ? await diffFor(client, handle, rounds, { task }).catch((error: Error) => error)
          : undefined;
      const isLost = changes instanceof Error;
      return {
        space: found.space,
        value: { ...found, rounds, diff: isLost ? undefined : changes },
        text: paragraphs(
          showTask(found, handle),
          showComments(latest?.verdicts.flatMap(({ comments }) => comments) ?? []),
          showEarlierRounds(rounds),
          isLost ? reasonOf(changes) : changes && latest && showTaskDiff(changes, latest),
        ),
      };
    },
    { task },
  );
}

export function diff(context: AgentContext, request: DiffRequest): Promise<Answer> {
  const { task, sha, all } = request;
  const path = request.path?.replace(/^\.(\/|$)/, '') || undefined;
  if (task === undefined) {
    if (!sha) throw invalid('task, sha', 'give a task’s number, or a commit');
    return withAgentClient(context, async ({ client }) => {
      const value = await client.getCommitDiff({ sha, path, whole_branch: all, folder: context.who.folder });
      return { value, text: lines(THEIRS, showCommitDiff(value)) };
    });
  }
  return inProject(
    context,
    async ({ client, handle }) => {
      const { space } = await client.v0.findTask({ task, remember: true });
      const { rounds } = await client.listRounds({ task: String(task) });
      const value = await diffFor(client, handle, rounds, { task, path, all });
      return { space, value, text: lines(THEIRS, showTaskDiff(value, rounds.at(-1) as Round)) };
    },
    { task },
  );
}
