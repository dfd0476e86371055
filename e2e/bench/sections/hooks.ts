// What Belfry's hooks cost the real Claude Code, and how soon an allow reaches it.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { interleave, record } from '../measure.ts';
import { REPOSITORY } from '../../harness/box/box.ts';
import { ownerOf } from '../../harness/support/app.ts';
import { connectedDesk, obligingAgent, order } from '../../harness/support/belfry.ts';
import { openDesk, type Desk } from '../../harness/support/desk.ts';
import { openClaude, type Window } from '../../harness/support/windows.ts';

const ROUNDS = 9;
const TOOL_CALLS = 20;
/** Lets the hooks that follow a turn finish, and a new dialog start to take keys. */
const SETTLE = 700;

const EMPTY_HOOKS = 'empty hooks';
const KEY_PRESS = 'a key press';

interface Side {
  name: string;
  desk: Desk;
  window: Window;
}

const open = async (name: string, desk: Desk): Promise<Side> => ({
  name,
  desk,
  window: await openClaude(desk, name.replace(' ', '-')),
});

/** Each event that Belfry hooks in a turn calls a server that does nothing. */
async function nullDesk(connected: Desk): Promise<Desk> {
  const desk = await openDesk();
  const { hooks } = JSON.parse(await readFile(join(connected.home, '.claude/settings.json'), 'utf8')) as {
    hooks: object;
  };
  const call = [{ hooks: [{ type: 'mcp_tool', server: 'null', tool: 'hook' }] }];
  const events = Object.keys(hooks).filter((event) => !event.startsWith('Session'));
  await desk.write(
    '.claude/settings.json',
    JSON.stringify({ hooks: Object.fromEntries(events.map((event) => [event, call])) }),
  );
  await desk.run(
    'claude',
    'mcp',
    'add',
    '--scope',
    'user',
    'null',
    '--',
    'node',
    join(REPOSITORY, 'e2e/bench/programs/null-mcp.mjs'),
  );
  return desk;
}

/** In the box, nothing else takes process ids. */
async function lastProcessId(): Promise<number> {
  return Number((await readFile('/proc/loadavg', 'utf8')).split(' ').at(-1));
}

/** From Enter to the model's last request. */
async function timeTurn({ desk, window }: Side, toolCalls = TOOL_CALLS): Promise<number> {
  await desk.write('shop/notes', 'Some notes');
  let calls = 0;
  desk.model.script = () =>
    calls++ < toolCalls ? { tool: 'Read', input: { file_path: join(desk.project, 'notes') } } : undefined;
  await setTimeout(SETTLE);
  const ended = window.nextTurn();
  await window.type('Read the notes');
  const start = performance.now();
  return (await ended).at - start;
}

const belfry = await open('Belfry', await connectedDesk());
const sides = [
  belfry,
  await open(EMPTY_HOOKS, await nullDesk(belfry.desk)),
  await open('no hooks', await openDesk()),
];
record({
  what: `A turn of Claude Code with ${TOOL_CALLS} tool calls`,
  samples: await interleave(sides, ROUNDS, timeTurn),
  targets: [{ against: EMPTY_HOOKS, atMost: 1.25 }],
});

const turns = [
  { name: 'Belfry', toolCalls: TOOL_CALLS },
  { name: 'a turn with one', toolCalls: 1 },
];
record({
  what: `Processes and threads started in a turn with ${TOOL_CALLS} tool calls, the benchmark’s own included`,
  unit: '',
  samples: await interleave(turns, 3, async ({ toolCalls }) => {
    const before = await lastProcessId();
    await timeTurn(belfry, toolCalls);
    return (await lastProcessId()) - before;
  }),
  // One for each tool call would add nearly twice this.
  targets: [{ against: 'a turn with one', atMost: 1, plus: TOOL_CALLS / 2 }],
});

const { desk, window } = belfry;
const owner = await ownerOf(desk);
let files = 0;

/** From the answer to the model's request with the tool's result. A key counts from when tmux has delivered it. */
async function timeAllow({ name }: { name: string }): Promise<number> {
  desk.model.script = obligingAgent;
  await window.type(
    order({ tool: 'Write', input: { file_path: join(desk.project, `file-${++files}`), content: 'Text' } }),
  );
  await window.shows(/Do you want to/);
  await setTimeout(SETTLE);
  const need = (await owner.listNeeds()).needs.find((each) => each.kind === 'prompt');
  const ended = window.nextTurn();
  if (name === KEY_PRESS) await window.press('Enter');
  const start = performance.now();
  if (name === 'Belfry') await owner.answerPrompt({ prompt: need?.prompt.id ?? '', decision: 'allow' });
  return (await ended).at - start;
}

record({
  what: 'From Allow to the tool’s result',
  samples: await interleave([{ name: 'Belfry' }, { name: KEY_PRESS }], ROUNDS, timeAllow),
  targets: [{ against: KEY_PRESS, atMost: 1, plus: 100 }],
});
