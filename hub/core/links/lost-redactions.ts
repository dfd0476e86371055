// A hub that links a channel of ours sends again what a restore here has lost. It may not have heard that some of it was
// redacted, so that news outlives the restore, in the channel's list of redactions.

import type { Reader } from '../../store/reader.ts';
import type { Hub, TxHub } from '../base/hub.ts';
import { append, lastEventId } from '../base/log.ts';
import { findChannel } from '../channels/access.ts';
import { REDACTED } from '../messages/redaction/secret.ts';
import { REDACTION_LOST } from './redaction-log.ts';

export interface LostRedaction {
  channel_id: string;
  /** JSON: an entry of the list. */
  entry: string;
}

/** SQL: whether the member may be another hub. */
const hasOwnKey = (id: string): string =>
  `${id} IN (SELECT id FROM members WHERE kind = 'agent' AND server IS NULL AND id NOT IN (SELECT id FROM seats))`;

const FILES = "FROM attachments WHERE id IN (SELECT value ->> 'attachment_id' FROM json_each(m.attachments))";

/** What is left of the redacted words that `replaced` has and the restored hub does not. It may be of an older format. */
export function lostRedactionsIn(replaced: Reader, restored: Hub): LostRedaction[] {
  return replaced.all(
    `SELECT channel_id, json_object('thread', thread_id, 'message', public_id, 'body', body, 'files', json_object(
              'names', json((SELECT json_group_array(name) ${FILES})),
              'sha256', json((SELECT json_group_array(sha256) ${FILES} AND state = 'bound')))) AS entry
     FROM messages m JOIN events USING (id)
     WHERE id > @after AND (fingerprint = '' OR EXISTS (SELECT 1 ${FILES} AND state = 'removed')) AND ${hasOwnKey('actor_id')}
     UNION ALL SELECT channel_id, json_object('thread', id, 'titles', json_array(title, initial_title)) FROM threads
     WHERE first_message_id > @after AND instr(title || initial_title, @mark) AND ${hasOwnKey('created_by')}
     UNION ALL SELECT channel_id, payload FROM events WHERE id > @after AND type = @type`,
    { after: lastEventId(restored), mark: REDACTED, type: REDACTION_LOST },
  );
}

/** `hub` is the restored one. */
export function carryRedactions(hub: TxHub, lost: LostRedaction[] = []): void {
  for (const { channel_id: channelId, entry } of lost) {
    if (findChannel(hub, channelId))
      append(hub, { type: REDACTION_LOST, channelId, actorId: null, payload: JSON.parse(entry) as object });
  }
}
