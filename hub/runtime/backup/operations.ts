import { rm } from 'node:fs/promises';
import type { Snapshot } from '../../contract/companion/backups.ts';
import { FAILURES } from '../../contract/companion/need-summaries.ts';
import { ApiError, notFound } from '../../contract/errors.ts';
import { MINUTE } from '../../contract/limits.ts';
import type { Input, Output } from '../../contract/operations.ts';
import { ExplainedError, reasonOf } from '../../contract/reasons.ts';
import type { Call, MemberCall } from '../../core/base/call.ts';
import { timestamp } from '../../core/base/clock.ts';
import { sameSecret, sign } from '../../core/base/crypto.ts';
import type { Hub } from '../../core/base/hub.ts';
import type { Download } from '../../core/messages/attachments/attachments.ts';
import type { Upload } from '../../core/messages/attachments/upload.ts';
import { recoverSetup } from '../../harnesses/setup/setup.ts';
import * as folders from '../../store/snapshots.ts';
import { pack, unpack, type OnProgress } from './packing.ts';
import { heldUntil, stage, swapIn } from './restoring.ts';
import { copyHub } from './taking.ts';

const isRestarting = new WeakSet<Hub>();

export function listSnapshots({ hub: { home, backups } }: MemberCall): Output<'listSnapshots'> {
  return {
    snapshots: folders.listSnapshots(home),
    progress: backups.progress,
    problem: backups.failure && `${FAILURES[backups.failure.failed]}. ${backups.failure.problem}`,
  };
}

/** These fail for reasons that the Owner can mend, such as a full disk or the wrong file, so they are told the reason. */
function inTurn<Result>(
  { backups, report }: Hub,
  work: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  const onProgress: OnProgress = (progress) => (backups.progress = progress);
  return backups
    .inTurn(() => work(onProgress))
    .catch((error: Error) => {
      throw error instanceof ApiError ? error : new ApiError('BACKUP_FAILED', reasonOf(error, report));
    });
}

function snapshotNamed({ home }: Hub, name: string): Snapshot {
  const snapshot = folders.listSnapshots(home).find((each) => each.name === name);
  if (!snapshot) throw notFound('snapshot');
  return snapshot;
}

export function takeSnapshot({ hub }: MemberCall): Promise<Snapshot> {
  return inTurn(hub, () => copyHub(hub, 'manual'));
}

function ticketFor({ runToken }: Hub, name: string, expiry: number): string {
  return `${name}~${expiry}~${sign(runToken, `backup ${name} ${expiry}`)}`;
}

/** A browser can save a large file only from a plain link, which carries no bearer token. */
export function createBackupLink(
  { hub, origin }: MemberCall,
  input: Input<'createBackupLink'>,
): Output<'createBackupLink'> {
  return {
    url: `${origin}/companion/backups/${ticketFor(hub, snapshotNamed(hub, input.snapshot).name, Math.round(hub.timekeeper.steady()) + MINUTE)}`,
  };
}

export async function downloadBackup({ hub }: Call, { ticket }: Input<'downloadBackup'>): Promise<Download> {
  const [name = '', expiry] = ticket.split('~');
  if (!(Number(expiry) > hub.timekeeper.steady() && sameSecret(ticket, ticketFor(hub, name, Number(expiry)))))
    throw notFound('backup');
  const { path, created_at } = snapshotNamed(hub, name);
  return { name: `belfry-${created_at.slice(0, 10)}.tar`, content: await pack(path) };
}

export function uploadBackup(
  { hub }: MemberCall,
  { content, size }: Pick<Upload, 'content' | 'size'>,
): Promise<Snapshot> {
  return inTurn(hub, async (onProgress) => {
    const draft = folders.draftSnapshot(hub.home);
    try {
      await unpack(content, size, draft, onProgress);
      // Its date is the one that restoring it goes back to.
      const time = Date.parse(heldUntil(draft) ?? '') || hub.clock();
      return await folders.keepSnapshot(hub.home, draft, 'uploaded', time);
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  });
}

export function restoreSnapshot(
  { hub }: MemberCall,
  input: Input<'restoreSnapshot'>,
): Promise<Output<'restoreSnapshot'>> {
  return inTurn(hub, async (onProgress) => {
    if (isRestarting.has(hub)) throw new ExplainedError('Another restore is under way.');
    const missing = await stage(hub.home, snapshotNamed(hub, input.snapshot).path, onProgress);
    isRestarting.add(hub);
    hub.restart(() =>
      swapIn(hub.home, hub.clock, missing).then(
        () => recoverSetup(hub.home, hub.env),
        (error: unknown) => {
          const problem = reasonOf(error, hub.report);
          hub.backups.failure = { failed: 'restore', problem, at: timestamp(hub.clock) };
        },
      ),
    );
    return {};
  });
}
