// What a server costs to start, and to keep while nothing happens.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import pidusage from 'pidusage';
import { MIB, SECOND } from '../../../hub/contract/limits.ts';
import { add, IDLE, interleave, record, type Samples } from '../measure.ts';
import { belfry } from '../servers/belfry.ts';
import { echo } from '../servers/scripts.ts';
import { openSides, read, type Side } from '../sides.ts';

/** Milliseconds from starting the process, on its stored messages, to having read a page of them. */
async function restart(side: Side): Promise<number> {
  await side.running.stop();
  const started = performance.now();
  side.running = await side.server.start();
  const listening = performance.now();
  return listening - started + (await read(side, 1)).elapsed;
}

// These two stand idle while the others are timed.
const idlers = Object.entries({ Belfry: belfry(), 'Node echo': echo() });
for (const [, server] of idlers) await server.start('count-timers.mjs');
const timersFired = (): number[] => idlers.map(([, { home }]) => statSync(join(home, 'timers')).size);

const sides = await openSides();
const [before, since] = [timersFired(), performance.now()];
const targets = [{ against: 'swarm-mail', atMost: 0.75 }];
record({
  what: 'From a cold start to the first read',
  samples: await interleave(sides, 9, restart),
  targets,
});

const memory: Samples = {};
for (let round = 0; round < 3; round++) {
  for (const side of sides) await restart(side);
  await pause(IDLE);
  for (const { name, running } of sides) add(memory, name, (await pidusage(running.pid)).memory / MIB);
}
record({ what: 'Memory while idle', unit: 'MiB', samples: memory, targets });

const after = timersFired();
record({
  what: `Timers that fire in ${Math.round((performance.now() - since) / SECOND)} idle seconds`,
  unit: '',
  samples: Object.fromEntries(idlers.map(([name], n) => [name, [(after[n] ?? 0) - (before[n] ?? 0)]])),
  targets: [{ against: 'Node echo', atMost: 1, plus: 0 }],
});
