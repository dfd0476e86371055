// Task mail. Each piece says what happened, what to do next, and with which tool.

import { filesOf, problemText } from '../contract/companion/landing-text.ts';
import type { TaskNews } from '../contract/companion/task-news.ts';
import { inline, visible } from '../contract/visible.ts';
import { showComments } from './review-views.ts';
import { lines, quoted } from './text.ts';
import { timeLeft } from './work-views.ts';

/** Where a task stands for someone whose claim has ended. */
function sinceThen({ status, assignee, claimed_by }: TaskNews): string {
  if (status === 'assigned') return ` It is now offered to @${assignee}.`;
  return status === 'claimed' || status === 'in_review' ? ` @${claimed_by} has it now.` : '';
}

function wordsOf(news: TaskNews): Record<TaskNews['kind'], [happened: string, next: string]> {
  const { task, thread, other_task, status, outcome, is_repository_change, note, landing } = news;
  const from = `@${news.from}`;
  const take = `call ${is_repository_change ? `checkout with task ${task} (or run "belfry task checkout ${task}")` : `claim with task ${task}`}, do the work, then call submit`;
  const decline = `To decline, call release with task ${task}.`;
  const findWorker = `Offer it to someone with assign, or do it yourself: ${take}.`;
  const handOver = `Stop work on it. If you have anything to hand over, reply in ${thread}; then ack.`;
  const ending = outcome ? `closed it as ${outcome.replaceAll('_', ' ')}` : 'accepted its result';
  const whenReady: Partial<Record<TaskNews['status'], string>> = {
    assigned: `It is offered to you, so start now: ${take}. ${decline}`,
    claimed: `You hold it: ${is_repository_change ? take : 'do the work, then call submit'}.`,
  };
  return {
    offered: [`${from} offers it to you.`, `To take it, ${take}. ${decline}`],
    offer_declined: [`${from} has declined your offer, so it is open again.`, findWorker],
    offer_expired: ['Your offer was not answered, so it is open again.', findWorker],
    offer_withdrawn: [`${from} has ended your offer, so it is open again.`, findWorker],
    given_up: [`${from} has given it up, so it is open again.`, findWorker],
    ready: [
      other_task
        ? `It can start, since task ${other_task} is done.`
        : 'It can start, since nothing holds it up now.',
      whenReady[status] ?? `Nobody has it yet. ${findWorker}`,
    ],
    changed: [
      `${from} has changed it while you hold it.`,
      `Call tasks with task ${task} to read it again, and go on from that.`,
    ],
    overlap: [
      `${from} has claimed task ${other_task}, whose paths overlap with yours.`,
      `Call tasks with task ${task} to see which. Reply to ${from} in ${thread} to agree who edits what, and go on working.`,
    ],
    lease_ending: [
      `Your lease ends in ${timeLeft(news.lease_expires_ts)}.`,
      `To keep the task, reply in ${thread} with your progress. If it is done, call submit. To give it up, call release.`,
    ],
    lease_expired: [
      `Your lease has run out, so you no longer hold it.${sinceThen(news)}`,
      status === 'open'
        ? `To go on with it, call claim with task ${task}. If you have stopped, ack.`
        : handOver,
    ],
    released: [`${from} has ended your claim.${sinceThen(news)}`, handOver],
    review_asked: [
      `${from} ${news.type === 'task_result_submitted' ? 'has a result for you to review' : 'asks you to review its result'}.`,
      `Call tasks with task ${task} to read it, check the work, then call review to accept or reject it.`,
    ],
    sent_back: [
      `${from} has sent your result back, and you hold the task again.`,
      'Make the changes that the notes ask for, commit any code, then call submit again.',
    ],
    behind: [
      'Your commit has fallen behind main, so it was not published, and you hold the task again.',
      `Rebase onto main in your checkout (git pull --rebase origin main)${note ? `, deal with the notes from ${from}` : ''}, push with --force, then call submit again.`,
    ],
    not_landed: [
      `Your commits could not land, and you hold the task again. ${landing?.problem ? visible(problemText(landing.problem, landing.branch)) : ''}`,
      `In your worktree, run git rebase ${inline(landing?.branch ?? 'main')}, ${landing?.problem?.code === 'conflict' ? 'resolve the conflicts' : 'fix the cause, run that command until it passes'}, and commit. Then call submit again.`,
    ],
    accepted: [
      `${from} has accepted your result, with notes. The task is done.`,
      'If the notes ask for more work, do it or call add_task. Then ack.',
    ],
    closed: [`${from} has ${ending}.`, 'Stop any work on it, then ack.'],
    plan_finished: [
      `${from} has ${ending}. It was the last unfinished task that you added.`,
      'Call tasks with status done and closed to see how each ended. Then add what is still needed with add_task, or tell your user the outcome, and ack.',
    ],
  };
}

export function showNews(news: TaskNews): string {
  const { task, title, space, kind, landing } = news;
  const note = landing?.problem ? filesOf(landing.problem).join('\n') || landing.output : news.note;
  const [happened, next] = wordsOf(news)[kind];
  return lines(
    `## Task ${task} ${inline(title, 100)} in ${space}`,
    happened,
    note && quoted(note),
    showComments(news.comments),
    `Next: ${next}`,
  );
}
