import { median } from 'simple-statistics';

/** One sample per round, by the name of the side. A side that could not be had is absent. */
export type Samples = Record<string, number[]>;

/** A bound on the subject's median: a multiple of another side's, `plus` an allowance, or with no other side a figure. */
export type Target = { against?: string; plus?: number } & ({ atLeast: number } | { atMost: number });

/** One row of a table. Its subject is the side "Belfry", or else the last side. */
export interface Measurement {
  what: string;
  /** Milliseconds, unless it is given. */
  unit?: string;
  /** The heading of its table, where a section has several. */
  table?: string;
  samples: Samples;
  /** The first call on each side. The targets hold for it too, where it was sampled after several starts. */
  first?: Samples;
  targets?: Target[];
}

/** Milliseconds of quiet, after which a process counts as idle. */
export const IDLE = 4000;

/** Hands a row to the process that runs the sections. */
export function record(measurement: Measurement): void {
  console.log(JSON.stringify(measurement));
}

/**
 * Samples every side in each round, starting with another each time, so that a busy spell on the
 * machine falls on all of them alike. An extra round comes first, and is kept apart.
 */
export async function interleaveWithFirst<Side extends { name: string }>(
  sides: Side[],
  rounds: number,
  sample: (side: Side) => Promise<number>,
): Promise<{ first: Samples; samples: Samples }> {
  const [first, samples]: [Samples, Samples] = [{}, {}];
  for (let round = 0; round <= rounds; round++) {
    const start = round % sides.length;
    for (const side of [...sides.slice(start), ...sides.slice(0, start)])
      add(round === 0 ? first : samples, side.name, await sample(side));
  }
  const inOrder = sides.map(({ name }) => [name, samples[name] ?? []] as const);
  return { first, samples: Object.fromEntries(inOrder) };
}

/** The same, where the first round only warms the sides up. */
export async function interleave<Side extends { name: string }>(
  ...how: Parameters<typeof interleaveWithFirst<Side>>
): Promise<Samples> {
  return (await interleaveWithFirst(...how)).samples;
}

export function add(samples: Samples, side: string, value: number): void {
  (samples[side] ??= []).push(value);
}

export async function p50(timing: Promise<{ latencies: number[] }>): Promise<number> {
  return median((await timing).latencies);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Takes samples one after another. */
export async function repeat(count: number, sample: () => Promise<number>): Promise<number[]> {
  const values: number[] = [];
  while (values.length < count) values.push(await sample());
  return values;
}
