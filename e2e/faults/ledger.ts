import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { Client } from '../../hub/client/client.ts';
import { pages } from '../../hub/client/pages.ts';
import { Unreachable } from '../../hub/client/transport.ts';
import { ApiError } from '../../hub/contract/errors.ts';
import { newId } from '../../hub/contract/ids.ts';
import type { MessageItem } from '../../hub/contract/v1/threads.ts';
import { sql } from '../api/support.ts';

export interface Write {
  message: string;
  /** An `impossible` post answers a message that does not exist. A `file` is uploaded first. */
  kind: 'plain' | 'file' | 'impossible';
  state: 'acknowledged' | 'refused' | 'unknown';
  seq?: number;
}

/** The posts that clients sent to one thread, and what they were told of each. */
export interface Ledger {
  channel_id: string;
  thread: string;
  writes: Write[];
  /** How often the channel's sequence may have gone to something other than these posts. */
  gaps?: number;
}

const contentOf = (message: string): string => `entry ${message} `.repeat(20);

export async function openLedger(client: Client): Promise<Ledger> {
  const { channel_id } = await client.createChannel({ name: 'Ledger' });
  const opening = { channel_id, message: newId('msg'), title: 'Writes', body: 'Opening' };
  return { channel_id, thread: (await client.openThread(opening)).thread, writes: [] };
}

export function post(ledger: Ledger, client: Client, kind: Write['kind'] = 'plain'): Promise<Write> {
  const write: Write = { message: newId('msg'), kind, state: 'unknown' };
  ledger.writes.push(write);
  return resend(ledger, client, write);
}

export async function resend({ channel_id, thread }: Ledger, client: Client, write: Write): Promise<Write> {
  const { message, kind } = write;
  const body = contentOf(message);
  try {
    const upload = { idempotencyKey: message, file: { bytes: new TextEncoder().encode(body) } };
    const file = kind === 'file' && (await client.uploadAttachment({ channel_id, name: message }, upload));
    const { channel_seq } = await client.reply({
      thread,
      message,
      body,
      attachments: file ? [file.attachment_id] : [],
      in_reply_to: kind === 'impossible' ? message : null,
    });
    return Object.assign(write, { state: 'acknowledged', seq: channel_seq });
  } catch (error) {
    if (error instanceof Unreachable) return write;
    if (!(error instanceof ApiError) || error.code === 'INTERNAL') throw error;
    return error.code === 'OUTCOME_UNKNOWN' ? write : Object.assign(write, { state: 'refused' });
  }
}

/** An acknowledged write is there once, a refused one never, and an unknown one at most once. */
export async function check(
  { channel_id, thread, writes, gaps = 0 }: Ledger,
  client: Client,
  home: string,
): Promise<void> {
  const stored: MessageItem[] = [];
  for await (const page of pages((cursor) => client.readThread({ thread, limit: 200, cursor })))
    stored.push(...(page.items as MessageItem[]));
  const start = stored.shift()?.channel_seq ?? NaN;
  const sequence = stored.map((item) => item.channel_seq);
  const jumps = sequence.filter((seq, index) => seq !== (sequence[index - 1] ?? start) + 1);
  expect(jumps.length).toBeLessThanOrEqual(gaps);
  expect(sequence).toEqual(sequence.toSorted((one, other) => one - other));

  const copies = Map.groupBy(stored, (item) => item.message);
  const wrong = writes.filter(({ message, kind, state, seq }) => {
    const [item, ...more] = copies.get(message) ?? [];
    if (!item) return state === 'acknowledged';
    const whole = item.body === contentOf(message) && item.attachments.length === Number(kind === 'file');
    return state === 'refused' || more.length > 0 || !whole || item.channel_seq !== (seq ?? item.channel_seq);
  });
  expect(wrong).toEqual([]);

  for (const { body, attachments } of stored)
    for (const { attachment_id } of attachments)
      expect(new TextDecoder().decode(await client.downloadAttachment({ attachment_id }))).toBe(body);
  const files = ['uploads', 'attachments'].flatMap((folder) => readdirSync(join(home, folder)));
  expect(files.toSorted()).toEqual(sql({ home }, 'SELECT id FROM attachments ORDER BY id'));

  const { results } = await client.search({ q: 'entry', channel_id, limit: 50 });
  const latest = stored.slice(-50).reverse();
  expect(results).toMatchObject(latest.map(({ message }) => ({ message })));
  expect(sql({ home }, 'PRAGMA integrity_check')).toEqual(['ok']);
  expect(sql({ home }, 'PRAGMA foreign_key_check')).toEqual([]);
}
