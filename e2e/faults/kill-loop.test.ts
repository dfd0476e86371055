import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch-folder.ts';
import { serve } from './hub-process.ts';
import { check, openLedger, post, resend } from './ledger.ts';

// For a long run: BELFRY_KILLS=200 BELFRY_SEED=2 npx vitest run e2e/faults/kill-loop
const KILLS = Number(process.env.BELFRY_KILLS ?? 4);
const SEED = Number(process.env.BELFRY_SEED ?? 1);
const WRITERS = [...Array(24).fill('plain'), ...Array(4).fill('file'), 'impossible', 'impossible'];

test(
  `no acknowledged write is lost or doubled over ${KILLS} kills`,
  { timeout: KILLS * 30_000 },
  async () => {
    const home = scratchFolder();
    let hub = await serve(home);
    const ledger = await openLedger(hub.owner);
    const unknown = () => ledger.writes.filter((write) => write.state === 'unknown');

    const moments = await fc.sample(fc.noBias(fc.integer({ min: 1, max: 300 })), {
      seed: SEED,
      numRuns: KILLS,
    });
    for (let repliesLeft of moments) {
      let killed = Promise.resolve();
      async function keepWriting(kind) {
        while ((await post(ledger, hub.owner, kind)).state !== 'unknown')
          if (--repliesLeft === 0) killed = hub.kill();
      }
      await Promise.all(WRITERS.map(keepWriting));
      await killed;
      expect(repliesLeft).toBeLessThanOrEqual(0);

      hub = await serve(home);
      await check(ledger, hub.owner, home);
      await Promise.all(unknown().map((write) => resend(ledger, hub.owner, write)));
      expect(unknown()).toEqual([]);
    }
    await check(ledger, hub.owner, home);
    expect(
      ledger.writes.filter(({ kind, state }) => (kind === 'impossible') !== (state === 'refused')),
    ).toEqual([]);
  },
);
