// The two servers that are scripts in programs/. Those are plain JavaScript, because stripping types
// would add to their start-up time and memory.
import { deepEqual, equal, ok } from 'node:assert/strict';
import { join } from 'node:path';
import { installed } from '../peers.ts';
import { launch, preloading, PROGRAMS, scratchFolder } from '../processes.ts';
import { PAGE, type Conversation, type Server } from './server.ts';

const SWARM_MAIL_VERSION = '1.11';

/** The script prints its port once it is listening. */
function scriptServer(conversation: Conversation, script: string, ...args: string[]): Server {
  const home = scratchFolder();
  return {
    home,
    async start(preload) {
      const child = await launch(
        home,
        process.execPath,
        ...preloading(preload),
        join(PROGRAMS, script),
        ...args,
      );
      return { ...child, origin: `http://127.0.0.1:${await child.firstLine()}` };
    },
    converse: async () => conversation,
  };
}

/** Stores nothing, so it shows the limit of Node's HTTP server and of the load generator. */
export function echo(): Server {
  const post: Conversation['post'] = (_, body) => ({
    request: { method: 'POST', path: '/', body },
    check: (reply) => equal(reply, body),
  });
  return scriptServer({ post, read: (n, bodies) => post(n, bodies.join('')) }, 'echo.mjs');
}

export async function swarmMail(): Promise<Server | undefined> {
  const folder = await installed(`swarm-mail-${SWARM_MAIL_VERSION}`, (prefix) => [
    'npm',
    'install',
    `--prefix=${prefix}`,
    '--ignore-scripts',
    '--no-audit',
    `swarm-mail@${SWARM_MAIL_VERSION}`,
  ]);
  if (!folder) return undefined;

  const conversation: Conversation = {
    post: (_, body) => ({
      request: { method: 'POST', path: '/', body },
      check(reply) {
        const sent = JSON.parse(reply) as { id: number; body: string };
        ok(sent.id > 0);
        equal(sent.body, body);
      },
    }),
    read: (_, bodies) => ({
      request: { method: 'GET', path: `/${PAGE}` },
      check(reply) {
        // It sorts by the millisecond, so messages that share one come in any order.
        const read = (JSON.parse(reply) as { body: string }[]).map(({ body }) => body);
        deepEqual(read.toSorted(), bodies.toSorted());
      },
    }),
  };
  return scriptServer(conversation, 'swarm-mail.mjs', join(folder, 'node_modules/swarm-mail/dist/index.js'));
}
