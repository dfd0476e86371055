import type { Need } from '../../contract/companion/attention.ts';
import { getSetting } from '../../store/settings.ts';
import type { MemberCall } from '../call.ts';
import { listKeys } from '../members/keys.ts';

/** What the hub's own data needs from the Owner. */
export function needsOfUpkeep(call: MemberCall): Need[] {
  const { failure } = call.hub.backups;
  const restoredAt = getSetting(call.hub.store, 'restored_at');
  const needs = restoredAt ? keysThatCameBack(call, restoredAt) : [];
  if (!failure) return needs;
  const { summary, problem, at } = failure;
  return [
    ...needs,
    {
      kind: 'snapshot_failed',
      id: `snapshot_failed ${summary} ${at.slice(0, 10)}`,
      since: at,
      summary,
      waiting: [],
      problem,
    },
  ];
}

function keysThatCameBack(call: MemberCall, restoredAt: string): Need[] {
  const keys = listKeys(call).keys.filter(({ created_at }) => created_at <= restoredAt);
  const agents = call.hub.store.values<string>(
    `SELECT id FROM members WHERE kind = 'agent' AND created_at <= ? AND NOT revoked AND server IS NULL AND identifier IS NULL
       AND id NOT IN (SELECT id FROM seats) ORDER BY rowid DESC LIMIT 1000`,
    restoredAt,
  );
  const summary = 'The hub was restored. Review the keys that came back';
  return [
    { kind: 'restored', id: `restored ${restoredAt}`, since: restoredAt, summary, waiting: [], keys, agents },
  ];
}
