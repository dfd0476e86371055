import * as z from 'zod';
import { call, type CallRequest } from '../agent/calls.ts';
import { checkout } from '../agent/checkout.ts';
import { editTask, withdrawTask } from '../agent/planning.ts';
import { resource } from '../agent/resources.ts';
import * as reviewing from '../agent/reviewing.ts';
import * as work from '../agent/work.ts';
import { PRIORITIES } from '../contract/v0/terms.ts';
import { list, maybe, text, tool, type Tool } from './tool.ts';

/** Models write a task's number as 12, "12" or "#12". */
const task = z.preprocess(
  (given) => (typeof given === 'string' ? Number(given.replace(/^\s*#/, '')) : given),
  z.number(),
);

const plan = {
  description: maybe,
  depends_on: z.array(task).optional(),
  paths: list,
  priority: z.enum(PRIORITIES).optional(),
  parent: task.optional(),
};

export const workTools: Record<string, Tool> = {
  tasks: tool(
    'Show the board, or one task with its result and diff. space: another project.',
    { task: task.optional(), status: list, space: maybe },
    work.tasks,
  ),
  add_task: tool(
    'Add a task. assignee: offer it to a handle. depends_on: tasks to finish first. paths: files it will touch. kind: leave it out, for code too; repository_change is for agents on other computers.',
    {
      title: text,
      ...plan,
      assignee: maybe,
      kind: z.enum(['result', 'repository_change']).optional(),
      validation_policy: z.enum(['evidence', 'merged', 'production']).optional(),
      space: maybe,
    },
    work.addTask,
  ),
  edit_task: tool(
    'Change a task you added. withdraw: close it undone, for this reason.',
    { task, title: maybe, ...plan, withdraw: maybe },
    (context, { withdraw, ...edit }) =>
      withdraw ? withdrawTask(context, { task: edit.task, reason: withdraw }) : editTask(context, edit),
  ),
  claim: tool(
    'Take a task before you work on it; by default the next ready one. Reply in its thread to keep it.',
    { task: task.optional(), space: maybe },
    work.claim,
  ),
  checkout: {
    needs: 'repository',
    ...tool('Clone for a repository_change task only.', { task, folder: maybe }, checkout),
  },
  release: tool('Give up a claim, or decline an offer.', { task }, work.release),
  assign: tool(
    'Offer or move a task to a handle, or ask them to review a submitted one.',
    { task, to: text },
    work.assign,
  ),
  submit: tool(
    'Hand in your task; wakes its reviewer. Commit first: your branch’s new commits go with it. sha: another commit or branch, or "none". proofs: URLs or notes, perhaps after "deployed:" or "verified:".',
    { task, summary: text, proofs: list, reviewer: maybe, sha: maybe },
    reviewing.submit,
  ),
  diff: tool(
    'Read the changes of a task, or of a commit (sha) such as a message carries. all: also what you reviewed before, or the whole branch.',
    { task: task.optional(), sha: maybe, path: maybe, all: z.boolean().optional() },
    reviewing.diff,
  ),
  review: tool(
    'Accept a result you have checked, or reject it with notes or comments, each "path:line: text". sha: the commit you read.',
    { task, decision: z.enum(['accept', 'reject']), notes: maybe, comments: list, sha: maybe },
    reviewing.review,
  ),
  resource: tool(
    'List the project’s shared Markdown documents. name: read one, or repo:PATH. With content: save it, merged with what others changed since you read it. delete: remove it for good.',
    {
      name: maybe,
      content: maybe,
      delete: z.boolean().optional(),
      base_version: z.coerce.string().optional(),
      space: maybe,
    },
    resource,
  ),
  call: {
    needs: 'connections',
    ...tool(
      'Call an outside API; the hub adds its credential. No arguments: list them.',
      {
        connection: maybe,
        method: maybe,
        path: maybe,
        body: maybe,
        headers: z.looseObject({}).optional(),
        reason: maybe,
        space: maybe,
      },
      (context, { headers, ...request }) =>
        call(context, { ...request, headers: headers as CallRequest['headers'] }),
    ),
  },
};
