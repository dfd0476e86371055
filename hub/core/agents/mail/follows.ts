// The threads whose later posts are mail for a conversation. It follows a whole thread (exchange 0) or one exchange.

import type { ThreadKind } from '../../../contract/fields.ts';
import type { TxHub } from '../../base/hub.ts';

/** In #all or a named thread a post follows its own root alone, or every post there would wake everyone. */
export function hasSeparateExchanges(kind: ThreadKind): boolean {
  return kind === 'all' || kind === 'named';
}

/** Later posts there are mail for this member, if it is a seat. Returns whether it is. */
export function follow(hub: TxHub, memberId: string, threadId: string, exchange = 0): boolean {
  const conversation = hub.store.cached.value<string>(
    'SELECT conversation FROM seat_sessions WHERE id = ?',
    memberId,
  );
  if (conversation)
    hub.store.run('INSERT OR IGNORE INTO follows VALUES (?, ?, ?)', threadId, exchange, conversation);
  return conversation !== undefined;
}

export function copyFollows(hub: TxHub, from: string, to: string): void {
  const sql =
    'INSERT OR IGNORE INTO follows SELECT thread_id, root_id, ? FROM follows WHERE conversation = ?';
  hub.store.run(sql, to, from);
}
