import { interleave, p50, type Measurement } from '../measure.ts';
import { PAGE } from '../servers/server.ts';
import { poll, read, withSides } from '../sides.ts';

const ROUNDS = 15;
const REQUESTS = 200;

export function reads(): Promise<Measurement[]> {
  return withSides(async (sides) => [
    {
      what: `Inbox poll of ${PAGE} headers, p50`,
      unit: 'ms',
      subject: 'Belfry',
      samples: await interleave(sides, ROUNDS, (side) => p50(poll(side, REQUESTS))),
      targets: [{ against: 'ntfy', atMost: 0.5 }],
    },
    {
      what: `Thread read of ${PAGE} bodies, p50`,
      unit: 'ms',
      subject: 'Belfry',
      samples: await interleave(sides, ROUNDS, (side) => p50(read(side, REQUESTS))),
      targets: [{ against: 'ntfy', atMost: 1 }],
    },
  ]);
}
