// Tasks as an agent is shown them. As with mail, whatever others wrote is in quotes.

import { inWords } from '../contract/durations.ts';
import type { V0Output } from '../contract/v0/operations.ts';
import { awaitsLanding } from '../contract/v0/awaits-landing.ts';
import { missingProofs } from '../contract/v0/proofs.ts';
import { PROVENANCES } from '../contract/v0/provenance-text.ts';
import type { TaskDetail, TaskRecord, TaskStatus } from '../contract/v0/tasks.ts';
import { inline } from '../contract/visible.ts';
import { ago, inlineList, lines, MOST_CHARACTERS, paragraphs, quoted, THEIRS } from './text.ts';

export function timeLeft(time: string | null): string {
  return inWords(Math.max(0, Date.parse(time ?? '') - Date.now()));
}

function showStatus(task: TaskRecord, me: string): string {
  const name = (handle: string | null): string => (handle === me ? 'you' : `@${handle}`);
  const { status, assignee, claimed_by, reviewer, blocked_by, completion, closure } = task;
  const waits = blocked_by.length > 0 ? `, waits for ${blocked_by.join(', ')}` : '';
  const words: Record<TaskStatus, string> = {
    proposed: 'suggested, not yet opened',
    open: `open${waits}`,
    assigned: `offered to ${name(assignee)}${waits}`,
    claimed: `claimed by ${name(claimed_by)}${waits}`,
    in_review: awaitsLanding(task)
      ? `accepted by ${name(task.review?.reviewed_by ?? null)}, and is done once it has landed on the project’s branch`
      : `submitted by ${name(claimed_by)}, waits for review by ${reviewer ? name(reviewer) : 'a human'}`,
    done: `done${completion ? ` (${PROVENANCES[completion.provenance].toLowerCase()})` : ''}`,
    closed: `closed (${closure?.outcome.replaceAll('_', ' ')}${closure?.replacement ? `, see ${closure.replacement}` : ''})`,
  };
  return words[status];
}

function showPlace({ priority, parent }: TaskRecord): string {
  return `${priority === 'normal' ? '' : `, ${priority} priority`}${parent ? `, part of ${parent}` : ''}`;
}

export function showBoard(columns: V0Output<'getBoard'>['columns'], me: string): string {
  const rows = columns.flatMap(({ status, count, tasks }) => [
    ...tasks
      .toReversed()
      .map((task) => `- ${task.id} ${inline(task.title, 100)}: ${showStatus(task, me)}${showPlace(task)}`),
    count > tasks.length && `And ${count - tasks.length} more that are ${status}.`,
  ]);
  return lines(...rows) || 'No such tasks.';
}

function overlapWarnings({ overlaps }: TaskDetail): string {
  return lines(
    ...overlaps.map(
      ({ task, claimed_by, paths }) =>
        `Warning: @${claimed_by} holds task ${task}, which touches ${inlineList(paths.slice(0, 5))} too.`,
    ),
  );
}

function showMessages(messages: TaskDetail['latest_messages']): string {
  return lines(...messages.map(({ author, body }) => lines(`@${author}:`, quoted(body))));
}

/** `isLocal` says that its result is local commits, which Belfry merges itself. */
export function showOutcome(task: TaskDetail, me: string, isLocal = awaitsLanding(task)): string {
  const missing = task.status === 'in_review' ? missingProofs(task, isLocal) : [];
  return lines(
    `Task ${task.id} is ${showStatus(task, me)}. Its thread is ${task.thread}.`,
    missing.length > 0 &&
      `It cannot be accepted as it is: it lacks proof that it is ${missing.join(' and ')}.`,
    overlapWarnings(task),
  );
}

export function showTask(task: TaskDetail, me: string): string {
  const { id, kind, title, description, paths, validation_policy, result, review, closure, brief, thread } =
    task;
  const isMine = task.status === 'claimed' && task.claimed_by === me;
  return paragraphs(
    lines(
      `## Task ${id} ${inline(title)}: ${showStatus(task, me)}${showPlace(task)}`,
      THEIRS,
      description && quoted(description),
      paths.length > 0 && `Paths: ${inlineList(paths)}`,
      kind === 'repository_change' &&
        'It is a repository change: checkout (or "belfry task checkout") gives a working copy, and a pushed commit is submitted.',
      kind === 'result' &&
        validation_policy !== 'evidence' &&
        `Its result needs proof that it is ${missingProofs({ kind, validation_policy, result: null }).join(' and ')}.`,
    ),
    overlapWarnings(task),
    brief &&
      lines(
        `@${brief.holder} held it, and ${brief.ended === 'expired' ? 'its lease ran out' : 'it was released'} ${ago(brief.ended_ts)}. ${brief.messages.length > 0 ? 'Last said:' : 'Nothing was said in its thread.'}`,
        showMessages(brief.messages),
      ),
    result &&
      lines(
        `Result from @${result.submitted_by}, ${ago(result.submitted_ts)}:`,
        quoted(result.summary),
        result.sha && `Commit: ${result.sha}`,
        ...result.proofs.map(
          ({ stage, url, revision, description }) =>
            `Proof, ${stage}: ${inline([url, revision, description].filter(Boolean).join(' '), 2800)}`,
        ),
      ),
    review?.notes &&
      lines(
        `${review.decision === 'accept' ? 'Accepted' : 'Sent back'} by @${review.reviewed_by}, ${ago(review.reviewed_ts)}:`,
        quoted(review.notes),
      ),
    task.latest_messages.length > 0 && lines('Latest in its thread:', showMessages(task.latest_messages)),
    closure && lines(`Closed by @${closure.closed_by}:`, quoted(closure.reason)),
    isMine
      ? `Your lease ends in ${timeLeft(task.lease_expires_ts)}. A reply in ${thread} renews it. When done, ${kind === 'result' ? 'commit any code that you changed, and ' : ''}submit.`
      : `Its thread is ${thread}.`,
  );
}

export function excerpt(text: string, isCut = false): string {
  return lines(
    quoted(text.slice(0, MOST_CHARACTERS)),
    (isCut || text.length > MOST_CHARACTERS) && 'That is not all of it. A checkout has the rest.',
  );
}
