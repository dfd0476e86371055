import { notFound } from '../../contract/errors.ts';
import type { Input, Output } from '../../contract/operations.ts';
import { dropFromSnapshots } from '../../store/snapshots.ts';
import type { MemberCall } from '../call.ts';
import { timestamp } from '../clock.ts';
import { append } from '../events/log.ts';
import type { Hub } from '../hub.ts';
import { findFile, type StoredFile } from './attachments.ts';
import { countRetained } from './quotas.ts';

/** The Owner answers for what is on their disk, so this needs no right to read the channel, and shows nothing of it. */
export async function removeAttachment(
  { hub, member }: MemberCall,
  { attachment_id }: Input<'removeAttachment'>,
): Promise<Output<'removeAttachment'>> {
  const changed = await hub.store.write(() => {
    const file = findFile(hub, attachment_id);
    if (!file || file.state === 'expired') throw notFound('attachment');
    if (file.state === 'removed') return false;
    retireFile(hub, file, 'removed');
    append(hub, {
      type: 'attachment_removed',
      channelId: file.channel_id,
      actorId: member.id,
      subject: file.id,
    });
    return true;
  });
  await clearDeadFiles(hub);
  await hub.backups.inTurn(() => dropFromSnapshots(hub.home, attachment_id));
  return { attachment_id, changed };
}

/** Expires orphans, and deletes the files of all that are expired or removed. What a crash interrupts, the next run finishes. */
export async function clearDeadFiles(hub: Hub): Promise<void> {
  const dead = await hub.store.write(() => {
    const files = hub.store.all<StoredFile>(
      `SELECT * FROM attachments WHERE state <> 'bound' AND on_disk AND (state <> 'stored' OR orphan_deadline <= ?)`,
      timestamp(hub.clock),
    );
    for (const file of files) if (file.state === 'stored') retireFile(hub, file, 'expired');
    return files;
  });
  if (dead.length === 0) return;
  for (const { id } of dead) await hub.blobs.remove(id);
  await hub.store.write(() => {
    for (const { id } of dead) hub.store.run('UPDATE attachments SET on_disk = 0 WHERE id = ?', id);
  });
}

export function retireFile(hub: Hub, file: StoredFile, state: 'removed' | 'expired'): void {
  hub.store.run('UPDATE attachments SET state = ? WHERE id = ?', state, file.id);
  countRetained(hub, file, -1);
}
