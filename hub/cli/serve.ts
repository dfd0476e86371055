import type { EventEmitter } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import tls from 'node:tls';
import type { Answer } from '../agent/answer.ts';
import { stopHub } from '../client/launch.ts';
import { findHub, ownerClient } from '../client/local.ts';
import { sharingSettings, type SharingSettings } from '../contract/companion/computer.ts';
import { invalid } from '../contract/errors.ts';
import { EXIT } from '../contract/exit-codes.ts';
import { LAUNCH_TIMEOUT, type HubFile } from '../contract/hub-file.ts';
import { SECOND, SHORTEST_SECRET_KEY, type Profile } from '../contract/limits.ts';
import { parseInput } from '../contract/parse.ts';
import { ExplainedError } from '../contract/reasons.ts';
import { runDemo } from '../demo/demo.ts';
import { agentShellMark } from '../harnesses/variables.ts';
import { thisRuntime } from '../node-runtime.ts';
import { dataFolder } from '../paths.ts';
import { startHub, type RunningHub, type StartOptions } from '../start.ts';
import { FolderInUse, isLocked } from '../store/lock.ts';
import { showInBrowser } from './browser.ts';
import { Failure, print, type Format } from './output.ts';

export interface ServeOptions extends Format {
  port?: number;
  limits: Profile;
  open?: boolean;
  background?: boolean;
  publicUrl?: string;
  publicPort?: number;
  publicAddress?: string;
  certificate?: string;
  privateKey?: string;
}

export async function serve(options: ServeOptions): Promise<void> {
  const { port, limits: profile, open, json } = options;
  const home = dataFolder();
  const shared = sharingIn(options);
  // A command that ran while a server's own hub was down has started one, with none of these options.
  const unshared = shared && (await findHub(home));
  if (unshared?.program) await stopHub(unshared);
  const running = open && !shared ? await findHub(home) : undefined;
  const hub: HubFile & Partial<RunningHub> =
    running ?? (await startInForeground({ home, port, profile, shared, background: options.background }));
  const link = open && !agentShellMark() ? await signInLink(hub) : undefined;

  const lines = [`Belfry is ${running ? 'already running' : 'listening'} at ${hub.url}`];
  if (hub.sharedUrl) lines.push(`Other computers can reach it at ${hub.sharedUrl}`);
  if (link) lines.push(`Open the app with this link, which works once: ${link}`);
  else lines.push('To see the app, run "belfry open" in a terminal of your own.');
  print({ json }, { url: hub.url, public_url: hub.sharedUrl, pid: hub.pid, home, link }, lines.join('\n'));
  if (link) await showInBrowser(link);
}

function sharingIn(options: ServeOptions): SharingSettings | undefined {
  const settings = {
    public_url: options.publicUrl,
    port: options.publicPort,
    address: options.publicAddress,
    certificate: options.certificate,
    private_key: options.privateKey,
  };
  if (Object.values(settings).every((value) => value === undefined)) return undefined;
  return parseInput(sharingSettings, settings);
}

export type DemoOptions = Format & { port: number; print?: boolean };

export async function demo(options: DemoOptions): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'belfry-demo-'));
  process.on('exit', () => rmSync(home, { recursive: true, force: true }));
  const over = new AbortController();
  const hub = await startInForeground({ home, port: options.port, demo: true }, () => over.abort());
  // Another hub that started this demo has gone, or wants it to end.
  process.on('disconnect', () => process.emit('SIGTERM'));
  await runDemo({ ...hub, home }, over.signal);

  const link = await signInLink(hub);
  const lines = [
    `A demo hub is listening at ${hub.url}`,
    'Its agents are scripted, and all of it is deleted when you press Ctrl+C.',
    `Open the app with this link, which works once: ${link}`,
  ];
  print(options, { url: hub.url, pid: hub.pid, home, link }, lines.join('\n'));
  if (!options.print && !agentShellMark()) await showInBrowser(link);
}

async function startInForeground(options: StartOptions, beforeStop?: () => void): Promise<RunningHub> {
  // No program that the hub starts, such as a wake command, may inherit it.
  const secretKey = process.env.BELFRY_SECRET_KEY?.trim();
  delete process.env.BELFRY_SECRET_KEY;
  if (secretKey && secretKey.length < SHORTEST_SECRET_KEY)
    throw invalid(
      'BELFRY_SECRET_KEY',
      `must have at least ${SHORTEST_SECRET_KEY} characters, as "openssl rand -base64 32" gives`,
    );
  // A warning of Node's own must not end the hub on a full disk.
  process.stderr.on('error', () => {});
  if (thisRuntime().electron) trustSystemAuthorities();
  let stopping: Promise<void> | undefined;
  function end(): void {
    beforeStop?.();
    stopping ??= hub.close().then(() => process.exit());
  }
  const hub = await startWhenFree({ ...options, secretKey, onFolderDeleted: end });
  // Work in the background that fails, as any write can on a full disk, leaves the stored data whole.
  process.on('unhandledRejection', hub.report);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, end);
  // In Electron's utility process, the desktop shell's one message is to stop.
  (process as { parentPort?: EventEmitter }).parentPort?.on('message', end);
  return hub;
}

/** An app that is opened from a desktop gets none of a shell's variables, so NODE_EXTRA_CA_CERTS is not enough there. */
function trustSystemAuthorities(): void {
  try {
    tls.setDefaultCACertificates([...tls.getCACertificates('default'), ...tls.getCACertificates('system')]);
  } catch {
    // One certificate that cannot be read leaves the usual authorities as they were.
  }
}

/** In the background it waits for a hub that has the folder and does not answer, which may be on its way out. */
async function startWhenFree(options: StartOptions): Promise<RunningHub> {
  const deadline = Date.now() + (options.background ? LAUNCH_TIMEOUT : 0);
  for (; ; await pause(25)) {
    try {
      return await startHub(options);
    } catch (error) {
      if (!(error instanceof FolderInUse)) throw withDiskAdvice(error, options.home);
      const other = await findHub(options.home);
      if (other)
        throw new Failure(
          'FOLDER_IN_USE',
          `${error.message} It is process ${other.pid}, at ${other.url}.`,
          EXIT.folderInUse,
        );
      if (Date.now() >= deadline) throw silentHub(options.home);
    }
  }
}

function silentHub(home: string): Failure {
  return new Failure(
    'FOLDER_IN_USE',
    `Another hub is using ${home}, and does not answer. If that lasts, end its process, whose command line holds "serve".`,
    EXIT.folderInUse,
  );
}

export async function stop(): Promise<Answer> {
  const hub = await findHolder(dataFolder());
  if (hub) await stopHub(hub);
  const text = hub ? 'The hub has stopped. An agent’s next call starts it again.' : 'No hub is running.';
  return { value: { stopped: hub !== undefined }, text };
}

/** The hub that has the folder's lock. It may need a moment to be found, while it starts or writes its file again. */
async function findHolder(home: string): Promise<HubFile | undefined> {
  for (const deadline = Date.now() + 5 * SECOND; Date.now() < deadline; await pause(50)) {
    const hub = await findHub(home);
    if (hub || !isLocked(home)) return hub;
  }
  throw silentHub(home);
}

function withDiskAdvice(error: unknown, home: string): unknown {
  const { code = '' } = error as NodeJS.ErrnoException;
  if (!/^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)$/.test(code)) return error;
  return new ExplainedError(
    `The disk that holds ${home} is full. Make room on it. "belfry backup FILE" to another disk works meanwhile.`,
  );
}

async function signInLink(hub: HubFile): Promise<string> {
  return (await ownerClient(hub).createSignInLink()).url;
}
