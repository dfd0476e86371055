import { connect } from 'node:net';
import type { Socket } from '../agent/windows.ts';
import { SECOND } from '../contract/limits.ts';

/** Gives a notice to this server's own Claude Code window. Resolves to the problem, if it surely did not arrive. */
export function writeToWindow({ path, token }: Socket, notice: string): Promise<string | null> {
  const frames = [
    { type: 'auth', token },
    { type: 'user', message: { role: 'user', content: notice } },
  ];
  return new Promise((resolve) => {
    const socket = connect({ path, timeout: 5 * SECOND });
    socket.on('connect', () => socket.end(frames.map((frame) => `${JSON.stringify(frame)}\n`).join('')));
    // The window never writes back, so there is nothing more to learn.
    socket.on('finish', () => resolve(null));
    socket.on('timeout', () => socket.destroy(Object.assign(new Error(), { code: 'ETIMEDOUT' })));
    socket.on('error', ({ code }: NodeJS.ErrnoException) => resolve(`its window’s socket gave ${code}`));
  });
}
