import { deepEqual, equal } from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import getPort from 'get-port';
import { installed } from '../peers.ts';
import { CACHE, launch, scratchFolder } from '../processes.ts';
import { PAGE, type Conversation, type Server } from './server.ts';

const VERSION = '2.21';
export const NTFY_PROGRAM = join(CACHE, `ntfy-${VERSION}`, 'env/bin/ntfy');
const HOST = '127.0.0.1';
const CONNECT_TRIES = 10_000;

interface Notification {
  id: string;
  message: string;
}

/** The path of ntfy's program, which is installed on first use. */
export async function installNtfy(): Promise<string | undefined> {
  const folder = await installed(`ntfy-${VERSION}`, (prefix) => [
    'micromamba',
    'create',
    '--yes',
    '--quiet',
    '--override-channels',
    '--channel=conda-forge',
    `--root-prefix=${join(prefix, 'packages')}`,
    `--prefix=${join(prefix, 'env')}`,
    `ntfy=${VERSION}`,
  ]);
  return folder && NTFY_PROGRAM;
}

/** Set to sync each message before it answers, as the hub does. */
export async function ntfy(): Promise<Server | undefined> {
  const program = await installNtfy();
  if (!program) return undefined;

  const home = scratchFolder();
  writeFileSync(join(home, 'empty.yml'), '');
  return {
    home,
    async start() {
      const port = await getPort({ host: HOST });
      const child = await launch(
        home,
        program,
        'serve',
        '--config=empty.yml',
        `--listen-http=${HOST}:${port}`,
        '--cache-file=cache.db?_journal_mode=WAL&_synchronous=FULL',
        '--web-root=disable',
        `--visitor-request-limit-exempt-hosts=${HOST}`,
      );
      await untilListening(port);
      return { ...child, origin: `http://${HOST}:${port}` };
    },
    converse: async () => converse(),
  };
}

/** ntfy logs its address before it listens there. */
export async function untilListening(port: number): Promise<void> {
  for (let tries = 1; ; tries++) {
    const socket = connect(port, HOST);
    try {
      await once(socket, 'connect');
      return void socket.destroy();
    } catch (error) {
      if (tries === CONNECT_TRIES) throw new Error('ntfy did not start.', { cause: error });
      await pause(1);
    }
  }
}

/** ntfy's post slows down with every message in its topic, so it is given its best case: short topics. */
function topicOf(n: number): string {
  return `/bench-${Math.floor(n / (2 * PAGE))}`;
}

function converse(): Conversation {
  const ids: string[] = [];
  return {
    post: (n, body) => ({
      request: { method: 'POST', path: topicOf(n), body },
      check(reply) {
        const { id, message } = JSON.parse(reply) as Notification;
        equal(message, body);
        ids.push(id);
      },
    }),
    read: (_, bodies) => ({
      request: { method: 'GET', path: `${topicOf(ids.length - 1)}/json?poll=1&since=${ids.at(-PAGE - 1)}` },
      check(reply) {
        const lines = reply.trim().split('\n');
        const read = lines.map((line) => (JSON.parse(line) as Notification).message);
        deepEqual(read, bodies);
      },
    }),
  };
}
