// A model that is not sure its call went through makes it again, under a new id. Each seat's last post is kept, to know the repeat by.

import { MINUTE } from '../../../contract/limits.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub, TxHub } from '../../base/hub.ts';

const REPEAT_WINDOW = 5 * MINUTE;

export function rememberPost(hub: TxHub, seatId: string, messageId: string, contentHash: string): void {
  const sql = `INSERT INTO last_posts VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET message_id = excluded.message_id, content_hash = excluded.content_hash`;
  hub.store.run(sql, seatId, messageId, contentHash);
}

/** From now on the same words are a new message. */
export function forgetLastPost(hub: TxHub, seatId: string): void {
  hub.store.run('DELETE FROM last_posts WHERE seat_id = ?', seatId);
}

/** The id of the seat's last post, if it is recent and had this content. */
export function findRepeatedPost(hub: Hub, seatId: string, contentHash: string): string | undefined {
  const last = hub.store.get<{ message_id: string; created_at: string }>(
    `SELECT message_id, e.created_at FROM last_posts CROSS JOIN messages m ON public_id = message_id CROSS JOIN events e ON e.id = m.id
     WHERE seat_id = ? AND content_hash = ?`,
    seatId,
    contentHash,
  );
  const isRecent =
    last &&
    last.created_at >= timestamp(hub.clock, -REPEAT_WINDOW) &&
    last.created_at <= timestamp(hub.clock);
  return isRecent ? last.message_id : undefined;
}
