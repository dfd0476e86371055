import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { agentShellMark } from '../client/agent-shell.ts';
import { findHub, ownerClient } from '../client/local.ts';
import { EXIT } from '../contract/exit-codes.ts';
import type { HubFile } from '../contract/hub-file.ts';
import type { Profile } from '../contract/limits.ts';
import { dataFolder } from '../paths.ts';
import { startHub, type RunningHub, type StartOptions } from '../start.ts';
import { FolderInUse } from '../store/lock.ts';
import { Failure, print, type Format } from './output.ts';
import { showInBrowser } from './owner.ts';

interface ServeOptions extends Format {
  port?: number;
  limits: Profile;
  open?: boolean;
}

export async function serve({ port, limits: profile, open, ...format }: ServeOptions): Promise<void> {
  const home = dataFolder();
  const running = open ? await findHub(home) : undefined;
  const hub = running ?? (await startInForeground({ home, port, profile }));
  const link = open && !agentShellMark() ? await signInLink(hub) : undefined;

  const lines = [`Belfry is ${running ? 'already running' : 'listening'} at ${hub.url}`];
  if (link) lines.push(`Open the app with this link, which works once: ${link}`);
  else lines.push('To see the app, run "belfry open" in a terminal of your own.');
  print(format, { url: hub.url, pid: hub.pid, home, link }, lines.join('\n'));
  if (link) await showInBrowser(link);
}

export async function demo(options: Format & { port: number; print?: boolean }): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'belfry-demo-'));
  process.on('exit', () => rmSync(home, { recursive: true, force: true }));
  const over = new AbortController();
  const hub = await startInForeground({ home, port: options.port, demo: true }, () => over.abort());
  const { runDemo } = await import('../demo/demo.ts');
  await runDemo(hub, over.signal);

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
  const hub = await startHub(options).catch(async (error: unknown) => {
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
