import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { agentShellMark } from '../client/agent-shell.ts';
import { stopHub } from '../client/launch.ts';
import { findHub, ownerClient } from '../client/local.ts';
import { sharingSettings, type SharingSettings } from '../contract/companion/computer.ts';
import { invalid } from '../contract/errors.ts';
import { EXIT } from '../contract/exit-codes.ts';
import type { HubFile } from '../contract/hub-file.ts';
import { SHORTEST_SECRET_KEY, type Profile } from '../contract/limits.ts';
import { parseInput } from '../contract/parse.ts';
import { dataFolder } from '../paths.ts';
import { startHub, type RunningHub, type StartOptions } from '../start.ts';
import { FolderInUse } from '../store/lock.ts';
import { Failure, print, type Format } from './output.ts';
import { showInBrowser } from './owner.ts';

interface ServeOptions extends Format {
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
  const stray = shared && (await findHub(home));
  if (stray?.program) await stopHub(stray);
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
  const {
    publicUrl: public_url,
    publicPort: port,
    publicAddress: address,
    certificate,
    privateKey: private_key,
  } = options;
  const settings = { public_url, port, address, certificate, private_key };
  if (Object.values(settings).every((value) => value === undefined)) return undefined;
  return parseInput(sharingSettings, settings);
}

export async function demo(options: Format & { port: number; print?: boolean }): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'belfry-demo-'));
  process.on('exit', () => rmSync(home, { recursive: true, force: true }));
  const over = new AbortController();
  const hub = await startInForeground({ home, port: options.port, demo: true }, () => over.abort());
  const { runDemo } = await import('../demo/demo.ts');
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
  const hub = await startHub({ ...options, secretKey }).catch(async (error: unknown) => {
    if (!(error instanceof FolderInUse)) throw error;
    const other = await findHub(options.home);
    const where = other ? ` It is process ${other.pid}, at ${other.url}.` : '';
    throw new Failure('FOLDER_IN_USE', error.message + where, EXIT.folderInUse);
  });
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      beforeStop?.();
      stopping ??= hub.close().then(() => process.exit());
    });
  }
  return hub;
}

async function signInLink(hub: HubFile): Promise<string> {
  return (await ownerClient(hub).createSignInLink()).url;
}
