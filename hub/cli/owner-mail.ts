// What `inbox`, `wait`, `ack` and `whoami` mean for the Owner, whose mail is a part of "Needs you".

import type { Answer } from '../agent/answer.ts';
import { count, lines, paragraphs } from '../agent/text.ts';
import type { Client } from '../client/client.ts';
import type { Need } from '../contract/companion/attention.ts';
import { invalid } from '../contract/errors.ts';
import { EXIT } from '../contract/exit-codes.ts';
import { MAX_WAIT_SECONDS, SECOND } from '../contract/limits.ts';
import { idIn } from '../contract/pasted-ids.ts';
import { inline } from '../contract/visible.ts';
import { toSeconds } from './input.ts';
import { showNeed } from './need-views.ts';

type Mail = Need & { kind: 'mail'; new: boolean };

/** It is new if it is above the Owner's read mark in its thread. */
async function pendingMail(owner: Client): Promise<Mail[]> {
  const mail = (await owner.listNeeds()).needs.filter((need) => need.kind === 'mail');
  const marks = new Map<string, number>();
  for (const thread of new Set(mail.map((each) => each.thread)))
    marks.set(thread, (await owner.readThreadEnd({ thread, limit: 1 })).read_through);
  return mail.map((each) => ({ ...each, new: each.channel_seq > (marks.get(each.thread) ?? 0) }));
}

export async function inbox(owner: Client): Promise<Answer> {
  const [messages, unread] = await Promise.all([pendingMail(owner), owner.listUnread()]);
  for (const { thread, channel_seq } of messages.filter((each) => each.new))
    await owner.markThread({ thread, through: channel_seq });
  const threads = unread.threads.filter(({ thread }) => !messages.some((each) => each.thread === thread));
  const text = paragraphs(
    ...messages.map(showNeed),
    threads.length > 0 &&
      lines(
        'Unread threads, which "belfry --me read THREAD" shows:',
        ...threads.map(
          (each) => `- ${each.unread} in ${inline(each.title, 80)} ${each.thread}: ${inline(each.excerpt)}`,
        ),
      ),
  );
  return { value: { messages, threads }, text: text || 'No new mail.' };
}

export async function wait(owner: Client, { timeout }: { timeout?: string }): Promise<Answer> {
  const deadline = Date.now() + (timeout === undefined ? Infinity : toSeconds('--timeout', timeout)) * SECOND;
  let { cursor } = await owner.listChanges();
  while (!(await pendingMail(owner)).some((each) => each.new)) {
    const seconds = Math.ceil((deadline - Date.now()) / SECOND);
    if (seconds <= 0) {
      process.exitCode = EXIT.noMail;
      return { value: { messages: [], threads: [], timed_out: true }, text: 'No mail came in time.' };
    }
    ({ cursor } = await owner.listChanges({ after: cursor, wait: Math.min(seconds, MAX_WAIT_SECONDS) }));
  }
  return inbox(owner);
}

/** A question stays, since dismissing one tells its agent that no answer is coming. */
export async function ack(owner: Client, named: string | undefined): Promise<Answer> {
  const id = named && idIn(named, 'th|msg');
  if (named && !id) throw invalid('thread', 'must be a thread id, as inbox and search show it');
  const mail = await pendingMail(owner);
  const thread = mail.find(({ message }) => message === id)?.thread ?? id;
  const pending = mail.filter((each) => !thread || each.thread === thread);
  const cleared = pending.filter((each) => !each.new && !each.question?.open);
  for (const each of cleared) await owner.dismissNeed({ id: each.id });
  const left = pending.length - cleared.length;
  return {
    value: { acked: cleared.length, pending: left },
    text: lines(
      `Cleared ${count(cleared.length, 'message')}.`,
      left > 0 && `Still pending: ${left}, unread or waiting for your answer. See "belfry --me inbox".`,
    ),
  };
}

export async function whoami(owner: Client, { doing }: { doing?: string }): Promise<Answer> {
  if (doing) throw invalid('--doing', 'is for agents. To tell them something, use "belfry --me post"');
  const [{ handle, agent_id }, { project }] = await Promise.all([
    owner.getMe(),
    owner.findOwnersProject({ folder: process.cwd() }),
  ]);
  const where = project ? `in the project ${project}` : 'in no project';
  return {
    value: { agent_id, handle, kind: 'human', project },
    text: `You are @${handle}, the Owner. This folder is ${where}.`,
  };
}
