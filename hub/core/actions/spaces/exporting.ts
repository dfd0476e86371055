import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { ApiError, notAllowed } from '../../../contract/errors.ts';
import { MIB } from '../../../contract/limits.ts';
import type { V0Input } from '../../../contract/v0/operations.ts';
import { MAX_ARCHIVE_BYTES } from '../../../contract/v0/terms.ts';
import { paths } from '../../../paths.ts';
import { refuseIfBlocked } from '../../base/budgets/refusal.ts';
import type { MemberCall } from '../../base/call.ts';
import type { Hub } from '../../base/hub.ts';
import { readableSpace } from '../../channels/spaces/authority.ts';
import { openRepository } from '../../work/repository/folder.ts';
import { holdsCommits } from '../../work/repository/records.ts';

export interface ExportJob extends Pick<Hub, 'home' | 'sharedOrigin' | 'env'> {
  now: number;
  origin: string;
  channelId: string;
}

/** The JSON, or null if it is more than an import would take. */
export type ExportAnswer = Uint8Array<ArrayBuffer> | null;

export async function exportSpace(call: MemberCall, input: V0Input<'exportSpace'>): Promise<Uint8Array> {
  const { hub, origin, meter } = call;
  const { channel, isInsider } = readableSpace(call, input.space);
  if (!isInsider) throw notAllowed('Only a member of a project can export it.');
  refuseIfBlocked(meter.blocking('download_bytes_per_caller'));

  if (holdsCommits(hub, channel.id)) await openRepository(hub, channel.id);
  const workerData: ExportJob = {
    home: hub.home,
    env: { ...hub.env },
    now: hub.clock(),
    sharedOrigin: hub.sharedOrigin,
    origin,
    channelId: channel.id,
  };
  const [json] = (await hub.backups.inTurn(() =>
    once(new Worker(paths.exportThread, { workerData, execArgv: [] }), 'message'),
  )) as [ExportAnswer];
  if (!json)
    throw new ApiError(
      'EXPORT_TOO_LARGE',
      `This project is over the ${MAX_ARCHIVE_BYTES / MIB} MiB that an export may have. A backup has no limit.`,
    );
  meter.spend('download_bytes_per_caller', json.length);
  return json;
}
