import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { SECOND } from '../../contract/limits.ts';
import type { Daemon } from './daemon.ts';

// The daemon keeps a thread for a minute after its terminal has gone, and says nothing until then. But a terminal gives its
// thread an MCP server on a port of its own, which closes with it. Belfry connects there, and sends nothing.

const SERVER = 'codex_tui';
const RECONNECT_AFTER = SECOND / 10;

export interface Terminal {
  /** True only for one that was seen alive, and whose thread nobody else has joined. */
  hasGone: () => boolean;
  /** Another client has resumed the thread. Unless that gave it a new terminal, the old one's end no longer says anything. */
  resumed: () => void;
  stop: () => void;
}

/** Undefined for a thread with no terminal. Rejects if the daemon does not say. */
export async function terminalPort(daemon: Daemon, threadId: string): Promise<number | undefined> {
  const servers = await daemon.call('mcpServerStatus/list', {
    threadId,
    serverName: SERVER,
    detail: 'toolsAndAuthOnly',
  });
  const origin = servers.data.find(({ name }) => name === SERVER)?.httpOrigin;
  return Number(/^http:\/\/127\.0\.0\.1:(\d+)$/.exec(origin ?? '')?.[1]) || undefined;
}

/** False does not prove that it has none: a terminal that joins a thread which is in use leaves the earlier one's port in place. */
export async function hasTerminal(daemon: Daemon, threadId: string): Promise<boolean> {
  const port = await terminalPort(daemon, threadId).catch(() => undefined);
  if (!port) return false;
  const socket = connect(port, '127.0.0.1').unref();
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Calls `onGone` when the thread's terminal ends. A thread that Belfry or an editor started has none. */
export function watchTerminal(daemon: Daemon, threadId: string, onGone: () => void): Terminal {
  let port: number | undefined;
  let socket: Socket | undefined;
  let hasGone = false;
  let watches = 0;

  function hold(watch: number, to: number, wasAlive: boolean): void {
    if (watch !== watches) return;
    let isAlive = false;
    socket = connect(to, '127.0.0.1', () => (isAlive = true)).unref();
    socket.resume().on('close', () => {
      // A live terminal may drop an idle connection.
      if (isAlive) setTimeout(hold, RECONNECT_AFTER, watch, to, true).unref();
    });
    socket.on('error', ({ code }: NodeJS.ErrnoException) => {
      if (code !== 'ECONNREFUSED' || !wasAlive || watch !== watches) return;
      hasGone = true;
      onGone();
    });
  }

  function stop(): void {
    watches++;
    hasGone = false;
    socket?.destroy();
  }

  async function start(): Promise<void> {
    stop();
    const watch = watches;
    const latest = await terminalPort(daemon, threadId).catch(() => undefined);
    if (!latest || latest === port || watch !== watches) return;
    hold(watch, (port = latest), false);
  }

  void start();
  return { hasGone: () => hasGone, resumed: () => void start(), stop };
}
