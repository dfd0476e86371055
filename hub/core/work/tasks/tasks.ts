import { ApiError, notFound } from '../../../contract/errors.ts';
import type { TaskRecord, TaskStatus } from '../../../contract/v0/tasks.ts';
import { PRIORITIES } from '../../../contract/v0/terms.ts';
import { nextNumber } from '../../../store/settings.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { updateRow } from '../../base/rows.ts';
import type { Space } from '../../channels/spaces/spaces.ts';
import { handleOf } from '../../identity/members.ts';

/** A row of `tasks`; the schema says what each column holds. */
export interface Task extends Pick<
  TaskRecord,
  'id' | 'kind' | 'status' | 'validation_policy' | 'priority' | 'parent' | 'title' | 'description'
> {
  channel_id: string;
  thread_id: string;
  created_by: string | null;
  offered_by: string | null;
  assignee: string | null;
  claimed_by: string | null;
  reviewer: string | null;
  due: number | null;
  warn: number | null;
  blockers: number;
  moved: number;
  holder_event: number;
  renewed_by_others: number;
  created_at: string;
  updated_at: string;
  paths: string | null;
  result: string | null;
  review: string | null;
  completion: string | null;
  closure: string | null;
}

export function findTaskRow(hub: Hub, id: number): Task | undefined {
  return hub.store.get('SELECT * FROM tasks WHERE id = ?', id);
}

export function taskIn(hub: Hub, { channel_id }: Space, id: string | number): Task {
  const task = findTaskRow(hub, Number(id));
  if (task?.channel_id !== channel_id) throw notFound(`task ${String(id).slice(0, 20)} in this project`);
  return task;
}

export function isFinished({ status }: Pick<Task, 'status'>): boolean {
  return status === 'done' || status === 'closed';
}

/** SQL, as the index `tasks_abandoned` has it: the task was closed, and its work was not done in any other way. */
export const ABANDONED = `closure ->> 'outcome' IN ('abandoned', 'invalid')`;

/** SQL, as the indexes `tasks_ready` and `tasks_by_priority` have it: lowest for the most urgent. */
export const PRIORITY_RANK = `instr('${PRIORITIES.join(' ')}', priority)`;

export function wrongState(message: string): ApiError {
  return new ApiError('TASK_STATE', message);
}

/** `only` completes "it can be … only while it is". */
export function requireStatus(hub: Hub, task: Task, wanted: TaskStatus[], only: string): void {
  if (wanted.includes(task.status)) return;
  const member = isFinished(task) ? null : (task.assignee ?? task.claimed_by);
  const whose = member ? ` (@${handleOf(hub, member)})` : '';
  throw wrongState(
    `Task ${task.id} is ${task.status}${whose}, and can be ${only} only while it is ${wanted.join(' or ')}.`,
  );
}

/** With no id, it gets the next. */
export function insertTask(
  hub: TxHub,
  task: Omit<Task, 'id' | 'parent' | 'holder_event' | 'renewed_by_others'> & { id: number | null },
): number {
  return hub.store.run(
    `INSERT INTO tasks VALUES (coalesce(@id, ${nextNumber('(SELECT max(id) FROM tasks)')}), @channel_id, @thread_id, @kind, @status, @validation_policy, @created_by, @offered_by, @assignee,
       @claimed_by, @reviewer, @due, @warn, @blockers, @moved, @created_at, @updated_at, @title, @paths, @result, @review,
       @completion, @closure, @description, 0, 0, @priority, NULL)`,
    { ...task },
  ).lastInsertRowid;
}

/** Logs no event. A change that a member can see goes through `applyTaskEvent`. */
export function updateTaskRow(hub: TxHub, id: number, changes: Partial<Task>): void {
  updateRow(hub, 'tasks', id, changes);
}

export function versionOf(hub: Hub, taskId: number): number {
  const sql = 'SELECT id FROM events WHERE subject = ? AND channel_id IS NOT NULL ORDER BY id DESC';
  return hub.store.value(sql, `task:${taskId}`) ?? 0;
}
