// What the command and each window's MCP server cost.
import { match } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { sum } from 'simple-statistics';
import { KIB } from '../../../hub/contract/limits.ts';
import { IDLE, interleave, record, timed } from '../measure.ts';
import { scratchFolder, sealedIn } from '../processes.ts';
import { CHECKOUT, LAUNCHER, RELEASED, versions } from '../released.ts';
import { createProject } from '../seats.ts';
import { belfry } from '../servers/belfry.ts';
import { openSide } from '../sides.ts';
import { openWindow, type Window } from '../windows.ts';

const WINDOWS = 3;

const { server } = await openSide('Belfry', belfry());
const options = { cwd: createProject(server), env: sealedIn(server.home), encoding: 'utf8' } as const;
writeFileSync(join(server.home, 'empty.cjs'), '');
const programs = [
  { name: 'Belfry', args: [join(CHECKOUT, LAUNCHER), '--as', 'script', 'inbox'], output: /No new mail/ },
  { name: 'an empty Node script', args: [join(server.home, 'empty.cjs')], output: /^$/ },
];
record({
  what: '`belfry inbox`, whole process',
  samples: await interleave(programs, 31, ({ args, output }) =>
    timed(async () => match(execFileSync(process.execPath, args, options), output)),
  ),
  targets: [{ against: 'an empty Node script', atMost: 1.4 }],
});

/** The pages that it shares with no other process. */
function privateMemory({ pid }: Window): number {
  const sizes = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8').matchAll(/^Private_\w+: +(\d+)/gm);
  return sum(Array.from(sizes, ([, size]) => Number(size))) / KIB;
}

await using stack = new AsyncDisposableStack();
const windows: Record<string, Window[]> = {};
for (const { name, checkout } of await versions()) {
  const hub = belfry(scratchFolder(), checkout);
  await hub.start();
  const folder = createProject(hub);
  for (let n = 0; n < WINDOWS; n++) {
    const window = stack.use(await openWindow(hub, { folder, n, checkout }));
    await window.mcp.listTools();
    (windows[name] ??= []).push(window);
  }
}
await pause(IDLE);
record({
  what: 'Private memory of one window’s idle `belfry mcp`',
  unit: 'MiB',
  samples: Object.fromEntries(Object.entries(windows).map(([name, own]) => [name, own.map(privateMemory)])),
  targets: [{ against: RELEASED, atMost: 0.65 }],
});

const [{ mcp }] = windows.Belfry as [Window];
const { tools } = await mcp.listTools();
const alwaysLoaded = tools.filter(({ _meta }) => _meta?.['anthropic/alwaysLoad']);
for (const [what, listed, atMost] of [
  ['What a model is given on every turn: instructions and always-loaded tools', alwaysLoaded, 3500],
  ['The instructions and the whole list of tools', tools, 8000],
] as const) {
  const bytes = Buffer.byteLength(JSON.stringify(listed) + (mcp.getInstructions() ?? ''));
  record({ what, unit: 'bytes', samples: { Belfry: [bytes] }, targets: [{ atMost }] });
}
