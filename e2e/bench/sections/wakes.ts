// From a post to a real coding tool's model request, against waking that tool directly.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { authenticate } from '../../../hub/agent/context.ts';
import { reachHub } from '../../../hub/client/local.ts';
import { newId } from '../../../hub/contract/ids.ts';
import { writeToWindow } from '../../../hub/harnesses/claude-code/socket.ts';
import { CLIS } from '../../harness/box/clis.ts';
import { connectedDesk, NOTICE } from '../../harness/support/belfry.ts';
import { openClaude, openCodex, type Window } from '../../harness/support/windows.ts';
import { bodyOf } from '../bodies.ts';
import { interleave, record } from '../measure.ts';

const ROUNDS = 21;
/** Lets the hooks that follow a turn finish. */
const SETTLE = 600;

const desk = await connectedDesk();
const tell = 'echo "$CLAUDE_CODE_MESSAGING_SOCKET $CLAUDE_CODE_MESSAGING_TOKEN" > "$HOME/socket"';
const settings = { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: tell }] }] } };
const claude = await openClaude(desk, 'claude', { args: ['--settings', JSON.stringify(settings)] });
const codex = await openCodex(desk);
await claude.prompt('Good morning');
await codex.prompt('Good morning');

const [path = '', token = ''] = (await readFile(join(desk.home, 'socket'), 'utf8')).trim().split(' ');
const rollout = await desk.run('find', join(desk.home, '.codex/sessions'), '-name', '*.jsonl');
const thread = /([\da-f-]{36})\.jsonl/.exec(rollout)?.[1] ?? '';
const { client } = await authenticate(await reachHub(desk.data), { folder: desk.project, as: 'timer' });

async function timeWake(window: Window, sign: RegExp, wake: () => Promise<unknown>): Promise<number> {
  await setTimeout(SETTLE);
  const asked = desk.model.next((request) => request.window === window.name && sign.test(request.news));
  const ended = window.nextTurn();
  const start = performance.now();
  const [{ at }] = await Promise.all([asked, ended, wake()]);
  return at - start;
}

async function compare(
  tool: string,
  window: Window,
  handle: string,
  directly: (text: string) => Promise<unknown>,
): Promise<void> {
  let round = 0;
  const post = (): Promise<unknown> =>
    client.sendMail({
      message: newId('msg'),
      title: 'Bench',
      body: `Pong ${bodyOf(round++)}`.slice(0, 500),
      to: [handle],
    });
  const sides = [
    { name: 'Belfry', sign: NOTICE, wake: post },
    { name: 'a direct wake', sign: /Direct wake/, wake: () => directly(`Direct wake ${round++}`) },
  ];
  record({
    what: `From a post to the model request of ${tool}`,
    samples: await interleave(sides, ROUNDS, ({ sign, wake }) => timeWake(window, sign, wake)),
    targets: [{ against: 'a direct wake', atMost: 1.1 }],
  });
}

await compare(`Claude Code ${CLIS.claude.version}`, claude, 'shop-claude', (text) =>
  writeToWindow({ path, token }, text),
);
await compare(`Codex ${CLIS.codex.version}`, codex, 'shop-codex', (text) =>
  desk.run('codex', 'queue', '--thread', thread, '--message', text),
);
