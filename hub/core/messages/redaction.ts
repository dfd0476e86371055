import { invalid } from '../../contract/errors.ts';
import { MAX_BODY_BYTES } from '../../contract/limits.ts';
import type { Input, Output } from '../../contract/operations.ts';
import type { Attachment } from '../../contract/v1/attachments.ts';
import { dropSnapshots } from '../../store/snapshots.ts';
import type { MemberCall } from '../call.ts';
import { append } from '../events/log.ts';
import type { Hub } from '../hub.ts';
import { catchUp } from '../search/searcher.ts';
import type { Task } from '../tasks/tasks.ts';
import { unpackList } from './rows.ts';
import { getThread, readableThread, type Thread } from './threads.ts';

const REDACTED = '[redacted]';

/** The one way in which a message ever changes. When it returns, the old text is in none of the hub's files. */
export async function redact(call: MemberCall, input: Input<'redact'>): Promise<Output<'redact'>> {
  const { hub, member } = call;
  const { text, message } = input;
  if (!text === !message) throw invalid('text, message', 'send exactly one of them');

  const changed = await hub.store.write(() => {
    const { thread } = readableThread(call, input.thread);
    const messages = text ? redactText(hub, thread, text) : redactMessage(hub, thread, message ?? '');
    const title = text !== undefined && redactTitle(hub, thread, text);
    const inTask = text !== undefined && redactTask(hub, thread, text);
    // The reply that a retry would get can quote the thread.
    hub.store.run(
      `UPDATE receipts SET result = NULL, fingerprint = '' WHERE result IS NOT NULL AND instr(result, ?)`,
      thread.id,
    );
    if (messages > 0 || title || inTask) {
      append(hub, {
        type: 'thread_redacted',
        channelId: thread.channel_id,
        threadId: thread.id,
        subject: thread.id,
        actorId: member.id,
      });
    }
    return { messages, title: title || inTask };
  });
  // Even when nothing changed: this may be the retry of a call that a crash cut short.
  await catchUp(hub);
  await hub.backups.inTurn(() => dropTaintedSnapshots(hub, getThread(hub, input.thread)));
  hub.store.emptyLog();
  return changed;
}

/** Those from the thread's start to its last redaction. */
function dropTaintedSnapshots(hub: Hub, { id, created_at }: Thread): Promise<void> {
  const sql = `SELECT created_at FROM events WHERE subject = ? AND channel_id IS NOT NULL AND type = 'thread_redacted' ORDER BY id DESC`;
  return dropSnapshots(hub.home, created_at, hub.store.value(sql, id) ?? '');
}

const IN_THREAD = `SELECT m.id, body, choices, attachments FROM events e JOIN messages m ON m.id = e.id
  LEFT JOIN questions ON message_id = e.id WHERE e.thread_id = @thread AND channel_seq IS NOT NULL`;

interface Found {
  id: number;
  body: string;
  choices: string | null;
  attachments: string | null;
}

function redactMessage(hub: Hub, thread: Thread, message: string): number {
  const found = hub.store.get<Found>(`${IN_THREAD} AND public_id = @message`, { thread: thread.id, message });
  if (!found) throw invalid('message', 'must be a message in this thread');
  rewrite(hub, { ...found, body: REDACTED, choices: null });
  return 1;
}

function redactText(hub: Hub, thread: Thread, text: string): number {
  const found = hub.store.all<Found>(
    `${IN_THREAD} AND (instr(body, @text) OR instr(choices, @inJson) OR instr(attachments, @inJson))`,
    {
      thread: thread.id,
      text,
      inJson: JSON.stringify(text).slice(1, -1),
    },
  );
  for (const { id, body, choices, attachments } of found) {
    const hidden = body.replaceAll(text, REDACTED);
    // The mark can be longer than what it hides.
    const fitting = Buffer.byteLength(hidden) > MAX_BODY_BYTES ? body.replaceAll(text, '***') : hidden;
    rewrite(hub, {
      id,
      body: fitting,
      choices: choices && hideInJson(choices, text),
      attachments: attachments && hideInJson(attachments, text),
    });
  }
  return found.length;
}

