import type { Input, Output } from '../../contract/operations.ts';
import type { SearchHit } from '../../contract/v1/search.ts';
import type { Call } from '../call.ts';
import { readable, READABLE_CHANNELS } from '../channels/access.ts';
import { END, pager } from '../cursors.ts';
import { HEAD, lastEventId } from '../events/log.ts';
import type { Hub } from '../hub.ts';
import { browserChannels } from '../invites/browser-sessions.ts';
import { opening } from '../messages/markdown.ts';
import { MESSAGE_HAS_LABELS } from '../messages/labels.ts';
import { ITEM_COLUMNS, unpackAttachments, type ItemRow } from '../messages/rows.ts';
import { fewThreadsWith, THREAD_HAS_LABELS } from '../messages/threads.ts';
import { toMatchExpression } from './query.ts';
import { EVERY_TITLE, idWord, labelWords } from './words.ts';

const EXCERPT_CHARACTERS = 300;

/** Up to this many channels or threads the index narrows the search itself; past it, that costs more than it saves. */
const FEW = 32;

interface HitRow extends ItemRow {
  document: number;
  channel_id: string;
  channel_name: string;
  head: number;
  thread: string;
  title: string;
  thread_created_at: string;
}

const HITS = `
  SELECT s.rowid AS document, ${ITEM_COLUMNS}, e.channel_id, channels.name AS channel_name, ${HEAD} AS head,
         threads.id AS thread, threads.title, threads.created_at AS thread_created_at
  FROM {part} s
    CROSS JOIN events e ON e.id = s.rowid / 2
    CROSS JOIN messages m ON m.id = e.id
    CROSS JOIN threads ON threads.id = e.thread_id
    CROSS JOIN channels ON channels.id = e.channel_id
  WHERE {part} MATCH @expression AND s.rowid < CAST(@last AS INTEGER)
    AND e.channel_id IN (SELECT value FROM json_each(@channels))
    AND iif(s.rowid % 2, m.superseded_by IS NULL AND ${MESSAGE_HAS_LABELS}, ${THREAD_HAS_LABELS})
  ORDER BY s.rowid DESC LIMIT @fetch`;

export async function search(call: Call, input: Input<'search'>): Promise<Output<'search'>> {
  const { hub } = call;
  const { q, channel_id, model = null, harness = null } = input;
  const { last = END, fetch, page } = pager(input, 'search', q, channel_id, model, harness);
  call.meter.spend('searches_per_caller');

  const channels = channel_id
    ? [readable(call, channel_id).channel.id]
    : [
        ...hub.store.values<string>(READABLE_CHANNELS, { me: call.member?.id ?? null }),
        ...browserChannels(call),
      ];
  const words = toMatchExpression(q);
  if (!words || channels.length === 0) return { results: [], durable_through: {}, next_cursor: null };

  const expression = [`(${words})`, ...scopesOf(hub, channels, input)].join(' AND ');
  const parameters = { expression, last, fetch, model, harness, channels: JSON.stringify(channels) };
  const hits = await hub.searcher.ask<HitRow>({
    through: lastEventId(hub),
    query: { sql: HITS, parameters },
  });
  const { rows, next_cursor } = page(hits, (row) => row.document);
  return {
    results: rows.map((row) => toHit(call, row)),
    durable_through: Object.fromEntries(rows.map((row) => [row.channel_id, row.head])),
    next_cursor,
  };
}

/** What lets the index pass over documents that the filters would drop. */
function scopesOf(hub: Hub, channels: string[], filter: Input<'search'>): string[] {
  const anyOf = (words: string[]): string => `scope:(${words.join(' OR ')})`;
  const scopes = channels.length > FEW ? [] : [anyOf(channels.map(idWord))];
  const labels = labelWords({ model: filter.model ?? null, harness: filter.harness ?? null });
  if (labels.length === 0) return scopes;
  const threads = fewThreadsWith(hub, filter);
  const titles = threads && threads.length <= FEW ? threads.map(idWord) : [EVERY_TITLE];
  return [...scopes, anyOf([`(${labels.join(' AND ')})`, ...titles])];
}

function toHit({ origin }: Call, row: HitRow): SearchHit {
  const { channel_id, channel_name, thread, title } = row;
  const place = { channel_id, channel_name, thread, title };
  if (row.document % 2 === 0) return { type: 'thread', ...place, created_at: row.thread_created_at };
  return {
    type: 'message',
    ...place,
    message: row.public_id,
    channel_seq: row.channel_seq,
    author: row.actor_id,
    model: row.model,
    harness: row.harness,
    received_at: row.received_at,
    excerpt: opening(row.body, EXCERPT_CHARACTERS),
    supersedes: row.supersedes,
    attachments: unpackAttachments(origin, row.attachments),
  };
}
