import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { ActivityReport } from '../contract/companion/activity.ts';
import type { AgentSession } from '../contract/companion/seats.ts';
import { SECOND } from '../contract/limits.ts';
import type { Observer } from '../harnesses/observing.ts';
import { windowProcess } from '../harnesses/window-process.ts';
import { isRunning } from '../processes.ts';
import { withSocketName } from '../socket-paths.ts';
import { WINDOWS } from '../windows.ts';

// A hook that is a command hands its report to its window's `belfry mcp`, which outlives both it and the hub. So the hook
// never waits for the hub, and a hub that has restarted is told again. The two know each other by their common parent.

const FOLDER = 'windows';

type WindowNames = Pick<AgentSession, 'key' | 'conversation'>;

/** On Windows finding that parent takes a PowerShell, so a hook that can name its conversation to the hub does that. */
async function socketOf(home: string, { key = '', conversation }: WindowNames): Promise<string | undefined> {
  return WINDOWS && conversation
    ? undefined
    : join(home, FOLDER, `${await windowProcess()}-${key.slice(0, 6)}`);
}

/** `window` is the session as a hook would name it. Where no socket can be made, hooks find nobody listening. */
export async function listenForHooks(home: string, window: WindowNames, { hear }: Observer): Promise<void> {
  const [folder, path] = [join(home, FOLDER), await socketOf(home, window)];
  if (!path) return;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const leftOver = readdirSync(folder).filter((name) => /^\d+-/.test(name) && !isRunning(parseInt(name)));
  for (const old of [path, ...leftOver.map((name) => join(folder, name))]) rmSync(old, { force: true });

  // A line ends the report, since one end of a named pipe cannot close alone.
  const server = createServer((socket) => {
    socket.on('error', () => {});
    firstLine(socket)
      .then((line) => socket.end(String(hear(...(JSON.parse(line) as Parameters<Observer['hear']>)))))
      .catch(() => socket.destroy());
  });
  server.on('error', console.error).unref();
  if (!WINDOWS) return void withSocketName(path, (name) => server.listen(name));
  // Any account can make a pipe of a name that it can guess, so the name is random, and is kept in place of the socket.
  const pipe = `\\\\.\\pipe\\belfry-${randomUUID()}`;
  server.listen(pipe, () => writeFileSync(path, pipe));
}

/** Not `readline`, which also ends a line at U+2028, as JSON may hold it. */
async function firstLine(socket: Socket): Promise<string> {
  let line = '';
  for await (const part of socket.setEncoding('utf8').iterator({ destroyOnReturn: false }))
    if ((line += String(part)).endsWith('\n')) break;
  return line;
}

/** Resolves to whether the window's `belfry mcp` took the report. */
export async function relayReport(
  home: string,
  window: AgentSession,
  report: ActivityReport,
): Promise<boolean> {
  const path = await socketOf(home, window);
  if (!path) return false;
  try {
    const socket = withSocketName(WINDOWS ? readFileSync(path, 'utf8') : path, (name) =>
      connect({ path: name, signal: AbortSignal.timeout(SECOND) }),
    );
    socket.write(`${JSON.stringify([report, window.conversation ?? null])}\n`);
    return (await text(socket)) === 'true';
  } catch {
    return false;
  }
}
