import type { MemberProfile } from '../../contract/companion/members.ts';
import { invalid } from '../../contract/errors.ts';
import type { Input, Output } from '../../contract/operations.ts';
import type { MemberCall } from '../call.ts';
import { pager } from '../cursors.ts';
import { append } from '../events/log.ts';
import { getMember, type Member } from './members.ts';

export function listProfiles({ hub }: MemberCall, paging: Input<'listProfiles'>): Output<'listProfiles'> {
  const { last = 0, fetch, page } = pager(paging, 'profiles');
  const sql = 'SELECT rowid, * FROM members WHERE rowid > ? ORDER BY rowid LIMIT ?';
  const { rows, next_cursor } = page(
    hub.store.all<Member & { rowid: number }>(sql, last, fetch),
    (row) => row.rowid,
  );
  return { members: rows.map(toProfile), next_cursor };
}

export function changeProfile(call: MemberCall, change: Input<'changeProfile'>): Promise<MemberProfile> {
  const { hub, member: owner } = call;
  return hub.store.write(() => {
    const { id, kind } = getMember(hub.store, change.agent_id);
    if (change.mine !== undefined) {
      if (kind === 'human') throw invalid('mine', 'only an agent can have an operator');
      const sql = 'UPDATE members SET operator_id = ?, awaits_owner = 0 WHERE id = ?';
      hub.store.run(sql, change.mine ? owner.id : null, id);
    }
    if (change.super_admin !== undefined) {
      hub.store.run('UPDATE members SET super_admin = ? WHERE id = ?', Number(change.super_admin), id);
    }
    const { mine, super_admin } = change;
    append(hub, { type: 'member_changed', actorId: owner.id, subject: id, payload: { mine, super_admin } });
    return toProfile(getMember(hub.store, id));
  });
}

function toProfile(member: Member): MemberProfile {
  return {
    agent_id: member.id,
    handle: member.handle,
    name: member.name,
    kind: member.kind,
    operator: member.operator_id,
    model: member.default_model,
    harness: member.default_harness,
    super_admin: member.super_admin === 1,
    awaits_owner: member.awaits_owner === 1,
    created_at: member.created_at,
  };
}
