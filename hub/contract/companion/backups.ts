import * as z from 'zod';
import { nothing, time } from '../fields.ts';
import { operation } from '../operation.ts';

const snapshot = z.strictObject({
  name: z.string(),
  kind: z.enum(['daily', 'manual', 'uploaded', 'before-upgrade', 'before-restore']),
  created_at: time.describe('For one from a file, the time of the last thing that it holds.'),
  bytes: z.int().describe('Of its database.'),
  path: z.string().describe('Its folder, which `belfry restore` takes too.'),
});
export type Snapshot = z.infer<typeof snapshot>;

const progress = z.strictObject({
  doing: z.enum(['copying', 'checking', 'unpacking']),
  share: z.number().min(0).max(1).nullable().describe('Null where it cannot be told.'),
});
export type Progress = z.infer<typeof progress>;

const errors = ['BACKUP_FAILED'] as const;

export const backupOperations = {
  listSnapshots: operation({
    method: 'GET',
    path: '/companion/snapshots',
    summary: 'List the snapshots in the data folder, newest first, and say how far one under way has got',
    who: 'owner',
    input: nothing,
    output: z.strictObject({
      snapshots: z.array(snapshot),
      progress: progress.nullable(),
      problem: z.string().nullable().describe('Why the last daily snapshot, or a restore, failed.'),
    }),
  }),
  takeSnapshot: operation({
    method: 'POST',
    path: '/companion/snapshots',
    summary: 'Take a snapshot, and check it',
    who: 'owner',
    input: nothing,
    output: snapshot,
    errors,
  }),
  createBackupLink: operation({
    method: 'POST',
    path: '/companion/snapshots/{snapshot}/links',
    summary: 'Make a link that downloads a snapshot as one backup file, for a minute',
    who: 'owner',
    input: nothing,
    output: z.strictObject({ url: z.url() }),
  }),
  downloadBackup: operation({
    method: 'GET',
    path: '/companion/backups/{ticket}',
    summary: 'Download a backup, by its link',
    who: 'anyone',
    gives: 'file',
    input: nothing,
    output: z.string(),
  }),
  uploadBackup: operation({
    method: 'POST',
    path: '/companion/backups',
    summary: 'Unpack a backup file as a snapshot',
    who: 'owner',
    takes: 'file',
    input: nothing,
    output: snapshot,
    errors: [...errors, 'LENGTH_REQUIRED', 'UPLOAD_INCOMPLETE'],
  }),
  restoreSnapshot: operation({
    method: 'POST',
    path: '/companion/snapshots/{snapshot}/restore',
    summary: 'Replace all that the hub holds with a snapshot',
    description:
      'It answers once the snapshot is checked. The hub then restarts on the same port. What it held is kept as a snapshot, and your session in the app goes on.',
    who: 'owner',
    input: nothing,
    output: nothing,
    errors,
  }),
};
