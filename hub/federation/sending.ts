import type { Request } from '../contract/operations.ts';
import type { Selector } from '../contract/selectors.ts';
import { parsePayload } from '../core/events/log.ts';
import type { Hub } from '../core/hub.ts';
import { jobOf, outward } from '../core/links/addressing.ts';
import { getLiveLink } from '../core/links/links.ts';
import type { Crossing } from '../core/links/outbox.ts';
import { ITEM_COLUMNS, unpackList, type ItemRow } from '../core/messages/rows.ts';
import { getThread } from '../core/messages/threads.ts';
import { upload } from './files.ts';
import * as replies from './replies.ts';
import type { Round } from './round.ts';
import { Refusal } from './transport.ts';

export interface Sent {
  isDurable: boolean;
  seq: number | null;
  /** The id upstream of a thread that it opened. */
  opened?: string;
}

type Row = ItemRow & { recipients: string | null };

function rowOf(hub: Hub, { event_id }: Crossing): Row {
  const sql = `SELECT ${ITEM_COLUMNS}, m.recipients FROM events e LEFT JOIN messages m ON m.id = e.id WHERE e.id = ?`;
  return hub.store.get(sql, event_id) as Row;
}

export function hasFiles(hub: Hub, crossing: Crossing): boolean {
  return rowOf(hub, crossing).attachments !== null;
}

/** Sends one event of the outbox. It is read from the store each time, so what has been redacted never goes. */
export async function send(round: Round, crossing: Crossing): Promise<Sent> {
  const { hub, upstream, signal } = round;
  const row = rowOf(hub, crossing);
  const thread = hub.store.value<string>(
    'SELECT upstream_id FROM link_threads WHERE thread_id = ?',
    crossing.thread_id,
  );
  if (row.type === 'message_posted') return sendMessage(round, crossing, row, thread);

  // Upstream has no such thread yet, and will get it under its present title.
  if (!thread) return { isDurable: true, seq: null };
  const change =
    row.type === 'thread_resolved'
      ? ({ state: 'resolved' } as const)
      : { title: String(parsePayload(row.payload).title) };
  const {
    changed,
    event_seq = null,
    durability,
  } = await upstream.ask(replies.changed, (client) => client.changeThread({ thread, ...change }, { signal }));
  return { isDurable: !changed || durability === 'durable', seq: event_seq };
}

async function sendMessage(
  round: Round,
  crossing: Crossing,
  row: Row,
  thread: string | undefined,
): Promise<Sent> {
  const { hub, upstream, channelId, family, signal } = round;
  const link = getLiveLink(hub, channelId);
  if (!crossing.upstream_id) throw new Refusal('Its id is taken on the server.');

  const files = unpackList<{ attachment_id: string }>(row.attachments).map(
    ({ attachment_id }) => attachment_id,
  );
  const draft = {
    message: crossing.upstream_id,
    to: unlessEmpty(outward(hub, link, family, unpackList<Selector>(row.recipients))),
    attachments: unlessEmpty(await upload(round, files, crossing.tries)),
  };
  const references = {
    in_reply_to: idUpstream(hub, row.in_reply_to),
    supersedes: replacedUpstream(hub, row.supersedes),
  };
  const post = (
    words: Pick<Request<'reply'>, 'body' | 'author_worker'>,
    refers: boolean,
  ): Promise<ReturnType<typeof replies.posted.parse>> =>
    upstream.ask(replies.posted, (client) =>
      thread
        ? client.reply({ thread, ...draft, ...(refers && references), ...words }, { signal })
        : client.openThread(
            {
              channel_id: link.upstream_id,
              title: getThread(hub, crossing.thread_id).title,
              ...draft,
              ...words,
            },
            { signal },
          ),
    );

  const job = jobOf(hub, link.server, row.actor_id);
  const takesWorkers = hub.store.value<0 | 1 | null>(
    'SELECT takes_workers FROM servers WHERE origin = ?',
    link.server,
  );
  const asWorker = { body: row.body, author_worker: { job, harness: row.harness ?? undefined } };
  const named = { body: `**${job}:**\n\n${row.body}` };
  const wordings = takesWorkers === null ? [asWorker, named] : [takesWorkers ? asWorker : named];
  // What it refers to may have been lost upstream since.
  const referring = thread && (references.in_reply_to || references.supersedes) ? [true, false] : [false];

  let first: unknown;
  for (const [words, refers] of referring.flatMap((each) =>
    wordings.map((wording) => [wording, each] as const),
  )) {
    try {
      const posted = await post(words, refers);
      if (takesWorkers === null) {
        const sql = 'UPDATE servers SET takes_workers = ? WHERE origin = ?';
        await hub.store.write(() =>
          hub.store.run(sql, Number(Boolean(posted.author_worker?.job)), link.server),
        );
      }
      return {
        isDurable: posted.durability === 'durable',
        seq: posted.channel_seq,
        opened: thread ? undefined : posted.thread,
      };
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 400 && !error.retryable)) throw error;
      first ??= error;
    }
  }
  throw first;
}

function unlessEmpty<Item>(list: Item[]): Item[] | undefined {
  return list.length > 0 ? list : undefined;
}

/** Undefined for a message that upstream does not have. */
function idUpstream(hub: Hub, message: string | null): string | undefined {
  const sql = `SELECT upstream_id FROM messages JOIN crossings ON event_id = id WHERE public_id = ? AND state IN ('sent', 'received')`;
  return hub.store.value<string | null>(sql, message) ?? undefined;
}

/** If the version that it replaces never got there, it replaces the one before that. */
function replacedUpstream(hub: Hub, message: string | null): string | undefined {
  for (
    let id = message;
    id;
    id = hub.store.value<string | null>('SELECT supersedes FROM messages WHERE public_id = ?', id) ?? null
  ) {
    const there = idUpstream(hub, id);
    if (there) return there;
  }
  return undefined;
}
