// Reading token use from 1 GB of transcripts. Every second one is a fork, which starts with a turn of the one before it.
import { deepEqual } from 'node:assert/strict';
import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { ownerClient } from '../../../hub/client/local.ts';
import { CCUSAGE, countedByCcusage } from '../../tokens/ccusage.ts';
import { claudeResponse, jsonLines } from '../../tokens/transcripts.ts';
import { bodyOf } from '../bodies.ts';
import { interleave, record, timed } from '../measure.ts';
import { installed } from '../peers.ts';
import { belfry } from '../servers/belfry.ts';

const SESSIONS = 20;
const BYTES = 2 ** 30;
const STEPS_IN_A_TURN = 100;
const ROUNDS = 5;

/** A response in two blocks, as a real one is written, and 10 KB of a tool's result. Its input is one token. */
function step(n: number): string {
  const used = { id: `msg_${n}`, input: 1, output: n % 900, cached: 20_000 + (n % 7000) };
  const result = { type: 'user', message: { role: 'user', content: bodyOf(n).repeat(20) } };
  return claudeResponse(used, {}, bodyOf(n)).repeat(2) + jsonLines(result);
}

/** All that a process has read, from files and sockets. */
function bytesRead(pid: number): number {
  return Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${pid}/io`, 'utf8'))?.[1]);
}

const { name, version } = CCUSAGE;
const peer = await installed(`ccusage-${version}`, (prefix) => [
  'npm',
  'install',
  `--prefix=${prefix}`,
  '--ignore-scripts',
  '--no-audit',
  `${name}@${version}`,
]);
const hub = belfry();
const records = join(hub.home, '.claude/projects/shop');
const folder = join(hub.home, 'shop');
for (const made of [records, folder]) mkdirSync(made, { recursive: true });
const pathOf = (session: number): string => join(records, `session-${session}.jsonl`);

let [responses, lastTurn] = [0, ''];
function writeTurn(session: number): number {
  lastTurn = Array.from({ length: STEPS_IN_A_TURN }, () => step(++responses)).join('');
  appendFileSync(pathOf(session), lastTurn);
  return Buffer.byteLength(lastTurn);
}
for (let session = 0; session < SESSIONS; session++) {
  if (session % 2 === 1) appendFileSync(pathOf(session), lastTurn);
  for (let written = 0; written < BYTES / SESSIONS;) written += writeTurn(session);
}
// Otherwise the hub's own syncs would wait behind the gigabyte that this script has just written.
await execa('sync');

const running = await hub.start();
const owner = ownerClient(await hub.find());
const windowOf = (session: number): { harness: string; key: string } => ({
  harness: 'claude-code',
  key: `window-${session}`,
});
const report = (session: number): Promise<unknown> =>
  owner.reportActivity({
    folder,
    window: windowOf(session),
    report: { state: 'idle', transcript: pathOf(session) },
  });
/** Resolves to how long each of its questions took to answer. */
async function untilCounted(): Promise<number[]> {
  const waits: number[] = [];
  for (let counted = 0; counted < responses; await setTimeout(2))
    waits.push(await timed(async () => (counted = (await owner.getTokenUse()).total.input)));
  return waits;
}
for (let session = 0; session < SESSIONS; session++)
  await owner.takeSeat({ folder, window: windowOf(session) });
await owner.getTokenUse();

let longestWait = 0;
const firstRead = await timed(async () => {
  for (let session = 0; session < SESSIONS; session++) await report(session);
  longestWait = (await untilCounted()).reduce((longest, wait) => Math.max(longest, wait));
});

record({ what: 'Counting all of it for the first time', unit: 's', samples: { Belfry: [firstRead / 1000] } });
record({
  what: 'The slowest reply meanwhile',
  samples: { Belfry: [longestWait] },
  targets: [{ atMost: 50 }],
});

const bytes = { Belfry: [] as number[], 'the new bytes': [] as number[] };
async function countOneTurn(): Promise<number> {
  bytes['the new bytes'].push(writeTurn(0) / 1024);
  const before = bytesRead(running.pid);
  const time = await timed(() => report(0).then(untilCounted));
  bytes.Belfry.push((bytesRead(running.pid) - before) / 1024);
  return time;
}
async function countAll(prefix: string): Promise<number> {
  const { input, output, cached } = (await owner.getTokenUse()).total;
  return timed(async () =>
    deepEqual({ input, output, cached }, await countedByCcusage(prefix, hub.home, 'claude')),
  );
}
const sides = [
  { name: 'Belfry', run: countOneTurn },
  ...(peer ? [{ name: 'ccusage', run: () => countAll(peer) }] : []),
];
record({
  what: 'The totals after one more turn',
  samples: await interleave(sides, ROUNDS, ({ run }) => run()),
  targets: [{ against: 'ccusage', atMost: 1 }],
});
record({
  what: 'What the hub read for that turn',
  unit: 'KiB',
  samples: bytes,
  targets: [{ against: 'the new bytes', atMost: 1.1 }],
});