/** A hash of the old text would let a short secret be guessed, so those go too. The index knows a redacted message by that. */
function rewrite(hub: Hub, { id, body, choices, attachments }: Found): void {
  hub.store.run(
    `UPDATE messages SET body = ?, attachments = ?, fingerprint = '' WHERE id = ?`,
    body,
    attachments,
    id,
  );
  for (const { attachment_id, name } of unpackList<Attachment>(attachments))
    hub.store.run('UPDATE attachments SET name = ? WHERE id = ?', name, attachment_id);
  hub.store.run('UPDATE questions SET choices = ? WHERE message_id = ?', choices, id);
  hub.store.run(
    'UPDATE seats SET last_post_gist = NULL WHERE last_post = (SELECT public_id FROM messages WHERE id = ?)',
    id,
  );
}

function redactTitle(hub: Hub, thread: Thread, text: string): boolean {
  const retitles = hub.store.all<{ id: number; payload: string }>(
    `SELECT id, payload FROM events WHERE thread_id = ? AND channel_seq IS NOT NULL AND type = 'thread_retitled'`,
    thread.id,
  );
  const stale = retitles.filter(({ payload }) => hideInJson(payload, text) !== payload);
  if (stale.length === 0 && !thread.title.includes(text)) return false;

  for (const { id, payload } of stale)
    hub.store.run('UPDATE events SET payload = ? WHERE id = ?', hideInJson(payload, text), id);
  const [title = '', initial = ''] = [thread.title, thread.initial_title].map((each) =>
    each.replaceAll(text, REDACTED),
  );
  hub.store.run('UPDATE threads SET title = ?, initial_title = ? WHERE id = ?', title, initial, thread.id);
  const messageId =
    hub.store.value<number>('SELECT first_message_id FROM threads WHERE id = ?', thread.id) ?? 0;
  hub.store.run(`UPDATE messages SET fingerprint = '' WHERE id = ?`, messageId);
  return true;
}

/** What a task asks for and what came of it, in its row and in its events. */
function redactTask(hub: Hub, thread: Thread, text: string): boolean {
  const task = hub.store.get<Task>('SELECT * FROM tasks WHERE thread_id = ?', thread.id);
  if (!task) return false;
  const hide = (json: string | null): string | null => json && hideInJson(json, text);
  hub.store.run(
    'UPDATE tasks SET title = ?, description = ?, paths = ?, result = ?, review = ?, completion = ?, closure = ? WHERE id = ?',
    ...[task.title, task.description].map((words) => words.replaceAll(text, REDACTED)),
    ...[task.paths, task.result, task.review, task.completion, task.closure].map(hide),
    task.id,
  );
  const stale = hub.store
    .all<{ id: number; payload: string }>(
      `SELECT id, payload FROM events WHERE subject = @subject AND channel_id IS NOT NULL
       UNION SELECT id, payload FROM events INDEXED BY events_of_spaces WHERE channel_id = @channel_id AND type <> 'message_posted'
         AND type = 'task_paths_overlap' AND payload ->> 'other_task' = @id`,
      { subject: `task:${task.id}`, channel_id: task.channel_id, id: task.id },
    )
    .filter(({ payload }) => hide(payload) !== payload);
  for (const { id, payload } of stale)
    hub.store.run('UPDATE events SET payload = ? WHERE id = ?', hide(payload), id);
  return stale.length > 0;
}

/** The fields that hold what someone wrote, and the items of a list of choices or paths. */
const WRITTEN = /^(\d+|name|title|previous_title|description|summary|notes|reason|revision|url)$/;

function hideInJson(json: string, text: string): string {
  return JSON.stringify(JSON.parse(json), (key, value: unknown) =>
    typeof value === 'string' && WRITTEN.test(key) ? value.replaceAll(text, REDACTED) : value,
  );
}
