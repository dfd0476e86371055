import { once } from 'node:events';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { get, type IncomingMessage } from 'node:http';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as pause } from 'node:timers/promises';
import type { Answer } from '../agent/answer.ts';
import { refuse } from '../agent/files.ts';
import { count, lines } from '../agent/text.ts';
import { findHub } from '../client/local.ts';
import { directAgent } from '../client/node-transport.ts';
import type { Progress } from '../contract/companion/backups.ts';
import { invalid } from '../contract/errors.ts';
import { EXIT } from '../contract/exit-codes.ts';
import { MIB } from '../contract/limits.ts';
import { PROGRESS_LABELS } from '../contract/progress.ts';
import { ExplainedError, reasonOf } from '../contract/reasons.ts';
import { recoverSetup } from '../harnesses/setup/setup.ts';
import { dataFolder } from '../paths.ts';
import { reachAsOwner } from './actions.ts';
import { confirm } from './confirm.ts';
import { Failure } from './output.ts';

let shown = '';

/** On one line of a terminal, and nowhere else. */
function show(text: string): void {
  if (process.stderr.isTTY && text !== shown) process.stderr.write(`\r\x1b[K${(shown = text)}`);
}

function showProgress({ doing, share }: Progress): void {
  show(
    share === null ? `${PROGRESS_LABELS[doing]}…` : `${PROGRESS_LABELS[doing]}: ${Math.floor(100 * share)}%`,
  );
}

/** A tar file starts with the name of its first entry. */
async function isBackup(file: string): Promise<boolean> {
  return (await buffer((await open(file)).createReadStream({ end: 9 }))).toString() === 'belfry.db\0';
}

interface Source {
  content: Readable;
  created_at: string;
}

async function fromSnapshot(): Promise<Source> {
  const owner = await reachAsOwner();
  const taking = owner.takeSnapshot();
  while (process.stderr.isTTY && !(await Promise.race([taking, pause(100)]))) {
    const { progress } = await owner.listSnapshots();
    if (progress) showProgress(progress);
  }
  const { name, created_at } = await taking;
  const { url } = await owner.createBackupLink({ snapshot: name });
  const [content] = (await once(get(url, { agent: directAgent }), 'response')) as [IncomingMessage];
  if (content.statusCode !== 200)
    throw new ExplainedError(`The hub answered ${content.statusCode} for the backup.`);
  return { content, created_at };
}

/** When the hub has no room for a snapshot, or cannot start. If this fails too, both reasons are given. */
async function fromFolder(failure: unknown, scratch: string): Promise<Source> {
  const { packDataFolder } = await import('../runtime/backup/direct.ts');
  const created_at = new Date().toISOString();
  showProgress({ doing: 'copying', share: null });
  await mkdir(scratch, { mode: 0o700 });
  const content = await packDataFolder(dataFolder(), scratch).catch((error: Error) => {
    throw new ExplainedError(`${reasonOf(failure)}\nA backup without the hub failed too: ${reasonOf(error)}`);
  });
  return { content, created_at };
}

export async function backup(given: string): Promise<Answer> {
  const file = resolve(given);
  if (existsSync(file) && !(await isBackup(file).catch(refuse(given))))
    throw invalid(given, 'exists, and is not a Belfry backup. Choose another name');
  const draft = `${file}.${process.pid}.part`;
  const output = createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true });
  await once(output, 'open').catch(refuse(given));

  const scratch = `${draft}s`;
  try {
    const { content, created_at } = await fromSnapshot().catch((error: unknown) =>
      fromFolder(error, scratch),
    );
    const ticker = setInterval(() => show(`Writing: ${Math.floor(output.bytesWritten / MIB)} MiB`), 100);
    await pipeline(content, output).finally(() => clearInterval(ticker));
    await rename(draft, file);
    show('');
    const bytes = output.bytesWritten;
    const text = `Wrote ${file} (${(bytes / MIB).toFixed(1)} MiB). It holds every message and the hub’s keys, so keep it private.`;
    return { value: { file, bytes, created_at }, text };
  } finally {
    output.destroy();
    for (const path of [draft, scratch]) await rm(path, { recursive: true, force: true });
  }
}

function since(asOf: string | null | undefined): string {
  if (!asOf) return '';
  return `, as of ${new Date(asOf).toLocaleString('en', { dateStyle: 'long', timeStyle: 'short' })}`;
}

export async function restore(given: string, options: { yes?: boolean }): Promise<Answer> {
  const [home, source] = [dataFolder(), resolve(given)];
  if (!existsSync(source)) throw invalid(given, 'does not exist');
  const inUse = new Failure(
    'FOLDER_IN_USE',
    `A hub is using ${home}. Restore from the app’s Settings, or quit the app, run "belfry stop" and try again.`,
    EXIT.folderInUse,
  );
  if (await findHub(home)) throw inUse;
  async function approve(asOf: string | undefined): Promise<void> {
    show('');
    console.error(`${source} is a backup${since(asOf)}.`);
    await confirm(`Replace what ${home} holds with it? What it holds now is kept as a snapshot.`, 'restore');
  }

  const { restoreFolder } = await import('../runtime/backup/restoring.ts');
  const restored = await restoreFolder(home, source, showProgress, options.yes ? undefined : approve)
    .catch((error: Error) => {
      throw error.name === 'FolderInUse' ? inUse : error;
    })
    .finally(() => show(''));
  await recoverSetup(home);
  const text = lines(
    `Restored ${home} from ${source}${since(restored.as_of)}. Open invitations are revoked, connections are disabled, and network sharing and the team hub are off.`,
    restored.missing_attachments > 0 &&
      `${count(restored.missing_attachments, 'attachment')} had been removed since, and stay so.`,
    restored.switched_off > 0
      ? `What was revoked after the backup cannot be known here, so its keys, agents and webhooks are off: ${restored.switched_off} in all. "belfry key list" shows them, and "belfry key enable NAME" turns one on.`
      : 'Keys that were revoked after the backup stay revoked.',
  );
  return { value: { home, ...restored }, text };
}
