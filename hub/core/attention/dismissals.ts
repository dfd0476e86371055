import type { Input, Output } from '../../contract/operations.ts';
import { dismissNotice, restoreNotice } from '../agents/mail/hub-notices.ts';
import { dismissMail, restoreMail } from '../agents/mail/open-mail.ts';
import type { Actor, TxCall } from '../base/call.ts';
import { append } from '../base/log.ts';

export function isDismissed(actor: Actor, id: string): boolean {
  return Boolean(actor.hub.store.value('SELECT 1 FROM dismissed_needs WHERE id = ?', dismissalOf(actor, id)));
}

/** What one human dismisses still needs the others. */
function dismissalOf({ hub, member }: Actor, id: string): string {
  return member.id === hub.ownerId ? id : `${member.id} ${id}`;
}

export function dismissNeed(call: TxCall, { id }: Input<'dismissNeed'>): Output<'dismissNeed'> {
  const { hub, member } = call;
  const eventId = append(hub, { type: 'need_dismissed', actorId: member.id });
  for (const each of [id].flat()) {
    const [kind, subject = ''] = each.split(' ');
    if (kind === 'mail') dismissMail(call, subject, eventId);
    else if (kind === 'notice') dismissNotice(call, Number(subject));
    else hub.store.run('INSERT OR IGNORE INTO dismissed_needs VALUES (?)', dismissalOf(call, each));
  }
  return {};
}

export function restoreNeed(call: TxCall, { id }: Input<'restoreNeed'>): Output<'restoreNeed'> {
  const { hub, member } = call;
  append(hub, { type: 'need_dismissed', actorId: member.id });
  for (const each of [id].flat()) {
    const [kind, subject = ''] = each.split(' ');
    if (kind === 'mail') restoreMail(call, subject);
    else if (kind === 'notice') restoreNotice(call, Number(subject));
    else hub.store.run('DELETE FROM dismissed_needs WHERE id = ?', dismissalOf(call, each));
  }
  return {};
}
