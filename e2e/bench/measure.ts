import { median } from 'simple-statistics';

/** One sample per round, by the name of the side. A side that could not be had is absent. */
export type Samples = Record<string, number[]>;

/** A bound on the ratio of the subject's median to another side's. */
export type Target = { against: string } & ({ atLeast: number } | { atMost: number });

export interface Measurement {
  what: string;
  unit: string;
  /** The side that the targets are for. */
  subject: string;
  samples: Samples;
  targets: Target[];
}

export type Section = () => Promise<Measurement[]>;

/**
 * Samples every side in each round, starting with another each time, so that a busy spell on the
 * machine falls on all of them alike. A first round warms them up, and is dropped.
 */
export async function interleave<Side extends { name: string }>(
  sides: Side[],
  rounds: number,
  sample: (side: Side) => Promise<number>,
): Promise<Samples> {
  const samples: Samples = Object.fromEntries(sides.map(({ name }) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    const first = round % sides.length;
    for (const side of [...sides.slice(first), ...sides.slice(0, first)]) {
      const value = await sample(side);
      if (round > 0) samples[side.name]?.push(value);
    }
  }
  return samples;
}

export async function p50(timing: Promise<{ latencies: number[] }>): Promise<number> {
  return median((await timing).latencies);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
