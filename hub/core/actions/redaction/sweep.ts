import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { ATTACHMENTS, dropFromSnapshots, listSnapshots } from '../../../store/snapshots.ts';
import type { Reader } from '../../../store/reader.ts';
import type { Actor } from '../../base/call.ts';
import { transact, type Hub } from '../../base/hub.ts';
import { append } from '../../base/log.ts';
import { commit } from '../../base/receipts.ts';
import type { Secret } from '../../messages/redaction/secret.ts';
import { sweepActivity } from './activity.ts';
import { FILE_BELONGS_TO, SNAPSHOT_TABLES, TEXT_TABLES } from './columns.ts';
import { readForSecret, redactUnsavedTexts, replaceFile } from './files.ts';
import { hideInJson } from './json.ts';
import { eraseFromDisk, forgetReplies, namesAny } from './old-copies.ts';
import type { Traces } from './out-of-reach.ts';
import type { Finding } from './places.ts';
import { messageOf, rewriteRows } from './rewriting.ts';
import { locate, scanFor, scanTable, type Location } from './scanning.ts';
import { findSnapshots, replaceSnapshots } from './snapshots.ts';

export interface Sweep {
  secret: Secret;
  /** Without it, nothing is changed. */
  removes: boolean;
  /** Leaves all but this thread as it is. */
  thread?: string;
}

export interface Swept extends Traces {
  findings: Finding[];
  /** The names of the snapshots that held it. */
  snapshots: Set<string>;
}

/**
 * Goes through all that the hub stores. It cleans as it goes, in small writes, so the hub serves on meanwhile and a
 * second run finishes one that was cut short.
 */
export async function sweep(actor: Actor, job: Sweep): Promise<Swept> {
  const { hub } = actor;
  const swept: Swept = {
    findings: [],
    snapshots: new Set(),
    channels: new Set(),
    fixed: new Set(),
    unreadFiles: 0,
  };
  swept.findings.push(...sweepActivity(hub, job.secret, job.removes && !job.thread));
  await sweepTables(actor, job, swept);
  await sweepFiles(actor, job, swept);
  for (const { channelId } of swept.findings) if (channelId) swept.channels.add(channelId);

  const { secret, removes, thread } = job;
  if (removes) {
    const threads = new Set(thread ? [thread] : swept.findings.flatMap(({ threadId }) => threadId ?? []));
    await forgetReplies(hub, (reply) => namesAny(reply, threads) || hideInJson(secret, reply) !== reply);
    if (swept.findings.length > 0)
      await transact(hub, (tx) => append(tx, { type: 'secret_removed', actorId: actor.member.id }));
    await redactUnsavedTexts(hub.home, secret);
    await eraseFromDisk(hub, secret);
  }
  const snapshots = await findSnapshots(
    hub,
    (reader) => isInDatabase(reader, job),
    thread ? undefined : secret,
  );
  for (const { name } of snapshots) swept.snapshots.add(name);
  if (removes) await replaceSnapshots(hub, snapshots);
  return swept;
}

function isWithin({ thread }: Sweep, locations: Location[]): boolean {
  return thread === undefined || locations.some(({ threadId }) => threadId === thread);
}

async function sweepTables(actor: Actor, job: Sweep, swept: Swept): Promise<void> {
  const { store } = actor.hub;
  for (const table of TEXT_TABLES) {
    for await (const rows of scanFor(store, job.secret, table, (what) => swept.fixed.add(what))) {
      const within = rows.filter((row) => {
        const locations = locate(store, table, row);
        const message = messageOf(table, row);
        swept.findings.push(...locations.map((location) => ({ ...location, kind: table.kind, message })));
        return isWithin(job, locations);
      });
      if (job.removes && within.length > 0)
        await commit(actor, (tx) => rewriteRows(tx, job.secret, table, within));
    }
  }
}

async function sweepFiles(actor: Actor, job: Sweep, swept: Swept): Promise<void> {
  const { hub } = actor;
  const holds = new Map<string, boolean>();
  const isLive = ({ state }: { state?: unknown }): boolean => state === 'stored' || state === 'bound';
  for await (const rows of scanTable(hub.store, 'attachments', ['state'], isLive)) {
    for (const row of rows) {
      const id = String(row.id);
      const { holdsSecret, isText, cleaned } = await readForSecret(
        job.secret,
        join(hub.home, ATTACHMENTS, id),
      );
      if (!holdsSecret) {
        holds.set(id, false);
        if (!isText) swept.unreadFiles++;
        continue;
      }
      const locations = locate(hub.store, { table: 'attachments', belongsTo: FILE_BELONGS_TO }, row);
      swept.findings.push(
        ...locations.map((each): Finding => ({ ...each, kind: isText ? 'file' : 'binary_file' })),
      );
      holds.set(id, isWithin(job, locations));
      if (job.removes && holds.get(id)) await replaceFile(actor, id, cleaned);
    }
  }
  await hub.backups.inTurn(() => sweepSnapshotFiles(hub, job, holds, swept));
}

/** A snapshot can have files that the hub no longer does. `holds` has the verdict on those that were read already. */
async function sweepSnapshotFiles(
  hub: Hub,
  job: Sweep,
  holds: Map<string, boolean>,
  swept: Swept,
): Promise<void> {
  for (const { name, path } of listSnapshots(hub.home)) {
    for (const id of await readdir(join(path, ATTACHMENTS)).catch(() => [])) {
      if (!holds.has(id) && !job.thread)
        holds.set(id, (await readForSecret(job.secret, join(path, ATTACHMENTS, id))).holdsSecret);
      if (holds.get(id)) swept.snapshots.add(name);
    }
  }
  if (job.removes) for (const [id, held] of holds) if (held) dropFromSnapshots(hub.home, id);
}

async function isInDatabase(reader: Reader, job: Sweep): Promise<boolean> {
  for (const table of SNAPSHOT_TABLES) {
    for await (const rows of scanFor(reader, job.secret, table))
      if (!job.thread || rows.some((row) => isWithin(job, locate(reader, table, row)))) return true;
  }
  return false;
}
