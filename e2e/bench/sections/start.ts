import { setTimeout as pause } from 'node:timers/promises';
import pidusage from 'pidusage';
import { MIB, SECOND } from '../../../hub/contract/limits.ts';
import { interleave, type Measurement } from '../measure.ts';
import { read, withSides, type Side } from '../sides.ts';

export function start(): Promise<Measurement[]> {
  return withSides(async (sides) => [
    {
      what: 'Cold start',
      unit: 'ms',
      subject: 'Belfry',
      samples: await interleave(sides, 9, restart),
      targets: [{ against: 'swarm-mail', atMost: 0.6 }],
    },
    {
      what: 'Idle memory',
      unit: 'MiB',
      subject: 'Belfry',
      samples: await interleave(sides, 3, idleMemory),
      targets: [{ against: 'swarm-mail', atMost: 0.75 }],
    },
  ]);
}

/** Milliseconds from starting the process, on its stored messages, to having read a page of them. */
async function restart(side: Side): Promise<number> {
  await side.running.stop();
  const started = performance.now();
  side.running = await side.server.start();
  const listening = performance.now();
  return listening - started + (await read(side, 1)).elapsed;
}

/** Resident memory, a second after that first read. */
async function idleMemory(side: Side): Promise<number> {
  await restart(side);
  await pause(SECOND);
  return (await pidusage(side.running.pid)).memory / MIB;
}
