import type { Input, Output } from '../../contract/operations.ts';
import { IS_KNOWN } from '../agents/directory/profiles.ts';
import type { MemberCall } from '../base/call.ts';
import { lastEventId } from '../base/log.ts';
import { READABLE_CHANNELS } from '../channels/access.ts';
import { isLocalOwner } from '../identity/team/settings.ts';

const MOST_EVENTS = 100_000;

type Digest = Output<'getDigest'>;
type Row = Omit<Digest['threads'][number], 'authors' | 'opened' | 'resolved'> & {
  authors: string;
  opened: 0 | 1;
  resolved: 0 | 1;
};

/** Commits on the Owner's computer are shown to the Owner alone. */
function finishedTasks(
  call: MemberCall,
  after: number,
  limit: number,
): Pick<Digest, 'tasks_finished' | 'tasks_landed' | 'finished'> {
  const { hub, member } = call;
  const rows = hub.store.all<
    Omit<Digest['finished'][number], 'landed'> & { sha: string | null; branch: string | null }
  >(
    `SELECT t.id AS task, slug AS space, (SELECT name FROM channels WHERE id = channel_id) AS channel_name, title, claimed_by AS "by",
            coalesce(completion ->> '$.publication.sha', r.landed) AS sha,
            iif(t.kind = 'repository_change', 'main',
                (SELECT branch FROM landings WHERE result_id = r.event_id AND state = 'landed')) AS branch
     FROM spaces CROSS JOIN tasks t INDEXED BY tasks_by_move USING (channel_id)
       LEFT JOIN local_results r ON @isOwner AND r.event_id = (SELECT max(event_id) FROM local_results WHERE task_id = t.id)
     WHERE channel_id IN (${READABLE_CHANNELS}) AND t.status = 'done' AND moved > @after ORDER BY moved DESC`,
    { after, me: member.id, isOwner: Number(isLocalOwner(call)) },
  );
  return {
    tasks_finished: rows.length,
    tasks_landed: rows.filter(({ sha }) => sha).length,
    finished: rows
      .slice(0, limit)
      .map(({ sha, branch, ...task }) => ({ ...task, landed: sha ? { sha, branch } : null })),
  };
}

/** Counted from the log: no model is asked. */
export function getDigest(call: MemberCall, input: Input<'getDigest'>): Digest {
  const { hub, member } = call;
  const cursor = lastEventId(hub);
  const after = Math.max(input.after, cursor - MOST_EVENTS);
  const parameters = { after, me: member.id };
  const rows = hub.store.all<Row>(
    `SELECT thread, title, channel_id, channels.name AS channel_name, messages, authors, resolved,
            first_message_id > @after AND NOT EXISTS (SELECT 1 FROM thread_marks WHERE member_id = @me AND thread_id = thread AND read_seq > 0) AS opened
     FROM (SELECT thread_id AS thread, sum(type = 'message_posted') AS messages, max(type = 'thread_resolved') AS resolved,
                  json_group_array(DISTINCT actor_id) AS authors
           FROM events NOT INDEXED
           WHERE id > @after AND type IN ('message_posted', 'thread_resolved') AND actor_id <> @me
             AND channel_id IN (${READABLE_CHANNELS})
             AND channel_seq > coalesce((SELECT read_seq FROM thread_marks k WHERE member_id = @me AND k.thread_id = events.thread_id), 0)
           GROUP BY thread_id)
       JOIN threads ON threads.id = thread JOIN channels ON channels.id = channel_id
     ORDER BY messages DESC, last_message_id DESC`,
    parameters,
  );
  const total = (field: 'messages' | 'opened' | 'resolved'): number =>
    rows.reduce((sum, row) => sum + row[field], 0);
  const answered = `SELECT count(*) FROM questions JOIN events e ON e.id = closed_by
                    WHERE closed_by > @after AND state = 'answered' AND channel_id IN (${READABLE_CHANNELS})`;
  return {
    since: hub.store.value('SELECT created_at FROM events WHERE id > ? ORDER BY id', after) ?? null,
    is_partial: after > input.after,
    cursor,
    ...finishedTasks(call, after, input.limit),
    messages: total('messages'),
    threads_active: rows.length,
    threads_opened: total('opened'),
    threads_resolved: total('resolved'),
    questions_answered: hub.store.value(answered, parameters) ?? 0,
    new_agents: hub.store.values(
      `SELECT members.id FROM events e CROSS JOIN members ON members.id = e.subject
       WHERE e.id > @after AND type = 'member_registered' AND kind = 'agent' AND (@me = @owner OR ${IS_KNOWN}) LIMIT 100`,
      { ...parameters, owner: hub.ownerId },
    ),
    threads: rows.slice(0, input.limit).map((row) => ({
      ...row,
      authors: (JSON.parse(row.authors) as string[]).slice(0, 8),
      opened: row.opened === 1,
      resolved: row.resolved === 1,
    })),
  };
}
