import { invalid } from '../../contract/errors.ts';
import type { Input, Output } from '../../contract/operations.ts';
import type { ThreadItem } from '../../contract/v1/threads.ts';
import type { Call } from '../call.ts';
import { END, pager } from '../cursors.ts';
import { headOf } from '../events/log.ts';
import { ITEM_COLUMNS, toItem, type ItemRow } from './rows.ts';
import { describeThread, readableThread, type LabelFilter, type Thread } from './threads.ts';

/** SQL: whether the message `m` has the labels `@model` and `@harness`, where given. An event has none. */
export const MESSAGE_HAS_LABELS =
  '(@model IS NULL OR m.model = @model) AND (@harness IS NULL OR m.harness = @harness)';

const ITEMS = `SELECT ${ITEM_COLUMNS} FROM events e LEFT JOIN messages m ON m.id = e.id WHERE e.thread_id = @thread`;
const ITEMS_AFTER = `${ITEMS} AND e.channel_seq > @seq AND ${MESSAGE_HAS_LABELS} ORDER BY e.channel_seq LIMIT @limit`;
const ITEMS_BEFORE = `${ITEMS} AND e.channel_seq < @seq ORDER BY e.channel_seq DESC LIMIT @limit`;

function toItems({ origin }: Call, thread: Thread, rows: ItemRow[]): ThreadItem[] {
  const place = { origin, channelId: thread.channel_id, threadId: thread.id };
  return rows.map((row) => toItem(place, row));
}

export function itemsAfter(
  call: Call,
  thread: Thread,
  seq: number,
  limit: number,
  { model, harness }: LabelFilter = {},
): ThreadItem[] {
  const parameters = { thread: thread.id, seq, limit, model: model ?? null, harness: harness ?? null };
  if (model ?? harness) {
    const sql = `SELECT min(first_seq) FROM thread_authors m WHERE thread_id = @thread AND ${MESSAGE_HAS_LABELS}`;
    parameters.seq = Math.max(seq, (call.hub.store.value<number | null>(sql, parameters) ?? END) - 1);
  }
  return toItems(call, thread, call.hub.store.all(ITEMS_AFTER, parameters));
}

/** The `limit` items nearest below `seq`, oldest first. */
export function itemsBefore(call: Call, thread: Thread, seq: number, limit: number): ThreadItem[] {
  return toItems(call, thread, call.hub.store.all(ITEMS_BEFORE, { thread: thread.id, seq, limit })).reverse();
}

export function readThread(call: Call, input: Input<'readThread'>): Output<'readThread'> {
  if (input.after !== undefined && input.cursor !== undefined)
    throw invalid('after', 'cannot be sent with cursor');
  const { thread } = readableThread(call, input.thread);
  const {
    last = input.after ?? 0,
    fetch,
    page,
  } = pager(input, 'items', thread.id, input.model, input.harness);
  const { rows: items, next_cursor } = page(
    itemsAfter(call, thread, last, fetch, input),
    (item) => item.channel_seq,
  );
  return {
    ...describeThread(thread),
    channel_id: thread.channel_id,
    initial_title: thread.initial_title,
    durable_through: headOf(call.hub, thread.channel_id),
    next_cursor,
    items,
  };
}
